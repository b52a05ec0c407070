#include "remelt/cast/body_field.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "remelt/core/denormals.hpp"

namespace remelt::cast {

using kernels::lanes;

namespace {

constexpr std::size_t above = 3;  // in Chunk::neighbours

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
      enthalpy_(grid_.slots()),
      potentials_{AlignedFloats(grid_.slots() + (2 * lanes)),
                  AlignedFloats(grid_.slots() + (2 * lanes))},
      sources_(lanes),
      least_capacity_(1 / steepest(law_.temperature)),
      diffusivity_(steepest(law_.potential)),
      fastest_rate_(2 * diffusivity_ * grid_.tightest_coupling),
      filled_chunks_(grid_.chunks.size()) {
  refresh();
}

double BodyField::energy() const {
  double sum = 0;
  for (Slot slot = 0; slot < enthalpy_.size(); ++slot) {
    sum += static_cast<double>(grid_.volume(slot)) * enthalpy_[slot];
  }
  return sum;
}

std::size_t BodyField::add_source(Slot slot) {
  std::uint32_t& source = grid_.chunks[slot / lanes].source;
  if (source == 0) {
    source = sources_.size() / lanes;
    sources_.resize(sources_.size() + lanes);
  }
  return (source * lanes) + (slot % lanes);
}

// Gershgorin's bound.
void BodyField::allow_for_source(Slot slot, double rate) {
  for (std::size_t face = 0; face < 6; ++face)
    rate += 2 * diffusivity_ * grid_.coupling(slot, face);
  fastest_rate_ = std::max(fastest_rate_, rate);
}

void BodyField::advance(double step) {
  constexpr std::size_t chunks_per_task = 1024;
  int stages = 1;
  while (longest_step(stages) < step) ++stages;
  if (stages > 1) change_.resize(enthalpy_.size());
  for (int j = 1; j <= stages; ++j) {
    const kernels::Stage stage{
        .chunks = grid_.chunks.data(),
        .stencils = grid_.stencils.data(),
        .sources = sources_.data(),
        .potential = potentials_[0].data() + lanes,
        .next_potential = potentials_[1].data() + lanes,
        .enthalpy = enthalpy_.data(),
        .change = change_.data(),
        .potential_of = &potential_of_,
        .keep = static_cast<float>(j - 1) / static_cast<float>(j),
        .gain = static_cast<float>(step * 2 * ((2 * j) - 1) / (j * stages * (stages + 1.0))),
        .last = j == stages};
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, filled_chunks_, chunks_per_task),
                      [&](const tbb::blocked_range<std::size_t>& range) {
                        const FlushDenormals flushing;
                        kernels_.take_stage(stage, range.begin(), range.end());
                      });
    std::swap(potentials_[0], potentials_[1]);
  }
}

// A chunk that is its own upper neighbour has no flux through its top.
void BodyField::fill_to(std::size_t layer) {
  for (const auto& [chunk, neighbour] : lid_) grid_.chunks[chunk].neighbours[above] = neighbour;
  lid_.clear();
  filled_chunks_ = grid_.first_chunk_of_layer(layer);
  const std::size_t top = layer == 0 ? 0 : grid_.first_chunk_of_layer(layer - 1);
  for (std::size_t chunk = top; chunk < filled_chunks_; ++chunk) {
    lid_.emplace_back(chunk, std::exchange(grid_.chunks[chunk].neighbours[above], chunk));
  }
}

void BodyField::refresh() {
  kernels_.evaluate(potential_of_, enthalpy_.data(), potentials_[0].data() + lanes,
                    filled_chunks_ * lanes);
}

}  // namespace remelt::cast
