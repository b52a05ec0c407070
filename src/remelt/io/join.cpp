#include "remelt/io/join.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/join_lists.hpp"
#include "remelt/io/join_rows.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

bool has_strength(const Records& records) {
  return std::ranges::any_of(std::array{"Rp02_MPa", "Rm_MPa"}, [&](const char* name) {
    const NumberCells* const cells = records.table.numbers(name);
    return cells != nullptr && std::ranges::any_of(cells->values, has_value);
  });
}

/// An analysis or a strength belongs to one heat, never to a load or a list of heats.
bool has_measurements(const Records& records) {
  return records.table.find("Mg") != nullptr || records.table.find("Si") != nullptr ||
         !records.qualifiers.empty() || has_strength(records);
}

/// A sheet's name, or else the file's without its extension.
std::string short_name(const std::string& source) {
  const std::size_t mark = source.rfind('#');
  return mark == std::string::npos ? std::filesystem::path(source).stem().string()
                                   : source.substr(mark + 1);
}

std::string unused_name(const Table& table, std::string name) {
  while (table.find(name) != nullptr) name += '_';
  return name;
}

/// Brings one other table's cells into the leading rows.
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
    const bool must_agree = !route.empty() || std::holds_alternative<NumberCells>(theirs.cells);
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

/// Tests are held out by heat, so 417-A and 417-B must both come to be of heat 0417.
void name_heats(Records& joined, const Column& names, std::vector<std::string> heats) {
  if (names.name == "heat") {
    bool changed = false;
    for (std::size_t row = 0; row < heats.size(); ++row) {
      if (heats[row].empty()) heats[row] = cell_text(names, row);
      changed |= heats[row] != cell_text(names, row);
    }
    if (!changed || !has_strength(joined)) return;
    joined.table.set({unused_name(joined.table, "heat_input"), names.cells});
  }
  Table table;
  table.set_text("heat", heats);
  for (const Column& column : joined.table.columns()) {
    if (column.name != "heat") table.set(column);
  }
  joined.table = std::move(table);
}

[[noreturn]] void refuse_unnamed(const Records& records) {
  throw InputError(
      fmt::format("{}, line {}: tables are joined by heat number, but this one has no column heat: "
                  "name yours with --map \"YOUR HEADER=heat\"",
                  records.source, records.header_line));
}

/// An oven's records may name only loads, and a list of recipes only tempers.
void join_by_route(Records& joined, const Records& other, const JoinOptions& options) {
  const std::vector<Keys> shared = shared_routes(joined.table, other.table);
  if (shared.empty() || has_measurements(other)) refuse_unnamed(other);
  const Keys keys = shared.front();
  joined.notes.push_back(fmt::format("{} names no heats, so it is joined by {}", other.source,
                                     cite(keys.theirs->name)));
  const auto partners = find_partners(joined, keys, other, options);
  Merger(joined, other, partners).merge(*keys.theirs);
}

Records join_to(Records joined, std::span<const Records* const> others,
                const JoinOptions& options) {
  if (heat_column(joined) == nullptr) refuse_unnamed(joined);
  const Column names = *heat_column(joined);
  std::vector<std::string> heats(joined.table.rows());
  for (const Records* other : others) {
    std::optional<Records> split;
    if (!has_measurements(*other))
      split = with_lists_split(*other, std::get<TextCells>(names.cells));
    if (split) other = &*split;
    const Column* const key = heat_column(*other);
    if (key == nullptr) continue;
    const auto partners = find_partners(joined, {&names, key}, *other, options);
    const bool gives_heats = key->name == "heat" || names.name != "heat";
    for (std::size_t row = 0; gives_heats && row < heats.size(); ++row) {
      if (partners[row] && heats[row].empty()) heats[row] = cell_text(*key, partners[row]->row);
    }
    Merger(joined, *other, partners).merge(*key);
  }
  for (const Records* const other : others) {
    if (heat_column(*other) == nullptr) join_by_route(joined, *other, options);
  }
  name_heats(joined, names, std::move(heats));
  return joined;
}

}  // namespace

Records join(Records main, std::span<const Records> others, const JoinOptions& options) {
  if (others.empty()) return main;
  std::vector<const Records*> rest;
  for (const Records& other : others) rest.push_back(&other);
  if (has_strength(main) || std::ranges::count_if(others, has_strength) != 1) {
    return join_to(std::move(main), rest, options);
  }
  const Records& tests = *std::ranges::find_if(others, has_strength);
  std::erase(rest, &tests);
  rest.insert(rest.begin(), &main);
  return join_to(tests, rest, options);
}

}  // namespace remelt::io
