#include "remelt/model/physics_error.hpp"

#include "remelt/model/validated_range.hpp"

namespace remelt::model {

PhysicsErrors physics_errors(const wrought::Parameters& /*parameters*/,
                             const DescribedHeat& described, const wrought::CycleSummary& cycle,
                             const wrought::Strength& physics) {
  PhysicsErrors errors{.note = extrapolation(described.heat, cycle).note};
  errors.strengths[0].scatter = 12 + (0.075 * physics.yield);
  errors.strengths[1].scatter = 12 + (0.065 * physics.tensile);
  return errors;
}

}  // namespace remelt::model
