#include "remelt/jobs/heats_input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/doubts.hpp"
#include "remelt/model/test_groups.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_listed = 20;

std::string in_source(const std::string& source, const std::string& fault) {
  return fault.starts_with("--") ? fault : fmt::format("{}, {}", source, fault);
}

/// If no row is left, stops with every doubt about the file, so that one round of edits mends it.
void refuse_with_doubts(const io::Records& records, std::span<const std::string> faults,
                        std::size_t rows) {
  if (faults.size() < rows) return;
  std::vector<std::string> causes = io::doubts(records);
  if (causes.empty()) return;
  if (causes.size() > most_listed) {
    causes[most_listed] = fmt::format("and {} more", causes.size() - most_listed);
    causes.resize(most_listed + 1);
  }
  for (const std::string& fault : faults.first(std::min(faults.size(), most_listed))) {
    const auto is_part = [&](const auto& one) {
      return fault.find(one.second.message) != std::string::npos;
    };
    if (std::ranges::none_of(records.faults, is_part) && std::ranges::count(causes, fault) == 0) {
      causes.push_back(fault);
    }
  }
  for (std::string& cause : causes) cause = in_source(records.source, cause);
  throw InputError(fmt::to_string(fmt::join(causes, "\n")));
}

}  // namespace

Result start_result(const HeatsInput& input) {
  Result result{.notes = input.heats.notes};
  if (input.histories) {
    for (const std::string& note : input.histories->notes) {
      result.notes.push_back(fmt::format("{}: {}", input.histories->source, note));
    }
    if (input.heats.table.find("ageing_h") != nullptr ||
        input.heats.table.find("ageing_C") != nullptr) {
      result.notes.push_back(fmt::format(
          "A history in {} replaces the ramp_h and ageing columns in every row of its heat.",
          input.histories->source));
    }
  }
  return result;
}

learn::Method use_model(Result& result, const model::StrengthModel& model,
                        std::optional<learn::Method> method) {
  const learn::Method chosen = method.value_or(model.default_method);
  if (chosen != learn::Method::physics && !model.trained()) {
    throw InputError(fmt::format(
        "the method {} needs a model: make one with `remelt train` and give it with --model",
        name_of(chosen)));
  }
  result.facts.emplace_back("model", model.name);
  if (!model.notice.empty()) result.notes.push_back(model.notice);
  for (std::size_t strength = 0; strength < model.learned.size(); ++strength) {
    if (chosen != learn::Method::physics && !model.learned[strength]) {
      result.notes.push_back(
          fmt::format("The model's tests had no {}, so that is from the physics.",
                      model::strength_names[strength]));
    }
  }
  return chosen;
}

void note_unmatched(Result& result, const model::StrengthModel& model,
                    std::span<const model::HeatRow> rows) {
  std::vector<std::string_view> columns;
  for (std::size_t i = 0; i < model::input_columns.size(); ++i) {
    const auto input = static_cast<model::Input>(i);
    const auto gives_it = [&](const model::HeatRow& row) {
      return row.fault.empty() && !row.described.assumed.has(input);
    };
    if (model.coverage.lacked(input) && std::ranges::any_of(rows, gives_it)) {
      columns.push_back(model::input_columns[i]);
    }
  }
  if (columns.empty()) return;
  result.notes.push_back(fmt::format(
      "The model's tests lacked {}, so it cannot tell how these heats differ from them, and the "
      "interval is wider. Train again with the tests' values, as columns or with --set.",
      fmt::join(columns, ", ")));
}

void note_faults(Result& result, const std::string& source, std::span<const std::string> faults,
                 std::size_t rows) {
  std::vector<std::string> listed;
  std::size_t unlisted = 0;
  for (const std::string& fault : faults) {
    std::string line = in_source(source, fault);
    if (listed.size() == most_listed) {
      ++unlisted;
    } else if (std::ranges::count(listed, line) == 0) {
      listed.push_back(std::move(line));
    }
  }
  result.failed_rows += faults.size();
  if (unlisted > 0) listed.push_back(fmt::format("{} more rows failed.", unlisted));
  if (result.failed_rows == rows) throw InputError(fmt::to_string(fmt::join(listed, "\n")));
  result.notes.insert(result.notes.end(), listed.begin(), listed.end());
}

void note_assumptions(Result& result, std::span<const model::Assumed> rows) {
  std::vector<std::string> absent;
  for (std::size_t input = 0; input < model::input_columns.size(); ++input) {
    const std::size_t count = std::ranges::count_if(
        rows, [&](model::Assumed row) { return row.has(static_cast<model::Input>(input)); });
    if (count == 0) continue;
    absent.emplace_back(model::input_columns[input]);
    if (count < rows.size()) absent.back() += fmt::format(" ({} of {} rows)", count, rows.size());
  }
  if (absent.empty()) return;
  result.facts.emplace_back("assumed", fmt::to_string(fmt::join(absent, ", ")));
  result.notes.push_back(
      fmt::format("Typical values are assumed for: {}.", fmt::join(absent, ", ")));
}

std::vector<model::TensileTest> read_and_note(Result& result, const HeatsInput& input,
                                              const std::string& group_column) {
  const model::HeatTable table(input.heats, input.histories);
  model::TensileTests found = read_tests(table, group_column);
  if (found.unmeasured == table.size()) {
    throw InputError(fmt::format("{} has no value in Rp02_MPa or Rm_MPa", input.heats.source));
  }
  std::vector<model::Assumed> assumed(found.tests.size());
  std::ranges::transform(found.tests, assumed.begin(),
                         [](const model::TensileTest& test) { return test.described.assumed; });
  note_assumptions(result, assumed);
  refuse_with_doubts(input.heats, found.faults, table.size() - found.unmeasured);
  note_faults(result, input.heats.source, found.faults, table.size() - found.unmeasured);
  if (found.joined > 0) result.notes.push_back(model::joined_note(found.joined));
  if (found.unmeasured > 0) {
    result.notes.push_back(fmt::format("{} rows have no measured strength.", found.unmeasured));
  }
  return std::move(found.tests);
}

std::vector<model::HeatRow> solve_rows(
    Result& result, const model::HeatTable& table,
    const std::function<void(std::size_t row, const model::DescribedHeat&)>& solve,
    const Control& control) {
  std::vector<model::HeatRow> rows(table.size());
  const auto clashes = io::second_analyses(table.records());
  parallel_for(
      rows.size(),
      [&](std::size_t i) {
        model::HeatRow row = table.read(i);
        if (clashes.contains(i)) model::append_note(row.fault, clashes.at(i));
        try {
          if (row.fault.empty()) solve(i, row.described);
        } catch (const SolveError& error) {
          row.fault = fmt::format("{}: {}: check the temperatures and times",
                                  table.records().locate(i, ""), error.what());
        }
        row.described.heat.history = ThermalHistory();  // A logged one is large.
        rows[i] = row.fault.empty() ? std::move(row) : model::HeatRow{.fault = row.fault};
      },
      control, "Solving heats");
  std::vector<std::string> faults;
  std::vector<model::Assumed> assumed;
  for (const model::HeatRow& row : rows) {
    if (row.fault.empty()) {
      assumed.push_back(row.described.assumed);
    } else {
      faults.push_back(row.fault);
    }
  }
  note_assumptions(result, assumed);
  refuse_with_doubts(table.records(), faults, rows.size());
  note_faults(result, table.records().source, faults, rows.size());
  return rows;
}

Table joined(const Table& theirs, const Table& ours) {
  Table both;
  for (Column column : theirs.columns()) {
    if (ours.find(column.name) != nullptr) {
      do {
        column.name += "_input";
      } while (theirs.find(column.name) != nullptr);
    }
    both.set(std::move(column));
  }
  for (const Column& column : ours.columns()) both.set(column);
  return both;
}

}  // namespace remelt::jobs
