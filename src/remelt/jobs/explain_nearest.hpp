#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "remelt/jobs/explain_gap.hpp"
#include "remelt/model/strength_model.hpp"

namespace remelt::jobs {

/// The density weight's coordinates, each divided by its floor.
using Place = std::array<double, model::AssessedHeat::position_floors.size()>;

[[nodiscard]] Place place_of(const wrought::Parameters& parameters,
                             const model::DescribedHeat& described,
                             const model::SolvedHeat& solved);

struct NearestTests {
  std::vector<std::string> summaries;  ///< a short text for each heat
  Table details;                       ///< a row for each heat and neighbour
};

/// The three tested conditions nearest to each heat of a table that has a place.
[[nodiscard]] NearestTests nearest_tests(const model::StrengthModel& model,
                                         const model::HeatTable& table,
                                         const std::vector<std::optional<Place>>& heats,
                                         const StrengthsOf& strengths_of, const Control& control);

}  // namespace remelt::jobs
