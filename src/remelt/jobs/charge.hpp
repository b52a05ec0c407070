#pragma once

#include <string>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/strength_model.hpp"
#include "remelt/plan/standards.hpp"

namespace remelt::jobs {

struct ChargeInput {
  io::Records yard;
  std::string order;  ///< the bytes of its TOML file
  std::string order_source = "the order";
};

struct ChargeOptions {
  plan::Standards standards;
  std::optional<double> confidence;  ///< in place of the order's
};

/// The kilograms of each lot that meet the order best. Throws InputError if none do.
[[nodiscard]] Result charge(const ChargeInput& input, const model::StrengthModel& model,
                            const ChargeOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
