#include "remelt/io/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/join_lists.hpp"
#include "remelt/io/join_merge.hpp"
#include "remelt/io/join_rows.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// An analysis or a strength belongs to one heat, never to a load or a list of heats.
bool has_measurements(const Records& records) {
  return has_strength(records) ||
         std::ranges::any_of(records.table.columns(), [](const Column& column) {
           const KnownColumn* const known = meaning_of(column.name).column;
           return known != nullptr && known->is_element && known->name == column.name;
         });
}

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
      fmt::format("{}: tables are joined by heat number, but this one has no column heat: "
                  "name yours with --map \"YOUR HEADER=heat\"",
                  records.source));
}

/// An oven's records may name only loads, and a list of recipes only tempers.
void join_by_route(Records& joined, const Records& other, const JoinOptions& options) {
  const std::vector<Keys> shared = shared_routes(joined.table, other.table);
  if (shared.empty() || has_measurements(other)) refuse_unnamed(other);
  const Keys keys = shared.front();
  joined.notes.push_back(fmt::format("{} names no heats, so it is joined by {}", other.source,
                                     cite(keys.theirs->name)));
  const auto partners = find_partners(joined, keys, other, options);
  merge(joined, other, *keys.theirs, partners);
}

Records join_to(Records joined, std::span<const Records* const> others,
                const JoinOptions& options) {
  if (heat_column(joined) == nullptr) refuse_unnamed(joined);
  Column names = *heat_column(joined);
  std::vector<std::string> heats(joined.table.rows());
  std::vector<bool> has_heat(heats.size());  // and not just the name of a specimen
  for (const Records* other : others) {
    std::optional<Records> split;
    if (!has_measurements(*other))
      split = with_lists_split(*other, std::get<TextCells>(names.cells));
    if (split) other = &*split;
    const Column* const theirs = heat_column(*other);
    if (theirs == nullptr) continue;
    // Specimen 2 is not of heat 2, if both tables know it as a specimen.
    Keys keys{&names, theirs};
    if (names.name != theirs->name)
      keys = shared_specimens(joined.table, other->table).value_or(keys);
    const auto partners = find_partners(joined, keys, *other, options);
    const bool gives_heats = theirs->name == "heat" || names.name != "heat";
    for (std::size_t row = 0; gives_heats && row < heats.size(); ++row) {
      if (!partners[row] || has_heat[row]) continue;
      heats[row] = cell_text(*theirs, partners[row]->row);
      has_heat[row] = theirs->name == "heat";
    }
    merge(joined, *other, *keys.theirs, partners);
    if (names.name != "heat") names = *heat_column(joined);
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
