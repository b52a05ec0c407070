#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "remelt/learn/dataset.hpp"
#include "remelt/model/physics_error.hpp"
#include "remelt/model/solved_heat.hpp"

namespace remelt::model {

/// A solved heat as the learners see it: its figures, and what is doubtful in its physics.
class AssessedHeat {
 public:
  /// The least scale of each coordinate of the density weight: a change that matters.
  /// Mg, Si, T [K], ln I, Fe, Mn, Cu, Cr.
  static constexpr std::array<double, 8> position_floors{0.1, 0.1, 10, 1, 0.1, 0.1, 0.1, 0.05};
  static constexpr learn::Layout layout{.material = 6, .treatment = 7, .spanned = 2};

  AssessedHeat() = default;
  AssessedHeat(const wrought::Parameters& parameters, const DescribedHeat& described,
               const SolvedHeat& solved);
  /// Solves it first. Throws SolveError if the solver does not finish.
  AssessedHeat(const wrought::Parameters& parameters, const DescribedHeat& described)
      : AssessedHeat(parameters, described, SolvedHeat(parameters, described)) {}

  [[nodiscard]] const SolvedHeat& solved() const { return solved_; }
  /// Without its history.
  [[nodiscard]] const DescribedHeat& outline() const { return outline_; }
  /// How it lies outside the validated range; empty inside.
  [[nodiscard]] const std::string& note() const { return errors_.note; }
  /// Valid as long as this heat is.
  [[nodiscard]] learn::Query query(std::size_t strength) const;

 private:
  static constexpr std::size_t timing_knots = 7;
  using Basis = std::array<double, 23 + (2 * timing_knots)>;

  [[nodiscard]] Basis basis_of(const Composition& alloy, double retained,
                               std::size_t strength) const;

  DescribedHeat outline_;
  SolvedHeat solved_;
  PhysicsErrors errors_;
  std::array<double, 16> features_{};
  std::array<double, position_floors.size()> position_{};
  std::array<double, layout.material + layout.treatment + 2> coordinates_{};
  std::array<Basis, 2> basis_{};
  std::array<std::array<double, 2 * input_columns.size()>, 2> gaps_{};
};

}  // namespace remelt::model
