#include "remelt/jobs/cast_fields.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "remelt/cast/sdas.hpp"

namespace remelt::jobs {
namespace {

double positive(double value) { return value > 0 ? value : no_value; }

/// Cells come layer by layer, so two planes of point numbers are enough.
template <class Index>
io::FieldMesh hexahedra(const cast::Grid& grid, std::span<const cast::MetalCell> cells) {
  constexpr std::array<std::array<std::size_t, 2>, 4> around_a_face{
      {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const std::size_t row = grid.count(0) + 1;
  std::array<std::vector<Index>, 2> planes;
  planes.fill(std::vector<Index>(row * (grid.count(1) + 1), -1));
  std::size_t layer = 0;
  std::vector<float> points;
  std::vector<Index> connectivity;
  std::vector<Index> offsets;
  connectivity.reserve(8 * cells.size());
  offsets.reserve(cells.size());
  for (const cast::MetalCell& cell : cells) {
    const auto [i, j, k] = grid.place(cell.cell);
    for (; layer < k; ++layer) {
      planes[0].swap(planes[1]);
      std::ranges::fill(planes[1], -1);
    }
    for (std::size_t up = 0; up < 2; ++up) {
      for (const auto [di, dj] : around_a_face) {
        Index& point = planes[up][i + di + (row * (j + dj))];
        if (point < 0) {
          point = static_cast<Index>(points.size() / 3);
          for (const double metres :
               {grid.edges[0][i + di], grid.edges[1][j + dj], grid.edges[2][k + up]}) {
            points.push_back(static_cast<float>(1e3 * metres));
          }
        }
        connectivity.push_back(point);
      }
    }
    offsets.push_back(static_cast<Index>(connectivity.size()));
  }
  return {std::move(points), std::move(connectivity), std::move(offsets),
          std::vector<std::uint8_t>(cells.size(), io::vtk_hexahedron)};
}

}  // namespace

FreezingFigures figures_of(const cast::Freezing& freezing, const model::CastCase& given) {
  const cast::FreezingPath& path = given.path();
  const double time = positive(freezing.solidus_time - freezing.liquidus_time);
  const double rate = (path.liquidus() - path.solidus()) / time;
  const double gradient = freezing.gradient / 1e3;
  const double baseline = 1e6 * cast::baseline_sdas(time);
  const model::SdasEstimate sdas =
      given.sdas ? given.doubt.widened(given.sdas->at(time)) : model::SdasEstimate{baseline};
  return {.solidification_s = time,
          .cooling_rate = rate,
          .sdas_um = sdas.value,
          .sdas_low = sdas.low,
          .sdas_high = sdas.high,
          .sdas_baseline_um = baseline,
          .primary_rate = positive(path.liquidus() - path.eutectic.temperature) /
                          positive(freezing.eutectic_time - freezing.liquidus_time),
          .liquidus_s = freezing.liquidus_time,
          .solidus_s = freezing.solidus_time,
          .gradient = gradient,
          .niyama = gradient / std::sqrt(positive(rate))};
}

io::FieldMesh metal_mesh(const cast::Grid& grid, std::span<const cast::MetalCell> cells) {
  const bool is_small = cells.size() <= std::numeric_limits<std::int32_t>::max() / 8;
  io::FieldMesh mesh =
      is_small ? hexahedra<std::int32_t>(grid, cells) : hexahedra<std::int64_t>(grid, cells);
  std::vector<float> fractions(cells.size());
  std::ranges::transform(cells, fractions.begin(), &cast::MetalCell::volume);
  mesh.cell_arrays.push_back({"metal_fraction", std::move(fractions)});
  return mesh;
}

io::FieldMesh result_mesh(const model::CastCase& given, const cast::Grid& grid,
                          std::span<const cast::MetalCell> cells, const model::LastPlaces& places) {
  io::FieldMesh mesh = metal_mesh(grid, cells);
  const cast::FreezingPath& path = given.path();
  std::array<std::vector<float>, figure_names.size()> arrays;
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    if (figure_names[i].in_field) arrays[i].reserve(cells.size());
  }
  for (const cast::MetalCell& cell : cells) {
    const FreezingFigures figures = figures_of(cell.freezing, given);
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      if (!figure_names[i].in_field) continue;
      arrays[i].push_back(static_cast<float>(figures.*figure_names[i].figure));
    }
  }
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    if (!figure_names[i].in_field) continue;
    mesh.cell_arrays.push_back({std::string(figure_names[i].name), std::move(arrays[i])});
  }
  mesh.cell_arrays.push_back({"last_to_freeze", places.marks});

  const auto state = [&](std::string_view name, double value) {
    mesh.field_arrays.push_back({std::string(name), std::vector{value}});
  };
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (!given.absent[i]) state(elements[i].symbol, given.melt.*elements[i].content);
  }
  state("liquidus_C", to_celsius(path.liquidus()));
  state("eutectic_C", to_celsius(path.eutectic.temperature));
  state("solidus_C", to_celsius(path.solidus()));
  if (!given.doubt.is_none()) {
    state("time_factor_low", given.doubt.low);
    state("time_factor_high", given.doubt.high);
  }
  return mesh;
}

}  // namespace remelt::jobs
