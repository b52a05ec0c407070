#include "remelt/cast/filling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace remelt::cast {
namespace {

auto slots_of(const BodyGrid& grid, std::size_t layer) {
  return std::views::iota(static_cast<Slot>(grid.first_chunk(layer) * kernels::lanes),
                          static_cast<Slot>(grid.first_chunk(layer + 1) * kernels::lanes));
}

}  // namespace

Filling::Filling(BodyField& metal, double duration) : metal_(metal), duration_(duration) {
  const BodyGrid& grid = metal.grid();
  for (std::size_t layer = 0; grid.first_chunk(layer) < grid.chunks.size(); ++layer) {
    double& volume = volumes_.emplace_back(0);
    for (const Slot slot : slots_of(grid, layer)) volume += grid.volume(slot);
    total_ += volume;
  }
  while (!full() && (duration == 0 || volumes_[layer_] == 0)) ++layer_;
  metal.fill_to(layer_);
}

void Filling::rise_until(double time) {
  const std::size_t before = layer_;
  while (!full() && filled_ + (volumes_[layer_] / 2) <= total_ * time / duration_)
    fill_next_layer();
  if (layer_ == before) return;
  metal_.fill_to(layer_);
  metal_.refresh();
}

// The level goes on rising over a front that has stopped flowing, which is a cold shut.
void Filling::note_frozen_front(std::size_t layer) {
  if (volumes_[layer] == 0) return;
  double heat = 0;
  for (const Slot slot : slots_of(metal_.grid(), layer)) {
    heat += static_cast<double>(metal_.grid().volume(slot)) * metal_.enthalpy()[slot];
  }
  coldest_front_ = std::fmin(coldest_front_, metal_.law().temperature(heat / volumes_[layer]));
}

void Filling::fill_next_layer() {
  const BodyGrid& grid = metal_.grid();
  const ThermalLaw& law = metal_.law();
  const std::span<float> enthalpy = metal_.open_enthalpy();
  const double moved = volumes_[layer_];
  // Dendrites lock together about halfway through the primary stage, and then stay where they are.
  const double coherent = std::midpoint(law.liquidus, law.eutectic);
  const auto flows = [&](Slot slot) { return enthalpy[slot] >= coherent && grid.volume(slot) > 0; };
  double arriving = 0;  // H of the pour
  for (std::size_t layer = 0; layer < layer_ && moved > 0; ++layer) {
    double liquid = 0;
    double heat = 0;
    for (const Slot slot : slots_of(grid, layer) | std::views::filter(flows)) {
      liquid += grid.volume(slot);
      heat += static_cast<double>(grid.volume(slot)) * enthalpy[slot];
    }
    if (liquid == 0) {
      if (layer + 1 == layer_) note_frozen_front(layer);
      continue;
    }
    const double replaced = std::min(1.0, moved / liquid);
    for (const Slot slot : slots_of(grid, layer) | std::views::filter(flows)) {
      enthalpy[slot] += static_cast<float>(replaced * (arriving - enthalpy[slot]));
    }
    arriving += replaced * (heat - (liquid * arriving)) / moved;
  }
  for (const Slot slot : slots_of(grid, layer_)) {
    if (grid.volume(slot) > 0) enthalpy[slot] = static_cast<float>(arriving);
  }
  coldest_front_ = std::fmin(coldest_front_, law.temperature(arriving));
  filled_ += moved;
  ++layer_;
}

}  // namespace remelt::cast
