#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "remelt/cast/body_field.hpp"
#include "remelt/cast/heat_kernels.hpp"
#include "remelt/cast/interfaces.hpp"
#include "remelt/core/aligned.hpp"

namespace remelt::cast {

/// A body as a contact sees it.
struct Party {
  BodyField* field = nullptr;  ///< none for one that is held at its temperature
  double temperature = 0;      ///< at the start [K]
  PiecewiseLinear conductivity = PiecewiseLinear::constant(1);
};

/// The heat that passes between two bodies: q = dT / (1 / h + depth / k on either side). Both
/// sides get the same figure, so energy is conserved whatever steps they take.
class Contact {
 public:
  /// h is against the first party's surface temperature. The first party is not held.
  Contact(const std::array<Party, 2>& parties, const PiecewiseLinear& coefficient,
          std::vector<Touch> touches);

  /// Calls visit(field, surface cell, conductance [W/K]) for both sides of every patch, with the
  /// highest conductance that it can have.
  template <class Visit>
  void for_each_conductance(const Visit& visit) const {
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      for (const Side& side : sides_) {
        if (side.field != nullptr) visit(*side.field, side.cells[i], conductance(i));
      }
    }
  }
  /// Narrows each patch by the least of the factors that share(field, surface cell) gives its
  /// sides.
  template <class Share>
  void narrow(const Share& share) {
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      float least = 1;
      for (const Side& side : sides_) {
        if (side.field != nullptr) least = std::min(least, share(*side.field, side.cells[i]));
      }
      areas_[i] *= least;
      for (Side& side : sides_) {
        if (side.field != nullptr) side.gains[i] *= least;
      }
    }
  }
  /// The most heat that can pass for each kelvin [W/K].
  [[nodiscard]] double total_conductance() const;
  [[nodiscard]] const BodyField* field(std::size_t side) const { return sides_[side].field; }
  [[nodiscard]] double second_temperature() const { return second_temperature_; }

  /// Adds the present flow to the sources of both sides, where the first is filled. Returns what
  /// leaves for a held party [W].
  double exchange();

 private:
  struct Side {
    BodyField* field;
    kernels::Hinges temperature_of;
    kernels::Hinges resistivity_at;
    double best_conductivity;
    std::vector<std::int32_t> cells;  // among those of the field's surface
    AlignedFloats depths;
    std::vector<float> gains;  // the cell's source for each unit of flux [1/m]

    explicit Side(const Party& party);
    [[nodiscard]] kernels::Side view() const;
  };

  [[nodiscard]] double conductance(std::size_t patch) const;

  kernels::Kernels kernels_ = kernels::best_kernels();
  std::array<Side, 2> sides_;
  kernels::Hinges coefficient_at_;
  double highest_coefficient_;
  double second_temperature_;
  std::vector<float> areas_;
  AlignedFloats fluxes_;
};

}  // namespace remelt::cast
