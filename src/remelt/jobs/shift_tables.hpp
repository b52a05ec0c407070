#pragma once

#include <span>

#include "remelt/core/table.hpp"
#include "remelt/jobs/shift_scores.hpp"

/// The study's tables. Those that take tunings have one for each run.
namespace remelt::jobs::shift {

/// One strength's stages at the four table sizes.
[[nodiscard]] std::vector<Stage> table_stages(const Run& run, std::size_t strength);

[[nodiscard]] Table table_3(const Run& run);
[[nodiscard]] Table paper_table_3();
[[nodiscard]] Table splits(const Study& study);
/// Every point of the grid, or only the best and the paper's.
[[nodiscard]] Table table_2(const Study& study, std::span<const Tuning> tunings, bool whole_grid);
[[nodiscard]] Table ablations(const Study& study, std::span<const Tuning> tunings);

[[nodiscard]] Table figure_3(const Study& study);
[[nodiscard]] Table figure_3_alloys(const Study& study);
[[nodiscard]] Table figure_4a(const Study& study);
[[nodiscard]] Table figure_4b(const Study& study);
[[nodiscard]] Table figure_4c(const Study& study);
[[nodiscard]] Table figure_5(const Study& study, std::span<const Tuning> tunings);

}  // namespace remelt::jobs::shift
