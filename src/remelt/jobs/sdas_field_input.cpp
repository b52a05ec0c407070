#include "remelt/jobs/sdas_field_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "remelt/core/error.hpp"
#include "remelt/io/csv_points.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/logger.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/io/vtk_reader.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/model/freezing_field.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t max_pairs = 1'000'000;

bool is_silicon(std::string_view header) {
  const io::KnownColumn* column = io::meaning_of(header).column;
  return column != nullptr && column->name == "Si";
}

template <class Test>
bool any_in_row(const io::Grid& grid, std::size_t row, Test test) {
  for (std::size_t i = 0; i < grid.width(row); ++i) {
    if (test(grid.at(row, i))) return true;
  }
  return false;
}

/// Beside sdas_baseline_um, sdas_um is an earlier prediction and not a measurement.
io::Records table_of(const io::Grid& grid, const std::string& source, io::ReadOptions options) {
  const auto heads = [&](std::string_view name) {
    return !grid.rows.empty() && any_in_row(grid, io::find_header(grid, options).row,
                                            [&](std::string_view cell) { return cell == name; });
  };
  if (!heads("sdas_um") || !heads("sdas_baseline_um")) return io::interpret(grid, source, options);
  options.renamed.emplace_back("sdas_um", "sdas_um_input");
  io::Records records = io::interpret(grid, source, options);
  std::erase_if(records.notes, [](const std::string& note) {
    return note.find("sdas_um_input") != std::string::npos;
  });
  return records;
}

bool has_clock_stamps(const io::Grid& grid) {
  return any_in_row(grid, grid.rows.size() / 2, [](std::string_view cell) {
    const std::size_t colon = cell.find(':');
    return colon != std::string_view::npos && colon > 0 && io::is_digit(cell[colon - 1]);
  });
}

/// A log as a curve of elapsed time.
io::Records curve_of(const io::Log& log) {
  std::vector<double> hours = log.seconds();
  for (double& time : hours) time /= hour;
  io::Records curve{
      .source = log.source, .lines = std::vector<std::size_t>(hours.size(), 1), .notes = log.notes};
  curve.table.set_numbers("time_h", std::move(hours));
  for (const io::LogChannel& channel : log.channels) {
    std::vector<std::string> readings;
    for (const double celsius : log.celsius(channel)) {
      readings.push_back(has_value(celsius) ? fmt::format("{:.4f}", celsius) : "");
    }
    curve.table.set_text(channel.name + " [C]", readings);
  }
  return curve;
}

/// The melt in the field data of a result of cast.
std::optional<io::Records> stated_melt(const io::MeshField& field) {
  TableBuilder columns;
  columns.text("heat", "as cast");
  for (const Element& element : elements) {
    const double content = model::stated_number(field, element.symbol);
    if (has_value(content)) columns.number(element.symbol, content);
  }
  io::Records melt{.source = field.source, .table = columns.finish(), .lines = {1}};
  if (melt.table.find("Si") == nullptr) return {};
  melt.notes.emplace_back("The melt is the one that the field states: give others with --melts.");
  return melt;
}

Table without(const Table& table, std::string_view name) {
  Table rest;
  for (const Column& column : table.columns()) {
    if (column.name != name) rest.set(column);
  }
  return rest;
}

struct Pairs {
  std::vector<std::size_t> sections;
  std::vector<std::size_t> melts;
};

Pairs pairs_by_heat(const io::Records& sections, const io::Records& melts) {
  std::map<std::string_view, std::size_t> rows;
  const TextCells& heats = *melts.table.text("heat");
  for (std::size_t row = 0; row < heats.size(); ++row) {
    if (rows.emplace(heats[row], row).second) continue;
    throw InputError(fmt::format("{}, {}: {} comes twice: give each heat one row", melts.source,
                                 melts.locate(row, "heat"), io::cite(heats[row])));
  }
  Pairs pairs;
  const TextCells& wanted = *sections.table.text("heat");
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    const auto found = rows.find(wanted[row]);
    if (found == rows.end()) {
      throw InputError(fmt::format("{}, {}: {} is not in {}: add it there", sections.source,
                                   sections.locate(row, "heat"), io::cite(wanted[row]),
                                   melts.source));
    }
    pairs.sections.push_back(row);
    pairs.melts.push_back(found->second);
  }
  return pairs;
}

Pairs all_pairs(std::size_t sections, std::size_t melts) {
  if (melts > 1 && sections * melts > max_pairs) {
    throw InputError(fmt::format("{} sections for each of {} melts pass the limit of {} rows",
                                 sections, melts, max_pairs));
  }
  Pairs pairs;
  for (std::size_t i = 0; i < sections * melts; ++i) {
    pairs.sections.push_back(i % sections);
    pairs.melts.push_back(i / sections);
  }
  return pairs;
}

}  // namespace

std::variant<io::MeshField, io::Records> read_sdas_input(std::string bytes,
                                                         const std::string& source,
                                                         const io::ReadOptions& options,
                                                         const io::ReadOptions& for_melts) {
  if (io::is_vtk_xml(bytes, source)) return io::read_vtk(std::move(bytes), source);
  const io::Grid grid = io::parse_grid(std::move(bytes), source, options);
  const std::optional<std::size_t> header = io::points_header(grid);
  if (header && !any_in_row(grid, *header, is_silicon)) {
    io::MeshField field = read_points(grid, *header, source);
    field.notes.insert(field.notes.end(), grid.notes.begin(), grid.notes.end());
    return field;
  }
  io::Records table = table_of(grid, source, options);
  if (is_cooling_curve(table) && has_clock_stamps(grid) && io::is_log(grid, options)) {
    return curve_of(io::read_log(grid, source, options));
  }
  if (for_melts.constants.empty() || !has_elements(table)) return table;
  io::ReadOptions all = options;
  all.constants.insert(all.constants.end(), for_melts.constants.begin(), for_melts.constants.end());
  return table_of(grid, source, all);
}

io::Records read_melts(std::string bytes, const std::string& source,
                       const io::ReadOptions& options) {
  return table_of(io::parse_grid(std::move(bytes), source, options), source, options);
}

bool has_elements(const io::Records& table) {
  return std::ranges::any_of(elements, [&](const Element& element) {
    return table.table.find(element.symbol) != nullptr;
  });
}

bool is_cooling_curve(const io::Records& table) {
  const auto has = [&](std::string_view name) { return table.table.find(name) != nullptr; };
  if (has_elements(table) || has("solidification_s")) return false;
  // A logger may give the slope of its curve as a cooling rate.
  return has("time_h") || !has("cooling_rate_K_s");
}

io::Records implied_melt(const io::MeshField* field, const io::ReadOptions& options) {
  const auto stated = field == nullptr ? std::nullopt : stated_melt(*field);
  io::Records melt = stated.value_or(reference_melts());
  if (options.constants.empty()) return melt;
  io::Records given = io::parse_records("heat\ngiven\n", "--set", {.constants = options.constants});
  if (given.table.find("Si") != nullptr) return given;
  for (const Column& column : given.table.columns()) melt.table.set(column);
  melt.source = given.source;
  melt.notes = given.notes;
  melt.notes.push_back(fmt::format("--set gives no Si, so it amends the {} melt.",
                                   stated ? "field's own" : "reference"));
  return melt;
}

io::Records sections_with_melts(const io::Records& sections, const io::Records& melts,
                                bool match_heats) {
  const bool name_heats =
      sections.table.text("heat") != nullptr && melts.table.text("heat") != nullptr;
  const Pairs pairs = name_heats && match_heats
                          ? pairs_by_heat(sections, melts)
                          : all_pairs(sections.table.rows(), melts.table.rows());
  // The sections say how fast they froze, whatever the table of melts says.
  Table chemistry = without(without(melts.table, "solidification_s"), "cooling_rate_K_s");
  if (name_heats) chemistry = without(chemistry, "heat");
  io::Records both{
      .source = sections.source,
      .table = joined(chemistry.take(pairs.melts), sections.table.take(pairs.sections)),
      .header_line = sections.header_line,
      .notes = sections.notes};
  both.notes.insert(both.notes.end(), melts.notes.begin(), melts.notes.end());
  const model::MeltColumns columns(melts);
  for (std::size_t row = 0; row < pairs.melts.size(); ++row) {
    both.lines.push_back(sections.lines[pairs.sections[row]]);
    model::RowReader reader(melts, pairs.melts[row]);
    std::ignore = columns.read(reader);
    if (!reader.fault().empty()) {
      both.faults.emplace(row, io::Fault{"", fmt::format("{}, {}", melts.source, reader.fault())});
    }
    const auto [first, last] = sections.faults.equal_range(pairs.sections[row]);
    for (auto fault = first; fault != last; ++fault) both.faults.emplace(row, fault->second);
  }
  return both;
}

}  // namespace remelt::jobs
