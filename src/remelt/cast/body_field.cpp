#include "remelt/cast/body_field.hpp"

#include <algorithm>
#include <utility>

#include "remelt/core/threads.hpp"

namespace remelt::cast {

using kernels::lanes;

namespace {

constexpr std::size_t above = 3;  // in Chunk::steps

double steepest(const PiecewiseLinear& function) {
  double slope = 0;
  for (std::size_t i = 1; i < function.points.size(); ++i) {
    const auto& [x0, y0] = function.points[i - 1];
    const auto& [x1, y1] = function.points[i];
    slope = std::max(slope, (y1 - y0) / (x1 - x0));
  }
  return slope;
}

}  // namespace

BodyField::BodyField(BodyGrid grid, ThermalLaw law)
    : grid_(std::move(grid)),
      law_(std::move(law)),
      potential_of_(law_.potential),
      tiles_(tiles_of(grid_, threads::count())),
      enthalpy_(grid_.slots()),
      next_enthalpy_(grid_.slots()),
      surface_enthalpy_(grid_.surface().size()),
      sources_(grid_.surface().size() + lanes),
      least_capacity_(1 / steepest(law_.temperature)),
      diffusivity_(steepest(law_.potential)),
      fastest_rate_(2 * diffusivity_ * grid_.tightest_coupling),
      filled_layers_(grid_.grid().count(2)) {}

double BodyField::energy() const {
  double sum = 0;
  for (Slot slot = 0; slot < enthalpy_.size(); ++slot) {
    sum += static_cast<double>(grid_.volume(slot)) * enthalpy_[slot];
  }
  return sum;
}

// Gershgorin's bound.
void BodyField::allow_for_source(Slot slot, double rate) {
  for (std::size_t face = 0; face < 6; ++face)
    rate += 2 * diffusivity_ * grid_.coupling(slot, face);
  fastest_rate_ = std::max(fastest_rate_, rate);
}

void BodyField::advance(double step) {
  int count = 1;
  while (longest_step(count) < step) ++count;
  std::vector<kernels::Weights> stages;
  for (int j = 1; j <= count; ++j) {
    stages.push_back(
        {.keep = static_cast<float>(j - 1) / static_cast<float>(j),
         .gain = static_cast<float>(step * 2 * ((2 * j) - 1) / (j * count * (count + 1.0)))});
  }
  const float* change = nullptr;
  for (std::span left(stages); !left.empty();) {
    const std::size_t sweeps = (left.size() + deepest_sweep - 1) / deepest_sweep;
    AlignedFloats& next_change = changes_[sweeps % 2];
    if (sweeps > 1) next_change.resize(enthalpy_.size());
    const Sweep sweep{.body = grid_,
                      .kernels = kernels_,
                      .potential_of = potential_of_,
                      .stages = left.first(left.size() / sweeps),
                      .filled_layers = filled_layers_,
                      .sources = sources_.data(),
                      .enthalpy = enthalpy_.data(),
                      .change = change,
                      .next_enthalpy = next_enthalpy_.data(),
                      .next_change = sweeps > 1 ? next_change.data() : nullptr,
                      .surface_enthalpy = surface_enthalpy_.data()};
    scratch_.resize(threads::count());
    threads::share(tiles_.size(), 1, [&](std::size_t tile, std::size_t /*end*/) {
      sweep.run(tiles_[tile], scratch_.at(threads::index()));
    });
    std::swap(enthalpy_, next_enthalpy_);
    change = sweep.next_change;
    left = left.subspan(sweep.stages.size());
  }
}

// A chunk that is its own upper neighbour has no flux through its top.
void BodyField::fill_to(std::size_t layer) {
  for (const auto& [chunk, step] : lid_) grid_.chunks[chunk].steps[above] = step;
  lid_.clear();
  filled_layers_ = layer;
  const std::size_t top = layer == 0 ? 0 : grid_.first_chunk(layer - 1);
  for (std::size_t chunk = top; chunk < filled_chunks(); ++chunk) {
    lid_.emplace_back(chunk, std::exchange(grid_.chunks[chunk].steps[above], 0));
  }
}

void BodyField::refresh() {
  grid_.copy_surface(0, filled_chunks(), enthalpy_.data(), surface_enthalpy_.data());
}

}  // namespace remelt::cast
