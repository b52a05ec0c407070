#include "remelt/jobs/scheil.hpp"

#include <fmt/format.h>

#include <numeric>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/model/materials.hpp"
#include "remelt/model/melt_table.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_melts = 200'000;  // each gives some 30 rows

/// As constructed, that of a row that failed.
struct FrozenMelt {
  model::Melt melt;
  cast::FreezingPath path{{{no_value, no_value}}, {no_value, no_value}};
  std::vector<double> enthalpies{no_value};  // over the solid at the solidus [J/kg]
  double latent_heat = no_value;
  std::string notes;
  bool failed = true;
};

FrozenMelt freeze(const model::Melt& melt) {
  cast::Material material = model::melt_material(melt.composition);
  const std::vector<cast::FreezingPoint>& points = material.path.value().points;
  std::vector<double> enthalpies(points.size());
  for (std::size_t i = points.size() - 1; i > 0; --i) {
    const auto [hot, cold] = std::pair(points[i - 1], points[i]);
    enthalpies[i - 1] = enthalpies[i] +
                        (material.latent_heat * (cold.solid_fraction - hot.solid_fraction)) +
                        (material.specific_heat(std::midpoint(hot.temperature, cold.temperature)) *
                         (hot.temperature - cold.temperature));
  }
  return {melt,
          std::move(material.path).value(),
          std::move(enthalpies),
          material.latent_heat,
          cast::scheil_note(melt.composition),
          false};
}

/// A melt without a name goes by its row's number.
Table path_rows(const io::Records& records, std::span<const FrozenMelt> melts) {
  const TextCells* const names = records.table.text("heat");
  TableBuilder rows;
  for (std::size_t i = 0; i < melts.size(); ++i) {
    const FrozenMelt& melt = melts[i];
    const std::string name =
        names == nullptr || (*names)[i].empty() ? std::to_string(i + 1) : std::string((*names)[i]);
    for (std::size_t j = 0; j < melt.path.points.size(); ++j) {
      rows.text("heat", name)
          .number("T_C", to_celsius(melt.path.points[j].temperature), Digits::decimals(2))
          .number("solid_fraction", melt.path.points[j].solid_fraction, Digits::decimals(4))
          .number("enthalpy_kJ_kg", melt.enthalpies[j] / 1000, Digits::decimals(1))
          .text("notes", melt.notes);
    }
  }
  return rows.finish();
}

Table summary(std::span<const FrozenMelt> melts) {
  constexpr Digits tenths = Digits::decimals(1);
  TableBuilder rows;
  for (const FrozenMelt& melt : melts) {
    const cast::FreezingPath& path = melt.path;
    rows.number("liquidus_C", to_celsius(path.liquidus()), tenths)
        .number("eutectic_C", to_celsius(path.eutectic.temperature), tenths)
        .number("eutectic_solid_fraction", path.eutectic.solid_fraction, Digits::decimals(3))
        .number("solidus_C", to_celsius(path.solidus()), tenths)
        .number("range_K", path.liquidus() - path.solidus(), tenths)
        .number("latent_heat_kJ_kg", melt.latent_heat / 1000, Digits::decimals(0))
        .text("notes", melt.notes);
  }
  return rows.finish();
}

}  // namespace

Result scheil(const io::Records& melts, const Control& control) {
  const model::MeltColumns columns(melts);
  if (melts.table.rows() > most_melts) {
    throw InputError(fmt::format("{} has {} melts, and the limit is {}: split the file",
                                 melts.source, melts.table.rows(), most_melts));
  }
  std::vector<FrozenMelt> frozen(melts.table.rows());
  parallel_for(
      frozen.size(),
      [&](std::size_t i) {
        model::RowReader reader(melts, i);
        const model::Melt melt = columns.read(reader);
        frozen[i] = reader.fault().empty() ? freeze(melt) : FrozenMelt{.notes = reader.fault()};
      },
      control, "Freezing melts");

  Result result{.notes = melts.notes};
  std::vector<model::Melt> sound;
  std::vector<std::string> faults;
  for (const FrozenMelt& melt : frozen) {
    if (melt.failed) {
      faults.push_back(melt.notes);
    } else {
      sound.push_back(melt.melt);
    }
  }
  if (const auto note = model::absence_note(sound)) result.notes.push_back(*note);
  note_faults(result, melts.source, faults, frozen.size());
  result.rows = path_rows(melts, frozen);
  result.sections.push_back({"melts", "Melts", joined(melts.table, summary(frozen))});
  return result;
}

}  // namespace remelt::jobs
