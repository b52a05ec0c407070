// An input is a logger's file or a cooling curve, under any options.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "harness.hpp"
#include "remelt/io/logger.hpp"
#include "remelt/model/cooling_curve.hpp"

namespace remelt::fuzz {
namespace {

void check_log(const io::Log& log) {
  const std::vector<double>& seconds = log.seconds();
  require(std::ranges::all_of(seconds, has_value) && std::ranges::is_sorted(seconds),
          "every row has a time, and time never falls");
  for (const io::LogChannel& channel : log.channels) {
    require(log.table.numbers(channel.name) != nullptr && channel.name != "time_s",
            "a channel has its column");
    require(std::isfinite(log.minutes_at_or_above(channel, 175)), "the time at heat is finite");
  }
  check_table(log.table, log.notes);
}

void check_curve(const model::CoolingCurve& curve) {
  const double time = model::freezing_time(curve, to_kelvin(613), to_kelvin(555));
  require(std::isfinite(time) && time > 0, "a freezing time is finite and positive");
}

}  // namespace

void exercise(std::string_view bytes) {
  const io::ReadOptions options = take_options(bytes);
  const io::Grid grid = io::parse_grid(std::string(bytes), "f.csv");
  std::ignore = io::is_log(grid, options);
  attempt([&] { check_log(io::read_log(grid, "f.csv", options)); });
  check_curve(model::read_cooling_curve(io::interpret(grid, "f.csv", options), options.sheet));
}

}  // namespace remelt::fuzz
