#pragma once

#include <cstddef>
#include <span>

#include "remelt/cast/body_grid.hpp"
#include "remelt/cast/heat_kernels.hpp"
#include "remelt/cast/sweep.hpp"
#include "remelt/cast/thermal_law.hpp"
#include "remelt/core/aligned.hpp"

namespace remelt::cast {

/// The enthalpy of one body, and conduction within it: dH/dt = div grad potential + source.
class BodyField {
 public:
  /// The grid has its surface numbered.
  BodyField(BodyGrid grid, ThermalLaw law);

  [[nodiscard]] const BodyGrid& grid() const { return grid_; }
  [[nodiscard]] const ThermalLaw& law() const { return law_; }
  [[nodiscard]] std::span<const float> enthalpy() const { return enthalpy_; }
  [[nodiscard]] double temperature(Slot slot) const { return law_.temperature(enthalpy_[slot]); }
  /// Over the initial state [J].
  [[nodiscard]] double energy() const;
  /// The least dH/dT [J/(m3 K)].
  [[nodiscard]] double least_capacity() const { return least_capacity_; }

  /// Of the grid's surface cells.
  [[nodiscard]] std::span<const float> surface_enthalpy() const { return surface_enthalpy_; }
  /// In those cells, and steady through a step [W/m3].
  [[nodiscard]] std::span<float> sources() { return sources_; }
  /// Shortens the stages as needed for a slot whose source relaxes it at this rate [1/s].
  void allow_for_source(Slot slot, double rate);

  /// The longest stable step of so many stages [s].
  [[nodiscard]] double longest_step(int stages) const {
    return 0.9 * stages * (stages + 1) / fastest_rate_;
  }
  /// One step of the first-order Runge-Kutta-Legendre method (Meyer, Balsara and Aslam), in as
  /// many stages as it needs: s stages reach as far as s (s + 1) / 2 explicit steps.
  void advance(double step);

  /// Only the chunks of layers below this one take part. At first all do.
  void fill_to(std::size_t layer);
  [[nodiscard]] std::size_t filled_chunks() const { return grid_.first_chunk(filled_layers_); }
  /// For a change from outside, which refresh must follow.
  [[nodiscard]] std::span<float> open_enthalpy() { return enthalpy_; }
  void refresh();

 private:
  BodyGrid grid_;
  ThermalLaw law_;
  kernels::Kernels kernels_ = kernels::best_kernels();
  kernels::Hinges potential_of_;
  std::vector<Tile> tiles_;
  std::vector<AlignedFloats> scratch_;  // of each thread
  AlignedFloats enthalpy_;
  AlignedFloats next_enthalpy_;
  std::array<AlignedFloats, 2> changes_;  // between the sweeps of a step
  AlignedFloats surface_enthalpy_;
  AlignedFloats sources_;
  double least_capacity_;
  double diffusivity_ = 0;   // the highest [m2/s]
  double fastest_rate_ = 0;  // a bound on the eigenvalues [1/s]
  std::size_t filled_layers_;
  std::vector<std::pair<std::size_t, std::int32_t>> lid_;  // top chunks, and their true steps up
};

}  // namespace remelt::cast
