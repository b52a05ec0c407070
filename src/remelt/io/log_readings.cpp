#include "remelt/io/log_readings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/io/log_header.hpp"
#include "remelt/io/log_times.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_listed = 5;

/// Remembers the last answer, since a column repeats its unit and its marks.
template <class Answer>
class Repeated {
 public:
  explicit Repeated(Answer (*ask)(std::string_view)) : ask_(ask), answer_(ask({})) {}

  Answer operator()(std::string_view text) {
    if (text != text_) answer_ = ask_(text);
    text_ = text;
    return answer_;
  }

 private:
  Answer (*ask_)(std::string_view);
  std::string text_;
  Answer answer_;
};

bool starts_as_number(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("+-., ");
  return first != std::string_view::npos &&
         (is_digit(cell[first]) || (!is_ascii(cell[first]) && scan_number(cell)));
}

}  // namespace

std::vector<std::size_t> reading_rows(const Grid& grid, const LogLayout& layout,
                                      std::vector<std::string>& notes,
                                      std::vector<std::string>& doubts) {
  std::vector<std::size_t> rows;
  std::vector<std::string> events;
  std::size_t left_out = 0;
  std::size_t named = layout.headers.size();
  while (layout.headers[named - 1].empty()) --named;
  Repeated is_mark(is_fault_mark);
  for (std::size_t row = layout.first; row < grid.rows.size(); ++row) {
    std::size_t numbers = 0;
    std::size_t marks = 0;
    std::size_t texts = 0;
    for (const ChannelColumn& channel : layout.channels) {
      const std::string_view cell = grid.at(row, channel.column);
      if (!cell.empty()) ++(starts_as_number(cell) ? numbers : (is_mark(cell) ? marks : texts));
    }
    const bool is_full = numbers + marks + texts == layout.channels.size();
    const bool has_readings =
        texts == 0 ? numbers > 0 || (marks > 0 && is_full) : numbers > 0 && is_full;
    const std::string_view time = grid.at(row, layout.clock.column);
    const std::size_t line = grid.rows[row].line;
    if (has_readings && has_time(grid, layout, row)) {
      rows.push_back(row);
      for (const std::size_t column : layout.repeated_clocks) {
        if (!doubts.empty() || grid.at(row, column).empty() || grid.at(row, column) == time)
          continue;
        doubts.push_back(fmt::format(
            "line {}: the channels have different times: export them with one clock", line));
      }
      if (starts_as_number(grid.at(row, named)) && doubts.size() < most_listed) {
        doubts.push_back(
            fmt::format("line {}: more numbers than headers: head every column, and "
                        "keep decimal commas out of a comma-separated file",
                        line));
      }
    } else if (numbers > 0 && is_full && starts_as_number(time)) {
      if (doubts.size() >= most_listed) continue;
      doubts.push_back(
          fmt::format("line {}, column {}: {} is not a time like the others: correct it", line,
                      printable(layout.headers[layout.clock.column]), cite(time)));
    } else if (++left_out <= most_listed) {
      events.push_back(fmt::format("line {} {}", line, cite(trim(row_text(grid, row)))));
    }
  }
  if (left_out > most_listed) events.push_back(fmt::format("{} more", left_out - most_listed));
  if (left_out > 0) {
    notes.push_back(fmt::format("Left out, as not readings: {}.", fmt::join(events, ", ")));
  }
  return rows;
}

Probe read_probe(const Grid& grid, std::span<const std::size_t> rows, ChannelColumn& channel) {
  Probe probe{.channel = {channel.words.name, channel.words.role},
              .celsius = std::vector<double>(rows.size(), no_value),
              .faulty = std::vector<bool>(rows.size())};
  const KnownColumn& temperature = temperature_column();
  Repeated unit_of(temperature_unit);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string_view cell = grid.at(rows[i], channel.column);
    if (cell.empty()) continue;
    double value = no_value;
    const std::string_view beside =
        channel.unit_column ? grid.at(rows[i], *channel.unit_column) : std::string_view();
    if (!beside.empty() && unit_of(beside) == nullptr) continue;  // another quantity
    if (const auto number = scan_reading(cell); number && !is_fault_number(number->value)) {
      const std::string_view own = number->unit.empty() ? beside : number->unit;
      const auto label = channel.label_units.find(grid.at(rows[i], channel.label_column));
      const Unit* const stated =
          label == channel.label_units.end() ? channel.words.unit : label->second;
      const Unit* const unit = own.empty() ? stated : unit_of(own);
      if (channel.words.unit == nullptr) channel.words.unit = unit;
      if (unit != nullptr) {
        value = temperature.convert(number->value, *unit);
      } else if (number->unit.empty()) {
        value = number->value;
      }
    }
    if (value >= coldest_reading && value <= hottest_reading) {
      probe.celsius[i] = value;
    } else {
      probe.faulty[i] = true;
      ++probe.channel.marked;
    }
  }
  return probe;
}

}  // namespace remelt::io
