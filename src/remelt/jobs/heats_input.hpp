#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"
#include "remelt/learn/hybrid.hpp"
#include "remelt/model/strength_model.hpp"

/// What the jobs on a table of heats have in common.
namespace remelt::jobs {

struct HeatsInput {
  io::Records heats;
  std::optional<io::Records> histories;
};

/// A result that holds what the reader noted.
[[nodiscard]] Result start_result(const HeatsInput& input);

/// Names the model in a result, and returns the method to use: the given one or its default.
/// Throws InputError if the method needs training that the model lacks.
[[nodiscard]] learn::Method use_model(Result& result, const model::StrengthModel& model,
                                      std::optional<learn::Method> method);

/// Notes the inputs that these heats give and the model's tests lacked.
void note_unmatched(Result& result, const model::StrengthModel& model,
                    std::span<const model::HeatRow> rows);

/// Counts and notes the rows that failed. If all of them did, it throws InputError instead.
void note_faults(Result& result, const std::string& source, std::span<const std::string> faults,
                 std::size_t rows);

/// Notes which inputs took typical values, in how many rows.
void note_assumptions(Result& result, std::span<const model::Assumed> rows);

/// Reads every row and calls solve on the sound ones, in parallel. A solve that does not finish
/// becomes its row's fault. Notes faults and assumptions, and returns the rows less their
/// histories.
[[nodiscard]] std::vector<model::HeatRow> solve_rows(
    Result& result, const model::HeatTable& table,
    const std::function<void(std::size_t row, const model::DescribedHeat&)>& solve,
    const Control& control);

/// The user's columns and then ours. One of theirs with a name of ours gains the suffix _input.
[[nodiscard]] Table joined(const Table& theirs, const Table& ours);

/// The usable tests of a table, with notes on its faults, absent inputs and unmeasured rows.
[[nodiscard]] std::vector<model::TensileTest> read_and_note(Result& result, const HeatsInput& input,
                                                            const std::string& group_column);

}  // namespace remelt::jobs
