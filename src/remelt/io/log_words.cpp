#include "remelt/io/log_words.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "remelt/core/embedded.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

using Tokens = std::vector<std::string>;

const toml::table& word_file() {
  static const toml::table file = toml::parse(embedded_file("data/logger.toml"));
  return file;
}

template <class Value>
std::vector<Value> list_of(const toml::node& list) {
  std::vector<Value> values;
  for (const toml::node& item : *list.as_array()) values.push_back(item.value<Value>().value());
  return values;
}

const toml::node& entry(std::string_view path) { return *word_file().at_path(path).node(); }

bool is_in(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_letter(char c) { return is_lower(c) || is_upper(c) || !is_ascii(c); }

/// Runs of letters in lower case, split where camelCase turns to a capital, and percent signs.
Tokens words_of(std::string_view text) {
  Tokens words;
  char previous = 0;
  for (const char c : plain_forms(text)) {
    if (c == '%') words.emplace_back("%");
    if (is_letter(c)) {
      if (!is_letter(previous) || (is_upper(c) && is_lower(previous))) words.emplace_back();
      words.back() += to_lower(c);
    }
    previous = c;
  }
  return words;
}

bool says(const Tokens& words, std::string_view list) {
  constexpr std::size_t shortest_stem = 4;
  return std::ranges::any_of(*entry(list).as_array(), [&](const toml::node& item) {
    const std::string& known = item.as_string()->get();
    return std::ranges::any_of(words, [&](const std::string& word) {
      return known.size() >= shortest_stem ? word.starts_with(known) : word == known;
    });
  });
}

bool is_whole(std::string_view header, std::string_view list) {
  const std::string key = key_of(header);
  return std::ranges::any_of(list_of<std::string>(entry(list)),
                             [&](const std::string& known) { return key_of(known) == key; });
}

/// Cuts the unit from a name: in brackets anywhere, or else at the end. One that follows a degree
/// sign elsewhere stays in the name.
const Unit* take_unit(std::string& name, bool lettered) {
  for (std::size_t open = name.find_first_of("(["); open != std::string::npos;
       open = name.find_first_of("([", open + 1)) {
    const std::size_t size = std::min(name.find_first_of(")]", open), name.size() - 1) + 1 - open;
    if (const Unit* const unit = temperature_unit(name.substr(open, size))) {
      name.erase(open, size);
      return unit;
    }
  }
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::string_view rest = std::string_view(name).substr(at);
    const bool has_sign =
        !is_continuation(rest[0]) && plain_forms(rest).starts_with(' ') && !is_ascii(rest[0]);
    const bool starts_word = at == 0 || is_in(name[at - 1], " _/,-");
    if (!has_sign && !starts_word) continue;
    if (std::ranges::any_of(rest, is_digit) || (rest.size() == 1 && lettered)) continue;
    if (const Unit* const unit = temperature_unit(rest)) {
      // A thermocouple of type K.
      if (lower_case(name.substr(0, at)).ends_with("type ")) return nullptr;
      name.erase(at);
      return unit;
    }
  }
  const std::size_t sign = name.find("°");
  if (sign == std::string::npos) return nullptr;
  const Tokens after = words_of(name.substr(sign));
  return after.empty() ? nullptr : temperature_unit(after.front());
}

}  // namespace

const Calendar& calendar() {
  static const Calendar words = [] {
    Calendar all{.fillers = list_of<std::string>(entry("calendar.fillers"))};
    for (const toml::node& month : *entry("calendar.months").as_array()) {
      all.months.push_back(list_of<std::string>(month));
    }
    for (const toml::node& rule : *entry("calendar.summer_time").as_array()) {
      all.summer_times.push_back({rule.at_path("month").value_or(0U),
                                  rule.at_path("from_day").value_or(0U),
                                  list_of<double>(*rule.at_path("hours").node())});
    }
    for (const auto& [zone, hours] : *entry("zones").as_table()) {
      all.zones.emplace(zone.str(), hours.value_or(0.0));
    }
    return all;
  }();
  return words;
}

const KnownColumn& temperature_column() {
  static const KnownColumn& column = *meaning_of("T_C").column;
  return column;
}

const Unit* temperature_unit(std::string_view cell) { return temperature_column().find_unit(cell); }

const Unit* time_unit(std::string_view cell) {
  static const KnownColumn& column = *meaning_of("time_h").column;
  return column.find_unit(cell);
}

ClockWords clock_words(std::string_view header) {
  using Kind = ClockWords::Kind;
  const Tokens words = words_of(header);
  ClockWords said;
  std::string initials;  // of the fields of a pattern such as dd/mm/yyyy
  for (const std::string& word : words) {
    if (said.unit == nullptr) said.unit = time_unit(word);
    if (word.find_first_not_of(word[0]) == std::string::npos) initials += word[0];
  }
  const std::string text = lower_case(header);
  for (const std::string_view order : {"dmy", "mdy", "ymd"}) {
    if (holds(initials, order) || text.ends_with(order)) said.date_order = order;
  }
  if (holds(text, "m:s")) said.unit = time_unit("min");
  if (holds(text, "h:m")) said.unit = time_unit("h");
  const bool is_unit_alone = words.size() == 1 || (words.size() == 2 && words[0] == "t") ||
                             holds(text, "h:m") || holds(text, "m:s");
  if (channel_words(header).unit != nullptr) return {};
  if (says(words, "clock.elapsed")) {
    said.kind = Kind::elapsed;
  } else if (says(words, "clock.date")) {
    said.kind = Kind::date;
  } else if (says(words, "clock.time") ||
             (said.unit != nullptr && is_unit_alone && !std::ranges::any_of(text, is_digit) &&
              !is_lettered(header))) {
    said.kind = Kind::time;
  }
  if (said.kind != Kind::none && says(words, "clock.timer")) said.kind = Kind::timer;
  return said;
}

ChannelWords channel_words(std::string_view header, bool lettered) {
  static constexpr std::array<std::pair<std::string_view, ChannelRole>, 5> roles{{
      {"channel.set_point", ChannelRole::set_point},
      {"channel.air", ChannelRole::air},
      {"channel.metal", ChannelRole::metal},
      {"channel.air_by_place", ChannelRole::air},
      {"channel.metal_by_place", ChannelRole::metal},
  }};
  constexpr std::size_t longest_header = 100;
  ChannelWords said{.name = std::string(header)};
  if (header.size() <= longest_header) said.unit = take_unit(said.name, lettered);
  said.name.erase(said.name.find_last_not_of(" _/,-") + 1);
  if (said.name.empty()) said.name = header;
  const Tokens words = words_of(header);
  const auto* const role =
      std::ranges::find_if(roles, [&](const auto& list) { return says(words, list.first); });
  if (role != roles.end()) said.role = role->second;
  // A bare PV is the controller's, in the air. A recorder adds it to every channel's name.
  const bool is_probe = says(words, "channel.probe");
  const bool is_process_value = says(words, "channel.process_value");
  if (role == roles.end() && is_process_value && !is_probe) said.role = ChannelRole::air;
  said.is_other = says(words, "channel.other") || is_whole(said.name, "whole.statistics") ||
                  (said.unit == nullptr && is_whole(header, "whole.counters"));
  said.is_temperature =
      !said.is_other && (said.unit != nullptr || role != roles.end() || is_probe ||
                         is_process_value || says(words, "channel.temperature"));
  return said;
}

bool is_lettered(std::string_view header) {
  return !header.empty() && is_upper(header.back()) && header.back() < 'J' &&
         (header.size() == 1 || is_in(header[header.size() - 2], " _-")) &&
         temperature_unit(header.substr(header.size() - 1)) == nullptr;
}

bool is_selector(std::string_view header) { return is_whole(header, "whole.selectors"); }

bool heads_units(std::string_view header) { return is_whole(header, "whole.units"); }

bool names_units(std::string_view line) { return says(words_of(line), "preamble.units"); }

std::optional<TypedNumber> scan_reading(std::string_view cell) {
  if (!cell.starts_with("+ ") && !cell.starts_with("- ")) return scan_number(cell);
  std::optional<TypedNumber> number = scan_number(trim(cell.substr(1)));
  if (number && cell.front() == '-') number->value = -number->value;
  return number;
}

bool is_fault_mark(std::string_view cell) {
  const Tokens words = words_of(cell);
  if (words.empty()) return !cell.empty() && std::ranges::none_of(cell, is_digit);
  return words.size() <= 2 && says(words, "faults.words");
}

bool is_fault_number(double value) {
  static const std::vector<double> marks = list_of<double>(entry("faults.numbers"));
  return std::ranges::find(marks, std::abs(value)) != marks.end();
}

}  // namespace remelt::io
