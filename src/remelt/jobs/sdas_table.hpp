#pragma once

#include <optional>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/sdas_model.hpp"

namespace remelt::jobs {

/// SDAS of each row of a table of melts with solidification_s or cooling_rate_K_s.
[[nodiscard]] Result sdas_of_table(const io::Records& melts, const model::SdasModel& model,
                                   const Control& control = {});

/// SDAS of each melt where this thermocouple was. channel may be empty if the curve has one.
[[nodiscard]] Result sdas_of_curve(const io::Records& curve, const std::string& channel,
                                   const io::Records& melts, const model::SdasModel& model,
                                   const Control& control = {},
                                   std::vector<Section>* pictures = nullptr);

}  // namespace remelt::jobs
