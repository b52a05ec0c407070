#include "remelt/io/log_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace remelt::io {

std::string_view name_of(ChannelRole role) {
  constexpr std::array<std::string_view, 4> names{"unnamed", "air", "metal", "set point"};
  return names[static_cast<std::size_t>(role)];
}

std::string elapsed_text(double seconds) {
  const long whole = std::lround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

double Log::minutes_at_or_above(const LogChannel& channel, double celsius) const {
  const std::vector<double>& times = seconds();
  const std::vector<double>& readings = this->celsius(channel);
  double total = 0;
  for (std::size_t row = 0, last = 0; row < times.size(); ++row) {
    if (!has_value(readings[row])) continue;
    const auto [low, high] = std::minmax(readings[last], readings[row]);
    if (has_value(readings[last]) && high >= celsius) {
      total += (times[row] - times[last]) * (low >= celsius ? 1 : (high - celsius) / (high - low));
    }
    last = row;
  }
  return total / 60;
}

}  // namespace remelt::io
