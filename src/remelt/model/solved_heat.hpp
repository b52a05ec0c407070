#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "remelt/model/described_heat.hpp"
#include "remelt/wrought/ageing.hpp"
#include "remelt/wrought/cycle_summary.hpp"

namespace remelt::model {

/// Arrays over the strengths hold Rp0.2, then Rm.
inline constexpr std::array<std::string_view, 2> strength_names{"Rp02", "Rm"};
inline constexpr std::size_t yield_index = 0;
inline constexpr std::size_t tensile_index = 1;

/// A heat's physics, and its history in a few figures.
class SolvedHeat {
 public:
  SolvedHeat() = default;
  SolvedHeat(const DescribedHeat& described, const wrought::Strength& physics)
      : physics_(physics), cycle_(wrought::summarise(described.heat.history)) {}
  /// Throws SolveError if the solver does not finish.
  SolvedHeat(const wrought::Parameters& parameters, const DescribedHeat& described)
      : SolvedHeat(described, wrought::strength(parameters, described.heat)) {}

  [[nodiscard]] const wrought::Strength& physics() const { return physics_; }
  [[nodiscard]] double physics(std::size_t strength) const {
    return strength == yield_index ? physics_.yield : physics_.tensile;
  }
  [[nodiscard]] const wrought::CycleSummary& cycle() const { return cycle_; }

 private:
  wrought::Strength physics_;
  wrought::CycleSummary cycle_;
};

}  // namespace remelt::model
