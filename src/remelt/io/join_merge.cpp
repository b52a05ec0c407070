#include "remelt/io/join_merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "remelt/core/units.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// A sheet's name, or else the file's without its extension.
std::string short_name(const std::string& source) {
  const std::size_t mark = source.rfind('#');
  return mark == std::string::npos ? std::filesystem::path(source).stem().string()
                                   : source.substr(mark + 1);
}

class Merger {
 public:
  Merger(Records& joined, const Records& other, std::span<const std::optional<Partner>> partners)
      : joined_(joined), other_(other), partners_(partners) {}

  void merge(const Column& key) {
    std::map<std::string, std::string> names;
    for (std::size_t i = 0; i < other_.table.columns().size(); ++i) {
      const Column& theirs = other_.table.columns()[i];
      if (&theirs != &key) names[theirs.name] = merge_column(theirs, i);
    }
    carry_faults();
    for (HeaderReading header : other_.headers) {
      if (names.contains(header.column)) header.column = names[header.column];
      joined_.headers.push_back(std::move(header));
    }
    if (!taken_.empty()) {
      joined_.notes.push_back(
          fmt::format("joined from {}: {}", other_.source, fmt::join(taken_, ", ")));
    }
    for (const std::string& note : other_.notes) {
      joined_.notes.push_back(fmt::format("{}: {}", other_.source, note));
    }
  }

 private:
  /// Returns the column's name in the joined table.
  std::string merge_column(const Column& theirs, std::size_t position) {
    const std::string route = route_of(theirs);
    const std::vector<Column>& columns = joined_.table.columns();
    const auto same = std::ranges::find_if(columns, [&](const Column& column) {
      return column.cells.index() == theirs.cells.index() &&
             (route.empty() ? lower_case(column.name) == lower_case(theirs.name)
                            : route_of(column) == route);
    });
    if (same == columns.end()) {
      return fill(nullptr, theirs, position, unused_name(joined_.table, theirs.name));
    }
    // --set replaces the column of every file, unless it says which of their rows is meant.
    if (route.empty() && is_constant(joined_, same->name)) {
      joined_.notes.push_back(
          fmt::format("--set {}: replaces the column of {}", same->name, other_.source));
      return same->name;
    }
    if (route.empty() && is_constant(other_, theirs.name)) return replace(*same, theirs, position);
    const bool must_agree = !route.empty() || theirs.name == "spec" ||
                            std::holds_alternative<NumberCells>(theirs.cells);
    for (std::size_t row = 0; row < partners_.size(); ++row) {
      if (!disagree(*same, row, theirs)) continue;
      if (!must_agree) return keep_both(theirs, position);
      add_fault(row, "",
                fmt::format("{}: {}, but {}, {} has {}: correct one, or if the columns "
                            "mean different things, rename one",
                            joined_.locate(row, printable(same->name)), cite(cell_text(*same, row)),
                            other_.source, other_.locate(partners_[row]->row, ""),
                            cite(cell_text(theirs, partners_[row]->row))));
    }
    return fill(&*same, theirs, position, same->name);
  }

  [[nodiscard]] bool disagree(const Column& ours, std::size_t row, const Column& theirs) const {
    return partners_[row] && !same_cell(ours, row, theirs, partners_[row]->row) &&
           !cell_text(ours, row).empty() && !cell_text(theirs, partners_[row]->row).empty();
  }

  std::string replace(const Column& ours, const Column& theirs, std::size_t position) {
    joined_.notes.push_back(
        fmt::format("--set {}: replaces the column of {}", ours.name, joined_.source));
    std::erase_if(joined_.faults, [&](const auto& one) { return one.second.column == ours.name; });
    joined_.qualifiers.erase(ours.name);
    return fill(nullptr, theirs, position, ours.name);
  }

  /// The date of a test is not that of its analysis.
  std::string keep_both(const Column& theirs, std::size_t position) {
    const std::string name =
        unused_name(joined_.table, theirs.name + '_' + short_name(other_.source));
    joined_.notes.push_back(fmt::format("column {} differs in {}, so that one is kept as {}",
                                        cite(theirs.name), other_.source, cite(name)));
    return fill(nullptr, theirs, position, name);
  }

  /// Sets a column to our cells, if any, with theirs in the gaps.
  std::string fill(const Column* ours, const Column& theirs, std::size_t position,
                   std::string name) {
    std::vector<std::optional<std::size_t>> rows(partners_.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::optional<Partner>& partner = partners_[row];
      if (partner && (ours == nullptr || cell_text(*ours, row).empty()) &&
          std::ranges::find(partner->unsettled, position) == partner->unsettled.end()) {
        rows[row] = partner->row;
      }
    }
    if (ours == nullptr || std::ranges::any_of(rows, [&](std::optional<std::size_t> row) {
          return row && !cell_text(theirs, *row).empty();
        })) {
      taken_.push_back(printable(name) + (ours == nullptr ? "" : " (where empty)"));
      std::visit([&](const auto& cells) { joined_.table.set({name, filled(ours, cells, rows)}); },
                 theirs.cells);
      carry_qualifiers(name, rows);
    }
    return name;
  }

  using Rows = std::span<const std::optional<std::size_t>>;

  static TextCells filled(const Column* ours, const TextCells& theirs, Rows rows) {
    TextCells cells;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row]) {
        cells.push_back(theirs[*rows[row]]);
      } else {
        cells.push_back(ours == nullptr ? "" : std::get<TextCells>(ours->cells)[row]);
      }
    }
    return cells;
  }

  static NumberCells filled(const Column* ours, const NumberCells& theirs, Rows rows) {
    NumberCells cells = ours == nullptr
                            ? NumberCells{std::vector(rows.size(), no_value), theirs.digits}
                            : std::get<NumberCells>(ours->cells);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!rows[row]) continue;
      cells.values[row] = theirs.values[*rows[row]];
      if (const auto cell = theirs.unreadable.find(*rows[row]); cell != theirs.unreadable.end()) {
        cells.unreadable[row] = cell->second;
      }
    }
    return cells;
  }

  void carry_qualifiers(const std::string& column, Rows rows) {
    const auto theirs = other_.qualifiers.find(column);
    if (theirs == other_.qualifiers.end()) return;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row] && theirs->second.contains(*rows[row])) {
        joined_.qualifiers[column][row] = theirs->second.at(*rows[row]);
      }
    }
  }

  void carry_faults() {
    for (std::size_t row = 0; row < partners_.size(); ++row) {
      if (!partners_[row]) continue;
      for (auto [fault, end] = other_.faults.equal_range(partners_[row]->row); fault != end;
           ++fault) {
        if (is_constant(joined_, fault->second.column)) continue;
        add_fault(row, fault->second.column,
                  fmt::format("{}: its row in {}, {}", joined_.locate(row, ""), other_.source,
                              fault->second.message));
      }
    }
  }

  void add_fault(std::size_t row, std::string column, std::string message) {
    joined_.faults.emplace(row, Fault{std::move(column), std::move(message)});
  }

  Records& joined_;
  const Records& other_;
  std::span<const std::optional<Partner>> partners_;
  std::vector<std::string> taken_;
};

}  // namespace

std::string unused_name(const Table& table, std::string name) {
  while (table.find(name) != nullptr) name += '_';
  return name;
}

void merge(Records& joined, const Records& other, const Column& key,
           std::span<const std::optional<Partner>> partners) {
  Merger(joined, other, partners).merge(key);
}

}  // namespace remelt::io
