#include "remelt/model/solved_heat.hpp"

#include <cmath>

namespace remelt::model {

SolvedHeat::SolvedHeat(const DescribedHeat& described, const wrought::Strength& physics)
    : physics_(physics), cycle_(wrought::summarise(described.heat.history)) {
  const Composition& alloy = described.heat.composition;
  constexpr double least_ageing = 1e-3;  // I of 20 s at 185 C: less is no ageing at all
  const double log_exposure = std::log(cycle_.scheil_integral + least_ageing);
  features_ = {alloy.mg,
               alloy.si,
               alloy.fe,
               alloy.mn,
               alloy.cu,
               alloy.cr,
               described.heat.solution_temperature,
               cycle_.quench_slowness,
               cycle_.prestrain,
               cycle_.storage,
               cycle_.ramp,
               cycle_.first.temperature,
               cycle_.first.duration,
               cycle_.second.temperature,
               cycle_.second.duration,
               log_exposure};
  position_ = {alloy.mg, alloy.si, cycle_.ageing_temperature, log_exposure, alloy.fe, alloy.mn,
               alloy.cu, alloy.cr};
}

}  // namespace remelt::model
