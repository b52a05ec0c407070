#pragma once

#include "remelt/core/composition.hpp"
#include "remelt/wrought/microstructure.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::wrought {

/// Hardening beyond yield, from forest dislocations and from loops left round precipitates.
/// Strains are true and plastic; stresses are in MPa.
class WorkHardening {
 public:
  WorkHardening(const Parameters& parameters, const Composition& alloy,
                const Microstructure& structure);

  /// The true stress above Rp0.2.
  [[nodiscard]] double stress(double strain) const;

  /// The forest density after this much more strain [1/m2].
  [[nodiscard]] double dislocation_density(double strain) const;

  struct Necking {
    double strain;
    double tensile_strength;  ///< Rm
  };
  /// The maximum of the engineering stress (Considere).
  [[nodiscard]] Necking necking(double yield) const;

 private:
  [[nodiscard]] double forest_gain(double strain) const;

  double forest_coefficient_;  // H [MPa m]
  double forest_stress_;       // before straining
  double forest_room_;         // left below saturation
  double forest_rate_;         // per strain
  double loop_square_;         // squared stress of the loops at saturation
  double loop_rate_;           // per strain
};

}  // namespace remelt::wrought
