#pragma once

#include <string_view>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/records.hpp"

namespace remelt::fuzz {

/// Each harness defines this. It may throw InputError; any other exception is a finding.
void exercise(std::string_view bytes);

/// Unless this holds, ends the process with a finding.
void require(bool holds, std::string_view promise);

/// Lets a harness go on past a step that refuses the input.
template <class Step>
void attempt(Step step) {
  try {
    step();
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal has a message");
  }
}

/// The files of one input, which form feeds part. There is at least one.
[[nodiscard]] std::vector<std::string_view> files_of(std::string_view bytes);

/// Takes the lines at the top that are options, such as "--map Mag=Mg".
[[nodiscard]] io::ReadOptions take_options(std::string_view& bytes);

/// Requires columns of one length and no infinite number, and writes the table in each text format.
void check_table(const Table& table, const std::vector<std::string>& notes);

/// The same, and that lines, faults and qualifiers suit the rows.
void check_records(const io::Records& records);

}  // namespace remelt::fuzz
