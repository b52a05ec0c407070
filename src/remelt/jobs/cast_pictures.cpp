#include "remelt/jobs/cast_pictures.hpp"

#include <algorithm>

#include "remelt/jobs/block_pictures.hpp"
#include "remelt/jobs/cast_fields.hpp"

namespace remelt::jobs {
namespace {

enum Quantity : unsigned char { solidus_time, freezing_time, quantities };

/// The box around the metal, where the grid's cells are equal cubes [mm].
cast::Blocks blocks_of(const cast::Grid& grid, std::span<const cast::MetalCell> cells) {
  cast::Blocks::Place low = grid.place(cells.front().cell);
  cast::Blocks::Place high = low;
  for (const cast::MetalCell& cell : cells) {
    const auto at = grid.place(cell.cell);
    for (std::size_t k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], at[k]);
      high[k] = std::max(high[k], at[k]);
    }
  }
  cast::Blocks blocks;
  for (std::size_t k = 0; k < 3; ++k) {
    blocks.counts[k] = high[k] - low[k] + 1;
    blocks.step[k] = 1e3 * grid.width(k, low[k]);
    blocks.origin[k] = (1e3 * grid.edges[k][low[k]]) + (blocks.step[k] / 2);
  }
  blocks.allocate(quantities);
  for (const cast::MetalCell& cell : cells) {
    const auto [i, j, k] = grid.place(cell.cell);
    const std::size_t at = blocks.index({i - low[0], j - low[1], k - low[2]});
    blocks.metal[at] = cell.volume;
    blocks.values[solidus_time][at] = cell.freezing.solidus_time;
    blocks.values[freezing_time][at] = cell.freezing.solidus_time - cell.freezing.liquidus_time;
  }
  return blocks;
}

}  // namespace

std::vector<Section> cast_pictures(const SolvedCase& run) {
  const auto figures = [&](double time) {
    return figures_of({.liquidus_time = 0, .solidus_time = static_cast<float>(time)}, run.given);
  };
  const cast::Blocks blocks = blocks_of(run.grid, run.solved.cells);
  const std::array<Shade, most_shades> shades{
      {{"sdas_um", freezing_time, [&](double time) { return figures(time).sdas_um; }},
       {"solidification_s", freezing_time},
       {"solidus_time_s", solidus_time}}};
  std::vector<Section> pictures = block_pictures(blocks, shades);
  pictures.push_back(axes_picture({"x_mm", "y_mm", "z_mm"}));

  float longest = 0;
  for (const float time : blocks.values[freezing_time]) longest = std::max(longest, time);
  const FreezingFigures coarsest = figures(longest);
  const Digits digits = Digits::significant(4);
  pictures.push_back({"coarsest", "",
                      TableBuilder()
                          .number("sdas_um", coarsest.sdas_um, digits)
                          .number("sdas_low", coarsest.sdas_low, digits)
                          .number("sdas_high", coarsest.sdas_high, digits)
                          .finish()});
  return pictures;
}

Section measured_picture(const model::CoolingCurve& curve, double zero) {
  constexpr std::size_t most_readings = 2000;
  const auto& readings = curve.temperature.points;
  const std::size_t count = std::min(readings.size(), most_readings);
  TableBuilder table;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [time, temperature] =
        readings[i * (readings.size() - 1) / std::max<std::size_t>(count - 1, 1)];
    table.number("time_s", time - zero, Digits::decimals(4))
        .number("T_C", to_celsius(temperature), Digits::decimals(2));
  }
  return {"measured", curve.channel, table.finish()};
}

}  // namespace remelt::jobs
