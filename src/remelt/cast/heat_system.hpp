#pragma once

#include <memory>
#include <vector>

#include "remelt/cast/body_field.hpp"
#include "remelt/cast/contact.hpp"
#include "remelt/cast/solidification.hpp"

namespace remelt::cast {

/// Every body and the contacts between them. Heat crosses a contact at the rate that it has at the
/// start of a step; within the step each body takes as many stages as it needs.
class HeatSystem {
 public:
  HeatSystem(const Voxels& voxels, const Casting& casting);

  [[nodiscard]] BodyField& metal() { return *fields_[casting_body]; }

  /// The longest stable step no longer than this that the fastest body fills with whole stages [s].
  [[nodiscard]] double step_within(double wanted) const;
  /// The longest step that the contacts allow [s].
  [[nodiscard]] double contact_time() const { return contact_time_; }
  void advance(double step);

  /// The heat that is unaccounted for, over the heat that the casting gave up.
  [[nodiscard]] double energy_error() const;
  /// The casting must lose at least this to freeze [J].
  [[nodiscard]] double heat_above_solidus() const;
  /// Before the first step: no casting freezes sooner than this; infinite if it never does [s].
  [[nodiscard]] double least_freezing_time() const;

 private:
  [[nodiscard]] Party party(const Casting& casting, BodyIndex body) const;
  void limit_step();

  std::vector<std::unique_ptr<BodyField>> fields_;  // none for a held body
  std::vector<Contact> contacts_;
  double contact_time_ = 0;
  double lost_ = 0;  // to held bodies and the surroundings [J]
};

}  // namespace remelt::cast
