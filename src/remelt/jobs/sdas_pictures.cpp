#include "remelt/jobs/sdas_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/jobs/block_pictures.hpp"
#include "remelt/jobs/cast_pictures.hpp"
#include "remelt/jobs/scattered_places.hpp"
#include "remelt/model/melt_table.hpp"

namespace remelt::jobs {
namespace {

std::vector<std::size_t> coarsest_rows(const Table& rows, std::size_t most) {
  const NumberCells* const spacings = rows.numbers("sdas_um");
  std::vector<std::size_t> sound;
  if (spacings == nullptr) return sound;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    if (has_value(spacings->values[row])) sound.push_back(row);
  }
  std::ranges::stable_sort(sound, std::greater(),
                           [&](std::size_t row) { return spacings->values[row]; });
  sound.resize(std::min(sound.size(), most));
  return sound;
}

model::MeltSdas melt_in(const io::Records& melts, std::size_t row, const model::SdasModel& model) {
  model::RowReader reader(melts, row);
  return {model::MeltColumns(melts).read(reader), model.law};
}

/// Those that froze and hold metal, with their slowness.
ScatteredPlaces places_of(const CorrectedField& corrected) {
  const model::FreezingField& freezing = corrected.freezing;
  const std::vector<io::MeshArray>& arrays = corrected.field.arrays(freezing.cells);
  const auto shares = std::ranges::find_if(arrays, model::is_metal_fraction);
  ScatteredPlaces places(freezing.slowness.size());
  io::for_stretches(places.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (std::isnan(freezing.slowness[i]) || !(freezing.weights.values[i] > 0)) continue;
      const double share = shares == arrays.end() ? 1 : io::number_at(shares->values, i);
      places[i] = {corrected.field.position(i, freezing.cells),
                   static_cast<float>(std::min(share, 1.0)), freezing.slowness[i]};
    }
  });
  std::erase_if(places, [](const ScatteredPlace& place) {
    const auto is_sane = [](double x) { return std::abs(x) < 1e30; };
    return !(place.metal > 0) || !std::ranges::all_of(place.at, is_sane);
  });
  return places;
}

Section cloud_picture(const ScatteredPlaces& places, std::span<const Shade> shades) {
  std::vector<cast::Vector> positions;
  std::array<std::vector<double>, 1> values;
  for (const ScatteredPlace& place : thinned(places, most_cloud_points)) {
    positions.push_back(place.at);
    values[0].push_back(place.value);
  }
  return {"cloud", "", shaded_places(positions, values, shades)};
}

}  // namespace

Section spacings_picture(const Table& rows) {
  const std::vector<std::size_t> coarsest = coarsest_rows(rows, most_spacings);
  Section spacings{"spacings", "", rows.take(coarsest)};
  std::vector<double> numbers(coarsest.size());
  std::ranges::transform(coarsest, numbers.begin(),
                         [](std::size_t row) { return static_cast<double>(row + 1); });
  spacings.table.set_numbers("row", std::move(numbers));
  return spacings;
}

std::vector<Section> curve_pictures(const model::CoolingCurve& curve, const Table& rows,
                                    const io::Records& melts, const model::SdasModel& model) {
  TableBuilder levels;
  for (const std::size_t row : coarsest_rows(rows, 1)) {
    const model::MeltSdas melt = melt_in(melts, row, model);
    levels.number("liquidus_C", to_celsius(melt.liquidus()), Digits::decimals(1))
        .number("solidus_C", to_celsius(melt.solidus()), Digits::decimals(1));
  }
  return {measured_picture(curve), {"levels", "", levels.finish()}};
}

std::vector<Section> field_pictures(const CorrectedField& corrected, const Table& rows,
                                    const io::Records& melts, const model::SdasModel& model) {
  std::vector<Shade> shades;
  for (const std::size_t row : coarsest_rows(rows, most_shades)) {
    const model::FieldSdas local(corrected.histogram, model, melt_in(melts, row, model));
    shades.push_back({fmt::format("sdas_{}", shades.size() + 1), 0,
                      [local](double slowness) { return local.at(slowness).spacing.value; }});
  }
  const ScatteredPlaces places = places_of(corrected);
  if (shades.empty() || places.empty()) return {};
  const std::optional<cast::Blocks> blocks = on_lattice(places);
  std::vector<Section> pictures =
      blocks ? block_pictures(*blocks, shades) : std::vector{cloud_picture(places, shades)};
  pictures.push_back(corrected.is_in_mm ? axes_picture({"x_mm", "y_mm", "z_mm"})
                                        : axes_picture(corrected.field.axes));
  return pictures;
}

}  // namespace remelt::jobs
