#include "remelt/io/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "remelt/core/units.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

using Selection = std::vector<const FileColumn*>;

template <class Test>
Selection select(const FileColumns& columns, Test test) {
  Selection selected;
  for (const FileColumn& column : columns) {
    if (column.is_number() && test(*column.meaning.column)) selected.push_back(&column);
  }
  return selected;
}

bool has_any(const Records& records, const Selection& columns, std::size_t row) {
  return std::ranges::any_of(columns, [&](const FileColumn* column) {
    const NumberCells& cells = *records.table.numbers(column->name);
    return has_value(cells.values[row]) || cells.unreadable.contains(row);
  });
}

/// Whether a name has three letters in a row, as a word has and most heat numbers have not.
bool has_word(std::string_view name) {
  std::size_t letters = 0;
  for (const char c : name) {
    letters = is_lower(to_lower(c)) || !is_ascii(c) ? letters + 1 : 0;
    if (letters == 3) return true;
  }
  return false;
}

/// Judges the cells of a column that have a word, once for all that differ only in their digits.
template <class Verdict>
class Judge {
 public:
  explicit Judge(std::function<Verdict(std::string_view)> judge) : judge_(std::move(judge)) {}

  Verdict operator()(std::string_view cell) {
    if (!has_word(cell)) return {};
    pattern_ = cell;
    std::ranges::replace_if(pattern_, is_digit, '0');
    const auto [entry, is_new] = seen_.try_emplace(pattern_);
    if (is_new) entry->second = judge_(pattern_);
    return entry->second;
  }

 private:
  std::function<Verdict(std::string_view)> judge_;
  std::unordered_map<std::string, Verdict> seen_;
  std::string pattern_;
};

void mark_controls(const TextCells& cells, bool are_types, std::vector<bool>& marks) {
  Judge<bool> is_control([&](std::string_view cell) {
    return mentions(Words::control_names, cell) ||
           (are_types && is_one_of(Words::control_types, cell));
  });
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (is_control(cells[row])) marks[row] = true;
  }
}

/// Whether a column tells a "Result" from something else near its top.
bool labels_results(const TextCells& cells) {
  for (std::size_t row = 0; row < std::min<std::size_t>(cells.size(), 10); ++row) {
    if (is_one_of(Words::value_headers, cells[row])) return true;
  }
  return false;
}

/// Under any other header, such as "Operator", Max is a name.
bool may_label_limits(const FileColumn& column) {
  return column.name == "heat" || column.name == "specimen" || column.name == "lot" ||
         key_of(column.header).empty() ||
         std::ranges::any_of(std::array{Words::burn_headers, Words::type_headers,
                                        Words::sample_headers, Words::corner_headers},
                             [&](Words list) { return is_one_of(list, column.header); });
}

/// "Spec 1001" or "Spec A".
bool is_numbered_spec(std::string_view cell) {
  constexpr std::string_view word = "spec";
  if (lower_case(cell.substr(0, word.size())) != word) return false;
  const std::string_view rest = cell.substr(word.size());
  return !has_word(rest) && !key_of(rest).empty() && !is_lower(to_lower(rest.front()));
}

/// Where several are numbered so, "Spec" is short for specimen.
bool numbers_specimens(const TextCells& cells) {
  std::string_view first;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (!is_numbered_spec(cells[row])) continue;
    if (!first.empty() && cells[row] != first) return true;
    first = cells[row];
  }
  return false;
}

/// Only between two limits is "Mid" an aim, and not a place in a bar.
bool is_middle_of_limits(const TextCells& cells, const std::vector<Limit>& limits,
                         std::size_t row) {
  return row > 0 && row + 1 < limits.size() && limits[row - 1] == Limit::bound &&
         limit_label(cells[row + 1]) == Limit::bound && key_of(cells[row]).ends_with("mid");
}

/// By row, whether it states a limit. One with a cycle or a stock of its own is meant as a sample.
std::vector<bool> limit_rows(const FileColumns& columns, const Records& records) {
  const Selection conditions = select(columns, [](const KnownColumn& one) {
    return !one.is_element && !one.is_result && one.spread_of == nullptr && one.name != "wall_mm";
  });
  // A lone aim among analyses may be there to be predicted.
  bool drops_aims = !select(columns, [](const KnownColumn& one) { return one.is_result; }).empty();
  std::vector<Limit> limits(records.lines.size());
  Judge<Limit> limit_in(limit_label);
  for (const FileColumn& column : columns) {
    if (column.is_number()) continue;
    const TextCells& cells = *records.table.text(column.name);
    const bool has_results = labels_results(cells);
    if (!has_results && !may_label_limits(column)) continue;
    drops_aims |= has_results;
    const bool has_specimens = !has_results && numbers_specimens(cells);
    for (std::size_t row = 0; row < limits.size(); ++row) {
      if (has_specimens && is_numbered_spec(cells[row])) continue;
      const Limit limit =
          is_middle_of_limits(cells, limits, row) ? Limit::aim : limit_in(cells[row]);
      if (limit > limits[row] && !has_any(records, conditions, row)) limits[row] = limit;
    }
  }
  drops_aims |= std::ranges::count(limits, Limit::bound) > 0;
  std::vector<bool> marks(limits.size());
  for (std::size_t row = 0; row < marks.size(); ++row) {
    marks[row] = drops_aims && limits[row] != Limit::no;
  }
  return marks;
}

/// Gives each row the numbers of its source row, with what is wrong with them.
void copy_down(const Selection& columns, const std::vector<std::size_t>& sources,
               Records& records) {
  for (const FileColumn* column : columns) {
    NumberCells cells = *records.table.numbers(column->name);
    for (std::size_t row = 0; row < sources.size(); ++row) {
      if (sources[row] == row) continue;
      cells.values[row] = cells.values[sources[row]];
      const auto [first, last] = records.faults.equal_range(sources[row]);
      const auto fault = std::find_if(
          first, last, [&](const auto& one) { return one.second.column == column->name; });
      if (fault != last) records.faults.emplace(row, fault->second);
    }
    records.table.set({column->name, std::move(cells)});
  }
}

}  // namespace

void keep_rows(Records& records, const std::vector<std::size_t>& rows) {
  const auto renumbered = [&]<class Map>(Map& by_row) {
    Map kept;
    for (auto& [row, value] : by_row) {
      const auto at = std::ranges::lower_bound(rows, row);
      if (at != rows.end() && *at == row)
        kept.emplace_hint(kept.end(), at - rows.begin(), std::move(value));
    }
    return kept;
  };
  records.table = records.table.take(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) records.lines[i] = records.lines[rows[i]];
  records.lines.resize(rows.size());
  records.faults = renumbered(records.faults);
  for (auto& [column, cells] : records.qualifiers) cells = renumbered(cells);
  std::erase_if(records.qualifiers, [](const auto& column) { return column.second.empty(); });
}

void drop_limits(const FileColumns& columns, Records& records) {
  const std::vector<bool> is_limit = limit_rows(columns, records);
  std::vector<std::size_t> kept, lines;
  for (std::size_t row = 0; row < is_limit.size(); ++row) {
    if (is_limit[row]) lines.push_back(records.lines[row]);
  }
  if (lines.empty() || lines.size() == is_limit.size()) return;
  const TextCells* heats = records.table.text("heat");
  TextCells names;
  std::string_view named_above;
  for (std::size_t row = 0; row < is_limit.size(); ++row) {
    const std::string_view name = heats != nullptr ? (*heats)[row] : "";
    names.push_back(name.empty() ? named_above : name);
    if (!is_limit[row]) {
      kept.push_back(row);
      named_above = {};
    } else if (!name.empty()) {
      named_above = limit_label(name) == Limit::no ? name : "";
    }
  }
  if (heats != nullptr) records.table.set({"heat", std::move(names)});
  records.notes.push_back(
      fmt::format("{} left out: a limit or an aim, and no measurement", places(records, lines)));
  keep_rows(records, kept);
}

void drop_control_samples(const FileColumns& columns, Records& records) {
  // Beside a cycle or a test, "control" is the reference of an experiment.
  const auto is_content = [](const KnownColumn& one) {
    return one.is_element || one.spread_of != nullptr;
  };
  if (select(columns, is_content).empty() || !select(columns, std::not_fn(is_content)).empty())
    return;
  const TextCells* heats = records.table.text("heat");
  std::vector<bool> is_control(records.lines.size());
  for (const FileColumn& column : columns) {
    const bool is_type = is_one_of(Words::type_headers, column.header);
    const KnownColumn* named = meaning_of(column.header).column;
    if (!column.is_number() &&
        (is_type || column.name == "heat" || (named != nullptr && named->name == "heat"))) {
      mark_controls(*records.table.text(column.name), is_type, is_control);
    }
  }
  std::vector<std::size_t> kept, lines;
  std::vector<std::string> names;
  for (std::size_t row = 0; row < is_control.size(); ++row) {
    const std::string_view name = heats != nullptr ? (*heats)[row] : "";
    // Its later burns may have no name.
    if (heats != nullptr && name.empty() && row > 0 && is_control[row - 1]) is_control[row] = true;
    if (!is_control[row]) {
      kept.push_back(row);
      continue;
    }
    lines.push_back(records.lines[row]);
    if (!name.empty() && (names.empty() || names.back() != name)) names.emplace_back(name);
  }
  if (lines.empty() || kept.empty()) return;
  records.notes.push_back(fmt::format("{} left out: a control sample{}{}", places(records, lines),
                                      names.empty() ? "" : ", ", listed(names)));
  keep_rows(records, kept);
}

void fill_in_specimens(const FileColumns& columns, Records& records) {
  const TextCells* heats = records.table.text("heat");
  const Selection results = select(columns, [](const KnownColumn& one) { return one.is_result; });
  const Selection analysis = select(columns, [](const KnownColumn& one) { return one.is_element; });
  const Selection cycle =
      select(columns, [](const KnownColumn& one) { return !one.is_element && !one.is_result; });
  if (heats == nullptr || results.empty() ||
      (analysis.empty() && records.table.text("specimen") == nullptr)) {
    return;
  }
  std::vector<std::size_t> lines;
  for (std::size_t row = 1; row < heats->size(); ++row) {
    if (!(*heats)[row].empty()) {
      // Where names are repeated, an empty cell does not mean "as above".
      if ((*heats)[row] == (*heats)[row - 1]) return;
    } else if (!has_any(records, analysis, row) && has_any(records, results, row)) {
      lines.push_back(row);
    }
  }
  if (lines.empty()) return;
  std::vector<std::size_t> sources(heats->size());
  std::iota(sources.begin(), sources.end(), std::size_t{0});
  std::vector<std::size_t> cycle_sources = sources;
  for (std::size_t& row : lines) {
    sources[row] = sources[row - 1];
    if (!has_any(records, cycle, row)) cycle_sources[row] = cycle_sources[row - 1];
    row = records.lines[row];
  }
  TextCells names;
  for (const std::size_t source : sources) names.push_back((*heats)[source]);
  records.table.set({"heat", std::move(names)});
  copy_down(analysis, sources, records);
  copy_down(cycle, cycle_sources, records);
  records.notes.push_back(fmt::format("{}: no heat is named; read as a specimen of the heat above",
                                      places(records, lines)));
}

}  // namespace remelt::io
