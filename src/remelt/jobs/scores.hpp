#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "remelt/core/result.hpp"
#include "remelt/learn/evaluation.hpp"

/// How `evaluate` and `train` report, whatever the quantity.
namespace remelt::jobs {

/// Calls add for each method and for the default, if it has a score.
void for_each_score(std::span<const learn::Trial> trials, std::size_t quantity,
                    const std::function<void(std::string_view method, const learn::Score&)>& add,
                    learn::Conversion to_unit = nullptr);

/// Adds method, n, RMSE, bias and coverage; the errors' columns end in the unit.
void add_score_cells(TableBuilder& table, std::string_view method, const learn::Score& score,
                     std::string_view unit);

/// Names the default method, and says why it is that.
void note_default(Result& result, std::span<const learn::Trial> trials, std::string_view unit);

}  // namespace remelt::jobs
