#include "remelt/model/cooling_curve.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/log_data.hpp"
#include "remelt/io/number_column.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/model/section_time.hpp"

namespace remelt::model {
namespace {

using Point = PiecewiseLinear::Point;
using io::coldest_reading;
using io::hottest_reading;

constexpr double hottest_without_unit = 850;  ///< above it, more likely in K or F
constexpr double hottest_melt = 900;          ///< above it, the stated unit is wrong [C]
constexpr double deepest_undercooling = 30;   ///< a rise from further down is no recalescence [K]
constexpr double jump = 30;  ///< a larger step between readings may be a loose contact [K]
constexpr double coolest_of_interest = to_kelvin(400);
/// The Al-Si eutectic freezes at 577 C, and by judgement up to 12 K lower if modified or chilled.
constexpr double coldest_arrest = to_kelvin(565);

/// A column as a quantity, in the unit of time_h or T_C.
struct Channel {
  std::string header;
  std::string name;  ///< without its unit
  bool has_unit = true;
  io::NumberColumn::Outcome read;
};

/// Reads a column that the vocabulary does not know, such as "T1 [C]", as the quantity of `like`.
/// Nothing if it is in another unit or mostly not numbers.
std::optional<Channel> read_as(const Column& column, std::string_view like) {
  const std::string& header = column.name;
  if (const auto* numbers = std::get_if<NumberCells>(&column.cells)) {
    if (header != like) return {};
    return Channel{header, header.substr(0, header.find('_')), true, {*numbers}};
  }
  io::Meaning meaning = io::meaning_of(like);
  const std::size_t bracket = header.find_last_of("([");
  const std::size_t split = bracket != std::string::npos ? bracket : header.find_last_of("_ /");
  meaning.unit =
      split == std::string::npos ? nullptr : meaning.column->find_unit(header.substr(split));
  if (meaning.unit == nullptr && bracket != std::string::npos) return {};
  const auto& cells = std::get<TextCells>(column.cells);
  io::NumberColumn numbers(meaning, cells.size());
  for (std::size_t row = 0; row < cells.size(); ++row) numbers.add(io::trim(cells[row]));
  const bool has_unit = meaning.unit != nullptr;
  // With three decimals throughout, as in 613.125, the mark is a decimal one.
  bool comma = false;
  for (std::size_t row = 0; row < cells.size() && !comma; ++row) {
    comma = cells[row].find(',') != std::string_view::npos;
  }
  Channel channel{header, has_unit ? header.substr(0, split) : header, has_unit,
                  numbers.finish({.point = !comma, .comma = comma})};
  const auto readings = std::ranges::count_if(channel.read.cells.values, has_value);
  if (std::cmp_less_equal(readings, channel.read.problems.size())) return {};
  return channel;
}

std::vector<Channel> channels_of(const io::Records& records, std::string_view like) {
  std::vector<Channel> channels;
  for (const Column& column : records.table.columns()) {
    if (auto channel = read_as(column, like)) channels.push_back(std::move(*channel));
  }
  return channels;
}

Channel clock_of(const io::Records& records) {
  std::vector<Channel> clocks = channels_of(records, "time_h");
  auto clock = std::ranges::find(clocks, "time_h", &Channel::header);
  if (clock == clocks.end()) clock = std::ranges::find(clocks, true, &Channel::has_unit);
  if (clock != clocks.end()) return std::move(*clock);
  throw InputError(fmt::format(
      "{}, line {}: no column of elapsed time with its unit: head it time_s or \"Time [ms]\", or "
      "name it with --map \"YOUR HEADER=time_s\"",
      records.source, records.header_line));
}

Channel thermocouple_of(const io::Records& records, const Channel& clock, std::string_view name) {
  std::vector<Channel> channels = channels_of(records, "T_C");
  std::erase_if(channels, [&](const Channel& one) { return one.header == clock.header; });
  const auto named = std::ranges::find_if(channels, [&](const Channel& one) {
    return !name.empty() && io::key_of(one.name) == io::key_of(name);
  });
  if (named != channels.end()) return std::move(*named);
  // Beside a column in degrees, one without a unit is a counter.
  if (std::ranges::any_of(channels, &Channel::has_unit)) {
    std::erase_if(channels, [](const Channel& one) { return !one.has_unit; });
  }
  if (channels.size() == 1) return std::move(channels.front());
  const std::string place = fmt::format("{}, line {}", records.source, records.header_line);
  if (channels.empty()) {
    throw InputError(place + ": no column of temperatures: head it T_C or \"T1 [C]\"");
  }
  std::vector<std::string> names;
  names.reserve(channels.size());
  for (const Channel& one : channels) names.push_back(io::cite(io::trim(one.name)));
  if (name.empty()) {
    throw InputError(fmt::format("{}: it has the channels {}: choose one with --probe NAME", place,
                                 fmt::join(names, ", ")));
  }
  throw InputError(fmt::format(
      "{}: of the channels {}, none is named {}: name yours with --map \"YOUR HEADER={}_C\"", place,
      fmt::join(names, ", "), io::cite(name), io::printable(name)));
}

void require_sound(const io::Records& records, const Channel& channel) {
  for (const auto& [row, fault] : records.faults) {
    if (!fault.column.empty() && fault.column != channel.header) continue;
    throw InputError(fmt::format("{}, {}", records.source, fault.message));
  }
  if (channel.read.problems.empty()) return;
  const auto& [row, problem] = *channel.read.problems.begin();
  throw InputError(fmt::format("{}, {}: {}", records.source,
                               records.locate(row, io::printable(channel.header)), problem));
}

/// Removes readings that jump far off the curve and back to it, as from a loose contact, and
/// returns how many. The rise to the peak is no such jump.
std::size_t remove_spikes(std::vector<Point>& points) {
  const auto jumps = [](const Point& a, const Point& b) { return std::abs(b.y - a.y) > jump; };
  std::vector<Point> kept{points.front()};
  for (auto p = std::next(points.begin()); p != points.end(); ++p) {
    const Point before = kept.back();
    const bool warming = p->y > before.y && (kept.size() < 2 || before.y > kept.end()[-2].y + jump);
    if (jumps(before, *p) && before.y > coolest_of_interest && !warming) {
      if (const auto last = std::adjacent_find(p, points.end(), jumps); last != points.end()) {
        const double after = std::next(last)->y;
        const double reach = std::max(jump, 2 * std::abs(before.y - after));
        const bool is_off = std::max(p->y, last->y) < std::min(before.y, after) - reach ||
                            std::min(p->y, last->y) > std::max(before.y, after) + reach;
        if (is_off && after < before.y + jump) p = std::next(last);
      }
    }
    kept.push_back(*p);
  }
  const std::size_t removed = points.size() - kept.size();
  points = std::move(kept);
  return removed;
}

/// The hottest reading of the one pour. A pour is at least three readings on end above 500 C that
/// pass 590 C, so a stray reading while the mould is cold is none.
std::vector<Point>::const_iterator peak_of(const std::vector<Point>& points,
                                           const std::string& place) {
  const auto is_hot = [](const Point& p) { return p.y > to_kelvin(500); };
  std::optional<std::vector<Point>::const_iterator> poured;
  for (auto first = std::ranges::find_if(points, is_hot); first != points.end();) {
    const auto last = std::find_if_not(first, points.end(), is_hot);
    const auto peak = std::ranges::max_element(first, last, {}, &Point::y);
    if (last - first >= 3 && peak->y > to_kelvin(590)) {
      if (poured) {
        throw InputError(fmt::format(
            "{}: the curve shows a pour at {:g} s and another at {:g} s: keep the rows of one",
            place, (*poured)->x, peak->x));
      }
      poured = peak;
    }
    first = std::find_if(last, points.end(), is_hot);
  }
  return poured.value_or(std::ranges::max_element(points, {}, &Point::y));
}

/// When the solid's cooling, traced back along its slope, was at the solidus: the end of an arrest
/// that lies below it. no_value if the curve shows none of that cooling.
double end_of_arrest(const PiecewiseLinear& temperature, double solidus) {
  const double lowest = std::max(solidus - deepest_undercooling,
                                 std::ranges::min(temperature.points, {}, &Point::y).y);
  return (2 * final_fall(temperature, (solidus + lowest) / 2)) - final_fall(temperature, lowest);
}

/// Between a point and the next.
double crossing(std::vector<Point>::const_iterator above, double level) {
  const Point& below = *std::next(above);
  return std::lerp(above->x, below.x, (above->y - level) / (above->y - below.y));
}

}  // namespace

CoolingCurve read_cooling_curve(const io::Records& records, std::string_view channel) {
  const Channel clock = clock_of(records);
  const Channel couple = thermocouple_of(records, clock, channel);
  require_sound(records, clock);
  require_sound(records, couple);
  CoolingCurve curve{records.source, couple.header};
  const std::string place =
      fmt::format("{}, column {}", records.source, io::printable(couple.header));
  std::vector<Point>& points = curve.temperature.points;
  std::size_t impossible = 0;
  for (std::size_t row = 0; row < records.table.rows(); ++row) {
    const double time = clock.read.cells.values[row] * hour;
    const double celsius = couple.read.cells.values[row];
    if (!has_value(time) || !has_value(celsius)) continue;
    if (celsius < coldest_reading || celsius > hottest_reading) {
      ++impossible;
      continue;
    }
    if (!points.empty() && time < points.back().x) {
      throw InputError(fmt::format("{}, {}: time runs backwards: give one pour, in order",
                                   records.source, records.locate(row, "")));
    }
    points.push_back({time, to_kelvin(celsius)});
  }
  if (points.size() < 2) throw InputError(place + ": a curve needs more readings than this");
  const std::size_t spikes = remove_spikes(points);
  points.erase(points.begin(), peak_of(points, place));
  if (!couple.has_unit && to_celsius(points.front().y) > hottest_without_unit) {
    throw InputError(place + ": too hot for aluminium in C: add [C], [F] or [K] to the header");
  }
  if (const double peak = to_celsius(points.front().y); peak > hottest_melt) {
    throw InputError(
        fmt::format("{}: {:.0f} C is too hot for aluminium: correct the unit, or if it is right, "
                    "start the curve below {:g} C",
                    place, peak, hottest_melt));
  }
  for (const std::string& note : couple.read.notes) {
    curve.notes.push_back(fmt::format("{}: {}", place, note));
  }
  if (impossible > 0) {
    curve.notes.push_back(fmt::format("{}: left out {} of the readings, outside {:g} to {:g} C",
                                      place, impossible, coldest_reading, hottest_reading));
  }
  if (spikes > 0) {
    curve.notes.push_back(fmt::format(
        "{}: left out {} of the readings, which jump off the curve and back", place, spikes));
  }
  return curve;
}

double first_fall(const PiecewiseLinear& temperature, double level) {
  const std::vector<Point>& points = temperature.points;
  const auto below = std::ranges::find_if(points, [&](const Point& p) { return p.y <= level; });
  if (below == points.end() || points.front().y < level) return no_value;
  return below == points.begin() ? below->x : crossing(std::prev(below), level);
}

double final_fall(const PiecewiseLinear& temperature, double level) {
  const std::vector<Point>& points = temperature.points;
  double time = no_value;
  for (auto p = points.begin(); p != points.end() && p->y > level - deepest_undercooling; ++p) {
    if (p->y <= level) continue;
    const bool falls = std::next(p) != points.end() && std::next(p)->y <= level;
    time = falls ? crossing(p, level) : no_value;
  }
  return time;
}

double freezing_time(const CoolingCurve& curve, double liquidus, double solidus) {
  const PiecewiseLinear& temperature = curve.temperature;
  const double start = first_fall(temperature, liquidus);
  const double time = final_fall(temperature, solidus) - start;
  const double needed = std::min(solidus, coldest_arrest);
  if (!has_value(time) || !has_value(first_fall(temperature, needed))) {
    throw InputError(fmt::format(
        "{}: the curve runs from {:.1f} to {:.1f} C, but the melt freezes from {:.1f} to {:.1f} C: "
        "log the whole of that range",
        curve.source, to_celsius(temperature.points.front().y),
        to_celsius(temperature.points.back().y), to_celsius(liquidus), to_celsius(needed)));
  }
  // A smaller excess is only the curve's bend, and moves the SDAS by 3 % at most.
  const double with_arrest = end_of_arrest(temperature, solidus) - start;
  const double whole = with_arrest > 1.1 * time ? with_arrest : time;
  // A straight line from above the liquidus to below the arrest knows nothing of the latent heat.
  const bool is_read = std::ranges::any_of(
      temperature.points, [&](const Point& p) { return start <= p.x && p.x <= start + whole; });
  if (is_read && whole >= freezing_time_limits.low) return whole;
  throw InputError(curve.source + ": the melt freezes between two readings: log faster");
}

}  // namespace remelt::model
