#include "remelt/io/file_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/io/spectral_lines.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// Gives the columns that the options name their new names. Returns which those are.
std::vector<bool> rename(FileColumns& columns, const ReadOptions& options, Records& records) {
  std::vector<bool> renamed(columns.size());
  for (const auto& [theirs, ours] : options.renamed) {
    // Of two equal headers, the first --map takes the first and another the second.
    std::size_t i = 0;
    while (i < columns.size() && (renamed[i] || !same_header(columns[i].header, theirs))) ++i;
    if (i == columns.size()) {
      std::vector<std::string> headers;
      for (const FileColumn& column : columns) headers.push_back(column.header);
      throw InputError(fmt::format("{}: --map names the header {}, but the headers are {}",
                                   header_place(records), cite(theirs), listed(headers)));
    }
    renamed[i] = true;
    columns[i].name = trim(ours);
    if (!is_known_header(ours) && columns[i].name != columns[i].header) {
      records.notes.push_back(fmt::format("--map: {} is not a known column, so {} is only renamed",
                                          cite(ours), cite(theirs)));
    }
  }
  return renamed;
}

/// What may be a header's unit: "Soak (min)", "Soak min", "Temp_F", "Oven °F". A letter after a
/// space, as in "Oven F", may be a name.
std::string_view last_part(std::string_view header) {
  std::size_t at = header.find_last_of("([");
  if (at == std::string_view::npos) at = header.find_last_of(" _,");
  if (at == std::string_view::npos || (header[at] == ' ' && at + 2 == header.size())) return {};
  return header.substr(at);
}

void take_group_unit(const Heading& heading, Meaning& meaning) {
  if (meaning.column != nullptr && meaning.unit == nullptr && !meaning.bad_unit) {
    meaning.unit = meaning.column->find_unit(heading.group_unit);
  }
}

/// A name from --map keeps the unit of the header, which must agree with its own.
Meaning mapped_meaning(std::string_view name, const Heading& heading) {
  Meaning meaning = meaning_of(name, heading.unit);
  meaning.rank = 0;
  if (meaning.column == nullptr || !meaning.column->is_number() || meaning.bad_unit) return meaning;
  const std::string_view unit = last_part(heading.text);
  const Unit* theirs = unit.empty() ? nullptr : meaning.column->find_unit(unit);
  if (theirs == nullptr) {
    // A force is no strength, and at% is no wt%, whatever the column is called.
    meaning.bad_unit = unit.find_first_of("([") == 0 && is_one_of(Words::refused_units, unit) &&
                       (meaning.column->is_result || meaning.column->is_element);
    return meaning;
  }
  meaning.bad_unit = meaning.unit != nullptr && meaning.column->convert(1, *theirs) !=
                                                    meaning.column->convert(1, *meaning.unit);
  meaning.unit = theirs;
  return meaning;
}

/// A lone TI1 is more likely a temperature indicator, so lines count only among several elements.
void name_spectral_lines(const std::vector<Heading>& headings, const std::vector<bool>& renamed,
                         FileColumns& columns) {
  FileColumns named = columns;
  std::set<const KnownColumn*> elements;
  for (std::size_t i = 0; i < named.size(); ++i) {
    Meaning& meaning = named[i].meaning;
    if (!renamed[i] && (meaning.column == nullptr || meaning.bad_unit)) {
      const Meaning line = meaning_of_line(headings[i].text, headings[i].unit);
      if (line.column != nullptr) meaning = line;
      take_group_unit(headings[i], meaning);
    }
    if (named[i].is_element()) elements.insert(meaning.column);
  }
  if (elements.size() > 1) columns = std::move(named);
}

bool is_fallback(const Meaning& meaning) { return meaning.rank > 1; }

/// Leaves each known column to one header, and tells where that takes a choice that is not ours.
void settle_rivals(FileColumns& columns, std::vector<std::string>& problems) {
  std::map<const KnownColumn*, std::size_t> best;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Meaning& meaning = columns[i].meaning;
    if (meaning.column == nullptr) continue;
    std::size_t& holder = best.try_emplace(meaning.column, i).first->second;
    if (meaning.rank < columns[holder].meaning.rank) holder = i;
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    FileColumn& loser = columns[i];
    if (loser.meaning.column == nullptr || best[loser.meaning.column] == i) continue;
    const std::size_t holder = best[loser.meaning.column];
    const bool is_tie = loser.meaning.rank == columns[holder].meaning.rank;
    if (is_tie || (loser.is_number() && !is_fallback(loser.meaning))) {
      const auto [left, right] = std::minmax(holder, i);
      problems.push_back(fmt::format(
          "columns {} ({}) and {} ({}) both give {}; remove one, or set it aside with --map "
          "\"{}=other\"",
          left + 1, cite(columns[left].header), right + 1, cite(columns[right].header),
          loser.meaning.column->name, printable(columns[right].header)));
    }
    loser.meaning = {};
  }
}

/// In a record of temperature against time, "Sample" counts the readings and "Probe" is a sensor.
void drop_fallbacks_of_history(FileColumns& columns) {
  const auto is_temperature = [](const FileColumn& column) {
    return column.is_number() && column.meaning.column->name == "T_C";
  };
  if (std::ranges::none_of(columns, is_temperature) ||
      std::ranges::any_of(columns, &FileColumn::is_element)) {
    return;
  }
  for (FileColumn& column : columns) {
    if (!column.is_number() && is_fallback(column.meaning)) column.meaning = {};
  }
}

/// Mg_sd without a unit is in the unit of Mg.
void share_units_with_spreads(FileColumns& columns) {
  for (FileColumn& spread : columns) {
    if (!spread.is_number() || spread.meaning.unit != nullptr) continue;
    const KnownColumn* element = spread.meaning.column->spread_of;
    for (std::size_t i = 0; element != nullptr && i < columns.size(); ++i) {
      if (columns[i].meaning.column == element) spread.meaning.unit = columns[i].meaning.unit;
    }
  }
}

/// A known column keeps its name whatever stands before it.
void name_uniquely(FileColumns& columns) {
  std::set<std::string> taken;
  std::set<std::string> seen;
  for (FileColumn& column : columns) {
    if (column.meaning.column != nullptr) seen.insert(column.name = column.meaning.column->name);
    taken.insert(column.name);
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::string& name = columns[i].name;
    if (columns[i].meaning.column != nullptr || (!name.empty() && seen.insert(name).second))
      continue;
    name += fmt::format("{}column_{}", name.empty() ? "" : "_", i + 1);
    while (!taken.insert(name).second) name += '_';
  }
}

}  // namespace

bool is_constant(const Records& records, std::string_view column) {
  return std::ranges::any_of(records.headers, [&](const HeaderReading& one) {
    return one.known && one.header.empty() && one.column == column;
  });
}

std::string header_place(const Records& records) {
  return fmt::format("{}, {} {}", records.source, records.samples_in_columns ? "column" : "line",
                     records.header_line);
}

std::string places(const Records& records, std::span<const std::size_t> lines) {
  const std::size_t shown = std::min<std::size_t>(lines.size(), 10);
  return fmt::format("{}{} {}{}", records.samples_in_columns ? "column" : "line",
                     shown > 1 ? "s" : "", fmt::join(lines.first(shown), ", "),
                     lines.size() > shown ? fmt::format(" and {} more", lines.size() - shown) : "");
}

std::string listed(std::vector<std::string> names) {
  constexpr std::size_t most = 40;
  const bool has_more = names.size() > most;
  if (has_more) names.resize(most);
  for (std::string& name : names) name = cite(name);
  return fmt::format("{}{}", fmt::join(names, ", "), has_more ? ", ..." : "");
}

bool is_yard(const FileColumns& columns) {
  bool marked = false;
  bool has_lot = false;
  bool has_heat = false;
  bool has_sample = false;
  for (const FileColumn& column : columns) {
    const KnownColumn* known = column.meaning.column;
    if (known == nullptr) continue;
    if (known->is_result || known->name.starts_with("ageing")) return false;
    marked |= known->marks_yard;
    has_lot |= known->name == "lot";
    if (known->name != "heat") continue;
    has_heat |= !is_fallback(column.meaning);
    has_sample |= meaning_in_yard(column.header).column == nullptr;
  }
  return marked ? has_lot || !has_heat : has_lot && !has_sample;
}

FileColumns name_columns(const std::vector<Heading>& headings, const ReadOptions& options,
                         Records& records) {
  FileColumns columns;
  for (const Heading& heading : headings)
    columns.push_back({heading.text, heading.text, {}, heading.unit});
  const std::vector<bool> renamed = rename(columns, options, records);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Meaning& meaning = columns[i].meaning;
    meaning = renamed[i] ? mapped_meaning(columns[i].name, headings[i])
                         : meaning_of(headings[i].text, headings[i].unit);
    take_group_unit(headings[i], meaning);
  }
  name_spectral_lines(headings, renamed, columns);
  const bool of_lots = is_yard(columns);
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Meaning& meaning = columns[i].meaning;
    const Heading& heading = headings[i];
    if (of_lots && !renamed[i] && (meaning.column == nullptr || is_fallback(meaning))) {
      const Meaning in_yard = meaning_in_yard(heading.text, heading.unit);
      if (in_yard.column != nullptr) meaning = in_yard;
    }
    if (!meaning.bad_unit) continue;
    // "Price (EUR)" beside heats is a remark, and needs no unit that we know.
    if (of_lots || renamed[i] || !(is_fallback(meaning) || meaning.column->marks_yard)) {
      problems.push_back(fmt::format(
          "column {}{}: the unit is unknown, or two units differ; {} takes one of the units {}. "
          "Correct the header, or name the column with --map \"{}=COLUMN\"{}",
          cite(heading.text), heading.unit.empty() ? "" : " in " + cite(heading.unit),
          meaning.column->name, meaning.column->unit_names(), printable(heading.text),
          std::ranges::all_of(heading.text + heading.unit, is_ascii)
              ? ""
              : ". If a sign is garbled, save the file as UTF-8"));
    }
    meaning = {};
  }
  drop_fallbacks_of_history(columns);
  settle_rivals(columns, problems);
  if (!problems.empty()) {
    constexpr std::size_t most = 20;
    problems.resize(std::min(problems.size(), most));
    for (std::string& problem : problems) problem.insert(0, header_place(records) + ", ");
    throw InputError(fmt::format("{}", fmt::join(problems, "\n")));
  }
  share_units_with_spreads(columns);
  name_uniquely(columns);
  return columns;
}

}  // namespace remelt::io
