#include "remelt/io/doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "remelt/io/burns.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/number_column.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

class Search {
 public:
  explicit Search(const Records& records) : records_(records), misaligned_(records.lines.size()) {
    for (const auto& [row, fault] : records.faults) {
      if (fault.column.empty()) misaligned_[row] = true;
    }
    for (const Column& column : records.table.columns()) {
      const Meaning meaning = meaning_of(column.name);
      if (meaning.column == nullptr || meaning.column->name != column.name) continue;
      columns_.push_back({column.name, column.name, meaning, ""});
      const NumberCells* cells = records.table.numbers(column.name);
      if (meaning.column->is_element && cells != nullptr)
        contents_.emplace_back(column.name, cells);
    }
  }

  Doubts all() && {
    find_faults();
    find_yield_above_tensile();
    // A lot may be nearly pure metal, or a master alloy.
    if (!is_yard(columns_)) {
      find_fractions();
      find_traces_without_unit();
      std::unordered_set<std::string> seen;
      for (auto& [row, message] : second_analyses()) {
        if (seen.insert(message).second) found_.emplace(row, message);
        doubts_.contradictions.emplace(row, std::move(message));
      }
    }
    for (auto& [row, message] : found_) doubts_.causes.push_back(std::move(message));
    return std::move(doubts_);
  }

  [[nodiscard]] std::map<std::size_t, std::string> second_analyses() const {
    const TextCells* heats = records_.table.text("heat");
    if (heats == nullptr || contents_.empty()) return {};
    std::vector<const TextCells*> names;
    for (const Column& column : records_.table.columns()) {
      const TextCells* cells = records_.table.text(column.name);
      if (cells != nullptr && (cells == heats || column.name == "specimen" ||
                               is_one_of(Words::sample_headers, column.name) ||
                               is_one_of(Words::type_headers, column.name))) {
        names.push_back(cells);
      }
    }
    std::unordered_map<std::string, std::size_t> firsts;
    std::vector<std::size_t> first_of(heats->size());
    std::unordered_map<std::size_t, std::string> clashes;  // by the sample's first row
    for (std::size_t row = 0; row < heats->size(); ++row) {
      first_of[row] = row;
      if (misaligned_[row] || is_blank((*heats)[row])) continue;
      const std::size_t first = firsts.try_emplace(sample_name(names, row), row).first->second;
      first_of[row] = first;
      if (first == row || clashes.contains(first)) continue;
      std::string message = clash(first, row, (*heats)[row]);
      if (!message.empty()) clashes.emplace(first, std::move(message));
    }
    std::map<std::size_t, std::string> by_row;
    for (std::size_t row = 0; row < first_of.size(); ++row) {
      if (clashes.contains(first_of[row])) by_row.emplace(row, clashes.at(first_of[row]));
    }
    return by_row;
  }

 private:
  [[nodiscard]] std::string also(std::vector<std::size_t> rows) const {
    if (rows.size() < 2) return "";
    for (std::size_t& row : rows) row = records_.lines[row];
    rows.erase(rows.begin());
    return fmt::format(" (also {})", places(records_, rows));
  }

  /// One cause that these rows show.
  template <class Problem>
  void add(const std::vector<std::size_t>& rows, std::string_view column, Problem problem) {
    for (const std::size_t row : rows) {
      std::string message = fmt::format("{}: {}", records_.locate(row, column), problem(row));
      if (row == rows.front()) found_.emplace(row, message + also(rows));
      doubts_.contradictions.emplace(row, std::move(message));
    }
  }

  /// A unit that a column lacks is one cause, however many cells show it.
  void find_faults() {
    std::map<std::string_view, std::pair<std::string_view, std::vector<std::size_t>>> unitless;
    for (const auto& [row, fault] : records_.faults) {
      if (misaligned_[row] && !fault.column.empty()) continue;  // it may be another column's cell
      if (fault.message.find(lacks_unit) == std::string::npos) {
        found_.emplace(row, fault.message);
        continue;
      }
      auto& [message, rows] = unitless[fault.column];
      if (rows.empty()) message = fault.message;
      rows.push_back(row);
    }
    for (const auto& [column, cause] : unitless) {
      found_.emplace(cause.second.front(), std::string(cause.first) + also(cause.second));
    }
  }

  /// Two strengths that both lack a unit can still be compared as they were typed.
  void find_yield_above_tensile() {
    const NumberCells* yields = records_.table.numbers("Rp02_MPa");
    const NumberCells* tensiles = records_.table.numbers("Rm_MPa");
    if (yields == nullptr || tensiles == nullptr) return;
    for (std::size_t row = 0; row < misaligned_.size(); ++row) {
      double yield = yields->values[row];
      double tensile = tensiles->values[row];
      if (yields->unreadable.contains(row) && tensiles->unreadable.contains(row)) {
        yield = parse_number(yields->unreadable.at(row)).value_or(no_value);
        tensile = parse_number(tensiles->unreadable.at(row)).value_or(no_value);
      }
      if (misaligned_[row] || !(yield > tensile)) continue;
      add({row}, "", [&](std::size_t) {
        return fmt::format(
            "the yield strength {:g} is above the tensile strength {:g}; check whether they are "
            "swapped",
            yield, tensile);
      });
    }
  }

  /// As fractions, an alloy has less Si, Mg and Fe than the purest smelter metal has in wt%; a
  /// casting alloy's 0.07 of Si is told by its Fe.
  void find_fractions() {
    const NumberCells* si = records_.table.numbers("Si");
    const NumberCells* mg = records_.table.numbers("Mg");
    const NumberCells* fe = records_.table.numbers("Fe");
    if (si == nullptr || mg == nullptr) return;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < misaligned_.size(); ++row) {
      const bool lacks_iron = fe != nullptr && fe->values[row] > 0 && fe->values[row] < 0.015;
      if (!misaligned_[row] && si->values[row] > 0 && si->values[row] < (lacks_iron ? 0.2 : 0.02) &&
          mg->values[row] < 0.02) {
        rows.push_back(row);
      }
    }
    add(rows, "", [&](std::size_t row) {
      return fmt::format(
          "Si {:g} and Mg {:g} look like fractions; give wt%, which is 100 times as much",
          si->values[row], mg->values[row]);
    });
  }

  void find_traces_without_unit() {
    constexpr double most_trace = 0.9;  // wt%; no cast or wrought alloy has so much of one
    for (const HeaderReading& header : records_.headers) {
      const NumberCells* cells = records_.table.numbers(header.column);
      if (cells == nullptr || !is_one_of(Words::traces, header.column)) continue;
      std::vector<std::size_t> rows;
      for (std::size_t row = 0; row < misaligned_.size(); ++row) {
        if (!misaligned_[row] && cells->values[row] > most_trace) rows.push_back(row);
      }
      add(rows, printable(header.header), [&](std::size_t row) {
        return fmt::format("{:g} is unusual in wt% and is probably ppm; add the unit to the header",
                           cells->values[row]);
      });
    }
  }

  /// The heat of a row, with whatever names its sample: "furnace", "ladle", a specimen.
  [[nodiscard]] static std::string sample_name(const std::vector<const TextCells*>& names,
                                               std::size_t row) {
    std::string name;
    for (const TextCells* cells : names) name.append((*cells)[row]).push_back('\0');
    return name;
  }

  [[nodiscard]] std::string clash(std::size_t first, std::size_t row, std::string_view heat) const {
    for (const auto& [element, cells] : contents_) {
      const double a = cells->values[first];
      const double b = cells->values[row];
      if (!(std::abs(a - b) > burn_tolerance((a + b) / 2))) continue;
      return fmt::format(
          "{} and {}: heat {} has two analyses ({} {:g} and {:g}); keep one, or "
          "give each sample its own name",
          records_.locate(first, ""), records_.locate(row, ""), cite(heat), element, a, b);
    }
    return "";
  }

  const Records& records_;
  std::vector<bool> misaligned_;
  FileColumns columns_;
  std::vector<std::pair<std::string_view, const NumberCells*>> contents_;
  std::multimap<std::size_t, std::string> found_;  ///< by row
  Doubts doubts_;
};

}  // namespace

Doubts find_doubts(const Records& records) { return Search(records).all(); }

std::vector<std::string> doubts(const Records& records) { return find_doubts(records).causes; }

std::map<std::size_t, std::string> second_analyses(const Records& records) {
  return Search(records).second_analyses();
}

}  // namespace remelt::io
