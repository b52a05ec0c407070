#include "remelt/io/burns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "remelt/io/number_text.hpp"
#include "remelt/io/samples.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// The rows from first up to end.
struct Sample {
  std::size_t first;
  std::size_t end;
};

/// "As (ppm)": an element that we do not know.
bool looks_like_symbol(std::string_view header) {
  const auto is_letter = [](char c) { return is_lower(to_lower(c)); };
  const auto first = std::ranges::find_if(header, is_letter);
  return first != header.end() && is_upper(*first) &&
         std::find_if_not(first, header.end(), is_letter) - first <= 2;
}

/// 2 of "2", "#2" or "Burn 2".
double count_in(std::string_view cell) {
  if (const auto number = scan_short_number(cell)) return number->value;
  const std::size_t start = std::min(cell.find_first_of("0123456789"), cell.size());
  const auto number = scan_number(cell.substr(start));
  return number ? number->value : no_value;
}

/// Tells which rows are burns of one sample.
class Grouping {
 public:
  Grouping(const FileColumns& columns, const std::vector<std::size_t>& closed,
           const Records& records)
      : records_(records),
        heats_(*records.table.text("heat")),
        closed_(closed),
        has_summaries_(!closed.empty()) {
    for (const FileColumn& column : columns) {
      if (column.is_number()) {
        if (column.meaning.column->spread_of != nullptr) continue;
        (column.is_element() ? contents_ : conditions_)
            .push_back(records.table.numbers(column.name));
        has_results_ |= column.meaning.column->is_result;
      } else if (is_one_of(Words::burn_headers, column.header)) {
        counts_.push_back(records.table.text(column.name));
      } else if (column.name != "heat" && !is_moment(column.header)) {
        (looks_like_symbol(column.header) ? readings_ : texts_)
            .push_back(records.table.text(column.name));
      }
    }
  }

  std::vector<Sample> samples;     ///< those of several burns
  std::vector<std::size_t> apart;  ///< rows that would be burns, did their contents agree

  void group() {
    if (contents_.empty()) return;
    std::size_t first = 0;
    for (std::size_t row = 1; row <= heats_.size(); ++row) {
      if (row < heats_.size() && continues(first, row)) continue;
      if (row - first > 1) samples.push_back({first, row});
      first = row;
    }
  }

 private:
  /// "Date/Time", but not "Homogenising time".
  static bool is_moment(std::string_view header) {
    return is_one_of(Words::moment_headers, header) || mentions(Words::date_words, header);
  }

  bool continues(std::size_t first, std::size_t row) {
    const bool unnamed = heats_[row].empty();
    if ((!unnamed && heats_[row] != heats_[first]) ||
        std::ranges::binary_search(closed_, records_.lines[row - 1]))
      return false;
    if (!std::ranges::all_of(conditions_, [&](const NumberCells* cells) {
          return same_condition(*cells, first, row, unnamed);
        })) {
      return false;
    }
    bool counted = false;
    for (const TextCells* counts : counts_) {
      const double step = count_in((*counts)[row]) - count_in((*counts)[row - 1]);
      if (step < 0) return false;
      counted |= step > 0;
    }
    if (heats_[first].empty() && !(has_summaries_ && counted)) return false;
    if (unnamed && !counted && !has_summaries_) return false;
    if (is_misaligned(first) || is_misaligned(row)) return false;
    const auto agrees = [&](const TextCells* cells, bool is_reading) {
      const std::string_view cell = (*cells)[row];
      if (cell == (*cells)[first] || (cell.empty() && (unnamed || counted))) return true;
      const auto typed = scan_expression(cell);
      return typed && typed->first.unit.empty() &&
             (is_reading || (counted && typed->first.decimal_mark != 0));
    };
    return std::ranges::all_of(texts_, [&](auto* cells) { return agrees(cells, false); }) &&
           std::ranges::all_of(readings_, [&](auto* cells) { return agrees(cells, true); }) &&
           contents_agree(first, row, counted);
  }

  static bool same_condition(const NumberCells& cells, std::size_t first, std::size_t row,
                             bool unnamed) {
    if (has_value(cells.values[row])) return cells.values[row] == cells.values[first];
    if (cells.unreadable.contains(row)) return false;
    return unnamed || (!has_value(cells.values[first]) && !cells.unreadable.contains(first));
  }

  bool contents_agree(std::size_t first, std::size_t row, bool counted) {
    bool differ = false;
    bool agree = true;
    for (const NumberCells* cells : contents_) {
      const double a = cells->values[first];
      const double b = cells->values[row];
      differ |= std::abs(a - b) > 0;
      // Burns that the file counts are given twice the room.
      if (std::abs(a - b) > (counted ? 2 : 1) * burn_tolerance((a + b) / 2)) agree = false;
    }
    if (!agree) apart.push_back(row);
    // Rows that agree in every digit repeat one analysis, as the specimens of a heat do.
    return agree && (differ || (counted && !has_results_));
  }

  [[nodiscard]] bool is_misaligned(std::size_t row) const {
    const auto [first, last] = records_.faults.equal_range(row);
    return std::any_of(first, last, [](const auto& fault) { return fault.second.column.empty(); });
  }

  const Records& records_;
  const TextCells& heats_;
  const std::vector<std::size_t>& closed_;
  bool has_summaries_;
  bool has_results_ = false;
  std::vector<const NumberCells*> contents_, conditions_;
  std::vector<const TextCells*> counts_, readings_, texts_;
};

/// Puts each sample's mean in its first row. One unreadable burn leaves it without a value.
void average(const std::string& element, const std::vector<Sample>& samples, Records& records) {
  NumberCells cells = *records.table.numbers(element);
  std::map<std::size_t, Qualifier>& qualifiers = records.qualifiers[element];
  for (const auto [first, end] : samples) {
    double sum = 0;
    double count = 0;
    for (std::size_t row = first; row < end; ++row) {
      sum += value_or(cells.values[row], 0);
      count += has_value(cells.values[row]) ? 1 : 0;
    }
    double& mean = cells.values[first];
    mean = count > 0 ? without_rounding_error(sum / count) : no_value;
    const auto from = qualifiers.lower_bound(first);
    const auto to = qualifiers.lower_bound(end);
    const auto is = [](Qualifier::Kind kind) {
      return [kind](const auto& one) { return one.second.kind == kind; };
    };
    const auto bad = cells.unreadable.lower_bound(first);
    if (bad != cells.unreadable.end() && bad->first < end) {
      mean = no_value;
      cells.unreadable.emplace(first, bad->second);
      const auto above = std::find_if(from, to, is(Qualifier::Kind::above));
      if (above != to) {
        qualifiers[first] = above->second;
        continue;
      }
    }
    if (has_value(mean) &&
        static_cast<double>(std::count_if(from, to, is(Qualifier::Kind::below))) == count) {
      qualifiers[first] = {Qualifier::Kind::below, 2 * mean};
    } else {
      qualifiers.erase(first);
    }
  }
  records.table.set({element, std::move(cells)});
}

/// Lists in each sample's first row what its burns say differently, such as their times.
void list_texts(const std::string& column, const std::vector<Sample>& samples, Records& records) {
  const TextCells& cells = *records.table.text(column);
  TextCells listed;
  std::string all;
  auto sample = samples.begin();
  for (std::size_t row = 0; row < cells.size(); ++row) {
    all = cells[row];
    if (sample != samples.end() && sample->first == row) {
      for (std::size_t burn = row + 1; burn < sample->end; ++burn) {
        if (cells[burn].empty() || cells[burn] == cells[row]) continue;
        all.append(all.empty() ? "" : " | ").append(cells[burn]);
      }
      ++sample;
    }
    listed.push_back(all);
  }
  records.table.set({column, std::move(listed)});
}

}  // namespace

void average_burns(const FileColumns& columns, const std::vector<std::size_t>& closed,
                   Records& records) {
  if (records.table.text("heat") == nullptr) return;
  Grouping grouping(columns, closed, records);
  grouping.group();
  if (!grouping.apart.empty()) {
    for (std::size_t& row : grouping.apart) row = records.lines[row];
    records.notes.push_back(
        fmt::format("{}: not averaged with the analysis before, as they differ more than burns do",
                    places(records, grouping.apart)));
  }
  const std::vector<Sample>& samples = grouping.samples;
  if (samples.empty()) return;
  for (const FileColumn& column : columns) {
    if (column.is_element()) average(column.name, samples, records);
    if (!column.is_number()) list_texts(column.name, samples, records);
  }
  std::vector<std::size_t> kept, lines;
  std::size_t next = 0;
  for (const auto [first, end] : samples) {
    while (next <= first) kept.push_back(next++);
    next = end;
    for (std::size_t row = first; row < end; ++row) lines.push_back(records.lines[row]);
    for (auto fault = records.faults.upper_bound(first);
         fault != records.faults.end() && fault->first < end; ++fault) {
      records.faults.emplace(first, fault->second);
    }
  }
  while (next < records.lines.size()) kept.push_back(next++);
  records.notes.push_back(fmt::format(
      "{}: {} burns averaged into {} sample{}; --every-row keeps them", places(records, lines),
      lines.size(), samples.size(), samples.size() > 1 ? "s" : ""));
  keep_rows(records, kept);
}

}  // namespace remelt::io
