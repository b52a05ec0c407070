#include "remelt/jobs/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/doubts.hpp"
#include "remelt/io/join_rows.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/logger.hpp"
#include "remelt/io/mapping.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/jobs/read_part.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_listed = 100;

std::string_view status_of(const io::HeaderReading& header) {
  if (header.column.empty()) return "dropped";
  if (!header.known) return "passed through";
  return header.unit_assumed ? "unit assumed" : "understood";
}

Section qualifiers_section(const io::Records& records) {
  constexpr std::array<std::string_view, 4> meanings{"below", "above", "standard deviation",
                                                     "half range"};
  TableBuilder builder;
  for (const auto& [column, cells] : records.qualifiers) {
    for (const auto& [row, qualifier] : cells) {
      builder.number("row", static_cast<double>(row + 1))
          .text("column", column)
          .text("meaning", meanings.at(static_cast<std::size_t>(qualifier.kind)))
          .number("amount", qualifier.amount, Digits::significant(6));
    }
  }
  Table table = builder.finish();
  const bool is_long = table.rows() > most_listed;
  return {"qualifiers", "Bounds and spreads [wt%]", std::move(table), is_long};
}

/// A cell such as >1.2 stops a job that needs its value, but how it reads is not in doubt.
bool is_bound(const io::Records& records, std::size_t row, const io::Fault& fault) {
  const auto cells = records.qualifiers.find(fault.column);
  return cells != records.qualifiers.end() && cells->second.contains(row) &&
         cells->second.at(row).kind == io::Qualifier::Kind::above;
}

/// Each row's faults, and its contradictions. Counts the rows that fail.
std::vector<std::string> row_notes(const io::Records& records, const io::Doubts& doubts,
                                   std::size_t& failed_rows) {
  std::vector<std::string> notes(records.table.rows());
  std::vector<bool> failed(notes.size());
  for (const auto& [row, fault] : records.faults) {
    model::append_note(notes[row], fault.message);
    if (!is_bound(records, row, fault)) failed[row] = true;
  }
  for (const auto& [row, doubt] : doubts.contradictions) {
    model::append_note(notes[row], doubt);
    failed[row] = true;
  }
  failed_rows = std::ranges::count(failed, true);
  return notes;
}

void add_doubts(Result& result, const io::Records& records) {
  io::Doubts found = io::find_doubts(records);
  std::vector<std::string>& doubts = found.causes;
  if (doubts.empty()) return;
  Table ours;
  ours.set_text("notes", row_notes(records, found, result.failed_rows));
  const std::size_t count = doubts.size();
  doubts.resize(std::min(count, most_listed));
  for (std::string& doubt : doubts) doubt = fmt::format("{}, {}", records.source, doubt);
  if (count > most_listed) doubts.push_back(fmt::format("and {} more", count - most_listed));
  if (result.failed_rows == ours.rows()) {
    std::ranges::copy_if(records.notes, std::back_inserter(doubts), [](const std::string& note) {
      return note.find(io::unmatched_phrase) != std::string::npos;
    });
    throw InputError(fmt::to_string(fmt::join(doubts, "\n")));
  }
  result.notes.insert(result.notes.end(), doubts.begin(), doubts.end());
  result.rows = joined(result.rows, ours);
}

/// Only a table with an ageing cycle is surely meant for the strength commands.
void note_absent_inputs(Result& result) {
  const auto has = [&](std::string_view name) { return result.rows.find(name) != nullptr; };
  if (!has("Mg") || !has("Si") || (!has("ageing_h") && !has("ageing_C"))) return;
  std::vector<std::string_view> absent(model::input_columns.begin(), model::input_columns.end());
  std::erase_if(absent, has);
  if (absent.empty()) return;
  result.notes.push_back(fmt::format("No column gives {}: a prediction assumes typical values.",
                                     fmt::join(absent, ", ")));
}

Section channels_section(const io::Log& log) {
  constexpr double ageing_celsius = 175;  // the low end of common Al-Mg-Si cycles
  constexpr Digits tenths = Digits::decimals(1);
  TableBuilder table;
  for (const io::LogChannel& channel : log.channels) {
    const std::vector<double>& celsius = log.celsius(channel);
    double lowest = no_value;
    double highest = no_value;
    for (const double reading : celsius) {
      lowest = std::fmin(lowest, reading);
      highest = std::fmax(highest, reading);
    }
    table.text("channel", channel.name)
        .text("role", io::name_of(channel.role))
        .number("readings", static_cast<double>(std::ranges::count_if(celsius, has_value)))
        .number("fault_marks", static_cast<double>(channel.marked))
        .number("not_believed", static_cast<double>(channel.dropped))
        .number("dead_from_s", channel.dead_from)
        .number("min_C", lowest, tenths)
        .number("max_C", highest, tenths)
        .number("minutes_from_175C", log.minutes_at_or_above(channel, ageing_celsius), tenths);
  }
  return {"channels", "Channels", table.finish()};
}

/// A log's options name a channel's role and unit, as in metal_F, rather than its column.
std::string mapping_of(const io::Log& log, const io::ReadOptions& options) {
  std::vector<io::HeaderReading> channels;
  for (io::HeaderReading header : log.headers) {
    const auto channel = std::ranges::find(log.channels, header.column, &io::LogChannel::name);
    if (channel == log.channels.end()) continue;
    header.column = channel->role == io::ChannelRole::unnamed
                        ? header.unit
                        : fmt::format("{}_{}", io::name_of(channel->role), header.unit);
    std::erase(header.column, ' ');
    channels.push_back(std::move(header));
  }
  return io::to_mapping(channels, options);
}

Result describe(const io::Log& log) {
  Result result{.title = "A temperature log [C]", .notes = log.notes};
  result.facts.emplace_back("kind", "log");
  result.sections.push_back(channels_section(log));
  result.sections.push_back(columns_section(log.headers));
  result.rows.set_numbers("time_s", log.seconds());
  for (const io::LogChannel& channel : log.channels) {
    result.rows.set_numbers(channel.name, log.celsius(channel), Digits::significant(7));
  }
  return result;
}

}  // namespace

Section columns_section(const std::vector<io::HeaderReading>& headers) {
  TableBuilder table;
  for (const io::HeaderReading& header : headers) {
    table.text("header", header.header)
        .text("column", header.column)
        .text("unit", header.unit)
        .text("status", status_of(header));
  }
  return {"columns", "How each column was read", table.finish()};
}

Result read(const io::Records& records) {
  Result result{.rows = records.table, .notes = records.notes};
  result.facts.emplace_back("kind", "table");
  result.sections.push_back(columns_section(records.headers));
  if (Section bounds = qualifiers_section(records); bounds.table.rows() > 0) {
    result.sections.push_back(std::move(bounds));
  }
  note_absent_inputs(result);
  add_doubts(result, records);
  return result;
}

Reading read(const io::Grid& grid, const std::string& source, const io::ReadOptions& options) {
  if (io::is_log(grid, options) && !io::has_stacked_analyses(grid, options)) {
    const io::Log log = io::read_log(grid, source, options);
    return {describe(log), mapping_of(log, options)};
  }
  const io::Records records = io::interpret(grid, source, options);
  return {read(records), io::to_mapping(records.headers, options)};
}

Reading read(std::string bytes, const std::string& source, const io::ReadOptions& options) {
  if (is_part(bytes, source)) return {.result = read_part(bytes, source)};
  return read(io::parse_grid(std::move(bytes), source, options), source, options);
}

bool is_part(std::string_view bytes, std::string_view source) {
  if (io::lower_case(source).ends_with(".stl")) return true;
  // A binary file has 80 bytes of text, the number of its triangles, and 50 bytes for each.
  if (bytes.size() > 84) {
    std::size_t triangles = 0;
    for (std::size_t i = 84; i-- > 80;) {
      triangles = (triangles << 8) | static_cast<unsigned char>(bytes[i]);
    }
    if (bytes.size() == 84 + (50 * triangles)) return true;
  }
  const std::string top = io::lower_case(bytes.substr(0, 1000));
  return io::trim(top).starts_with("solid") && top.find("outer loop") != std::string::npos;
}

}  // namespace remelt::jobs
