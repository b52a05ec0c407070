#include "remelt/jobs/read_pictures.hpp"

#include <algorithm>
#include <ranges>

#include "remelt/core/units.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_stretches = 1000;  // of one channel
constexpr std::size_t most_stretches_in_all = 20'000;

/// The rows of the lowest and the highest reading, in order of time; `begin` if there is none.
std::pair<std::size_t, std::size_t> extremes(const std::vector<double>& celsius, std::size_t begin,
                                             std::size_t end) {
  auto read = std::views::iota(begin, end) |
              std::views::filter([&](std::size_t row) { return has_value(celsius[row]); });
  if (read.empty()) return {begin, begin};
  const auto [low, high] =
      std::ranges::minmax(read, {}, [&](std::size_t row) { return celsius[row]; });
  return {std::min(low, high), std::max(low, high)};
}

}  // namespace

std::vector<Section> read_pictures(const Result& read) {
  if (std::ranges::find(read.sections, "channels", &Section::key) == read.sections.end()) return {};
  const std::vector<Column>& columns = read.rows.columns();
  const std::vector<double>& seconds = read.rows.numbers("time_s")->values;
  const std::size_t rows = seconds.size();
  const std::size_t stretches =
      std::min({rows, most_stretches, 1 + (most_stretches_in_all / columns.size())});
  TableBuilder table;
  for (const Column& channel : columns | std::views::drop(1)) {
    const std::vector<double>& celsius = std::get<NumberCells>(channel.cells).values;
    const auto add = [&](std::size_t row) {
      table.text("channel", channel.name)
          .number("time_s", seconds[row])
          .number("temperature_C", celsius[row], Digits::decimals(2));
    };
    for (std::size_t i = 0; i < stretches; ++i) {
      const auto [early, late] =
          extremes(celsius, i * rows / stretches, (i + 1) * rows / stretches);
      add(early);
      if (late != early) add(late);
    }
  }
  return {{"readings", "", table.finish()}};
}

}  // namespace remelt::jobs
