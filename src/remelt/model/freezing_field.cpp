#include "remelt/model/freezing_field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/model/section_time.hpp"

namespace remelt::model {
namespace {

/// What an array holds. A plain time may be a duration or the clock's time at the solidus.
enum class Kind : unsigned char { unknown, duration, plain_time, rate, liquidus, solidus };

struct Candidate {
  const io::MeshArray* array;
  bool cells;
  Kind kind = Kind::unknown;
  double scale = 1;  ///< to s or K/s

  [[nodiscard]] std::string name() const { return io::cite(array->name); }
};

std::optional<double> scale_of(Kind kind, std::string_view unit) {
  if (unit.empty()) return 1;
  const io::Meaning ours = io::meaning_of(kind == Kind::rate ? "cooling rate" : "freezing time");
  const io::Unit* found = ours.column->find_unit(unit);
  return found == nullptr ? std::nullopt : std::optional(found->scale);
}

void recognise(Candidate& candidate, std::string_view name) {
  static const std::vector<std::pair<Kind, std::vector<std::string_view>>> stems{
      {Kind::duration,
       {"localsolidificationtime", "localfreezingtime", "liquidustosolidus",
        "liquidustosolidustime", "solidificationduration", "lst"}},
      {Kind::plain_time,
       {"solidificationtime", "freezingtime", "freezetime", "soltime", "solidtime", "tsol"}},
      {Kind::rate, {"coolingrate", "localcoolingrate", "coolrate", "tdot"}},
      {Kind::liquidus, {"liquidustime", "timetoliquidus", "timeatliquidus"}},
      {Kind::solidus, {"solidustime", "timetosolidus", "timeatsolidus"}}};
  // These name a time only together with its unit: "liquidus" may be a temperature.
  static const std::vector<std::pair<Kind, std::vector<std::string_view>>> before_unit{
      {Kind::duration, {"solidification"}},
      {Kind::liquidus, {"liquidus", "tliquidus"}},
      {Kind::solidus, {"solidus", "tsolidus"}}};
  const std::string key = io::key_of(name);
  for (const auto* list : {&stems, &before_unit}) {
    for (const auto& [kind, spellings] : *list) {
      for (const std::string_view stem : spellings) {
        if (!key.starts_with(stem) || (list == &before_unit && key == stem)) continue;
        if (const auto scale = scale_of(kind, std::string_view(key).substr(stem.size()))) {
          candidate.kind = kind;
          candidate.scale = *scale;
        }
      }
    }
  }
}

/// The unit in brackets or after an underscore, if it is one of this kind's.
std::optional<double> stated_scale(std::string_view name, Kind kind) {
  for (std::size_t at = 0; (at = name.find_first_of("([_ ", at)) != std::string_view::npos;) {
    const std::string_view unit = name.substr(++at);
    if (const auto scale = scale_of(kind, unit); scale && !unit.empty()) return scale;
  }
  return {};
}

class Arrays {
 public:
  Arrays(const io::MeshField& field, const ArrayChoice& choice) : source_(field.source) {
    for (const bool cells : {true, false}) {
      for (const io::MeshArray& array : field.arrays(cells)) {
        // Of namesakes on cells and on points, one was interpolated; cells have the volumes.
        const auto is_twin = [&](const Candidate& one) {
          return one.cells != cells && one.array->name == array.name;
        };
        if (array.components != 1 || std::ranges::any_of(all_, is_twin)) continue;
        recognise(all_.emplace_back(&array, cells), array.name);
      }
    }
    for (const auto& [theirs, ours] : choice.renamed) {
      Candidate& mapped = named(theirs);
      mapped = {mapped.array, mapped.cells};
      recognise(mapped, ours);
      if (mapped.kind == Kind::unknown) refuse(io::cite(ours) + " names no time or cooling rate");
      mapped.scale = stated_scale(mapped.array->name, mapped.kind).value_or(mapped.scale);
    }
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    std::vector<std::string> names;
    names.reserve(all_.size());
    for (const Candidate& one : all_) names.push_back(one.name());
    throw InputError(fmt::format(
        "{}: {}. Its arrays are: {}. Choose one with --array NAME, or say what it holds with --map "
        "\"NAME=solidification_s\" (or cooling_rate_K_s, liquidus_time_s, solidus_time_s)",
        source_, problem, names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
  }

  Candidate& named(std::string_view name) {
    auto found = std::ranges::find_if(all_, [&](auto& one) { return one.array->name == name; });
    if (found == all_.end()) {
      found = std::ranges::find_if(
          all_, [&](auto& one) { return io::same_header(one.array->name, name); });
    }
    if (found == all_.end()) refuse("no array of single numbers is named " + io::cite(name));
    return *found;
  }

  [[nodiscard]] std::optional<Candidate> only(Kind kind) const {
    std::optional<Candidate> found;
    for (const Candidate& one : all_) {
      if (one.kind != kind) continue;
      if (found) refuse(fmt::format("both {} and {} fit", found->name(), one.name()));
      found = one;
    }
    return found;
  }

 private:
  std::string source_;
  std::vector<Candidate> all_;
};

struct Source {
  Candidate values;
  std::optional<Candidate> start;  ///< the clock time to subtract
};

Source chosen_source(Arrays& arrays, std::string_view name) {
  Candidate one = arrays.named(name);
  if (one.kind == Kind::liquidus) arrays.refuse(one.name() + " is when freezing starts");
  if (one.kind == Kind::solidus) return {one, arrays.only(Kind::liquidus)};
  if (one.kind != Kind::unknown) return {one};
  const std::string key = io::key_of(one.array->name);
  const bool is_rate =
      stated_scale(one.array->name, Kind::rate) || key == "cr" || key == "dtdt" ||
      (key.find("rate") != std::string::npos && key.find("time") == std::string::npos);
  one.kind = is_rate ? Kind::rate : Kind::plain_time;
  const std::optional<double> scale = stated_scale(one.array->name, one.kind);
  if (!scale && one.array->name.find_first_of("([") != std::string::npos) {
    arrays.refuse(one.name() + " has no unit of time or of cooling rate");
  }
  one.scale = scale.value_or(1);
  return {one};
}

Source found_source(Arrays& arrays, const ArrayChoice& choice) {
  if (choice.renamed.size() == 1) {
    const Candidate& mapped = arrays.named(choice.renamed.front().first);
    if (mapped.kind != Kind::liquidus && mapped.kind != Kind::solidus) return {mapped};
  }
  const auto start = arrays.only(Kind::liquidus);
  if (const auto end = arrays.only(Kind::solidus); start && end) return {*end, start};
  if (const auto duration = arrays.only(Kind::duration)) return {*duration};
  if (const auto time = arrays.only(Kind::plain_time)) {
    if (start) arrays.refuse(time->name() + " may be a duration, or the clock time at the solidus");
    if (const auto rate = arrays.only(Kind::rate)) {
      arrays.refuse(fmt::format("both {} and {} fit", time->name(), rate->name()));
    }
    return {*time};
  }
  if (const auto rate = arrays.only(Kind::rate)) return {*rate};
  arrays.refuse("no array is named as a freezing time, a cooling rate or a pair of clock times");
}

std::string described(const Source& source) {
  const Candidate& values = source.values;
  if (source.start) {
    return fmt::format("The freezing time is {} less {}.", values.name(), source.start->name());
  }
  const std::string unit = fmt::format("{}{}", values.scale == 1 ? "" : "converted to ",
                                       values.kind == Kind::rate ? "K/s" : "s");
  if (values.kind == Kind::rate) {
    return fmt::format("{} ({}) is taken as the whole freezing range over the freezing time.",
                       values.name(), unit);
  }
  return fmt::format(
      "{} ({}) is taken as the duration from liquidus to solidus.{}", values.name(), unit,
      values.kind == Kind::duration
          ? ""
          : " The interval allows for its being a clock time, counted from the pour: "
            "export the liquidus and solidus times to settle that.");
}

/// In s or K/s; no_value for the codes that programs write for "never".
double value_at(const Candidate& candidate, std::size_t i) {
  const double value = io::number_at(candidate.array->values, i);
  const bool is_code = value < 0 || value == 9999 || value == 99999 || value == 999999;
  return is_code || value * candidate.scale >= freezing_time_limits.high ? no_value
                                                                         : value * candidate.scale;
}

void add_doubts(FreezingField& freezing, const io::MeshField& field, const Source& source) {
  // Of the time since the pour, by judgement; the probes of the examples have 0.78 to 0.85.
  constexpr double least_freezing_share = 0.6;
  const Kind kind = source.values.kind;
  if (!source.start && (kind == Kind::plain_time || kind == Kind::solidus)) {
    freezing.doubt.add(least_freezing_share);
  }
  const double low = stated_number(field, "time_factor_low");
  const double high = stated_number(field, "time_factor_high");
  const bool plausible = 1e-6 < low && low <= 1 && 1 <= high && high < 1e6;
  if (!plausible) return;
  freezing.doubt.add(low);
  freezing.doubt.add(high);
  freezing.notes.push_back(fmt::format(
      "The intervals allow for freezing times of {:.2f} to {:.2f} times these, as the casting's "
      "case left values to be assumed.",
      low, high));
}

void mask_mould(FreezingField& freezing, const io::MeshArray& metal_fraction) {
  double metal = 0;
  double unfrozen = 0;
  for (std::size_t i = 0; i < freezing.slowness.size(); ++i) {
    float& slowness = freezing.slowness[i];
    if (io::number_at(metal_fraction.values, i) <= 0) slowness = static_cast<float>(no_value);
    const double weight = value_or(freezing.weights.values[i], 0);
    metal += weight;
    if (std::isnan(slowness)) unfrozen += weight;
  }
  if (unfrozen > 0) freezing.unfrozen_share = unfrozen / metal;
}

}  // namespace

double stated_number(const io::MeshField& field, std::string_view name) {
  const std::vector<io::MeshArray>& arrays = field.mesh.field_arrays;
  const auto found = std::ranges::find(arrays, name, &io::MeshArray::name);
  const bool is_single = found != arrays.end() && io::size_of(found->values) == 1;
  return is_single ? io::number_at(found->values, 0) : no_value;
}

double stated_range(const io::MeshField& field) {
  return stated_number(field, "liquidus_C") - stated_number(field, "solidus_C");
}

FreezingField freezing_field(const io::MeshField& field, const ArrayChoice& choice) {
  Arrays arrays(field, choice);
  const Source source =
      choice.array.empty() ? found_source(arrays, choice) : chosen_source(arrays, choice.array);
  const bool cells = source.values.cells;
  if (source.start && source.start->cells != cells) {
    arrays.refuse("one clock time is on cells and the other on points");
  }
  FreezingField freezing{.slowness = std::vector<float>(field.count(cells)),
                         .from_rate = source.values.kind == Kind::rate,
                         .cells = cells,
                         .weights = metal_weights(field, cells),
                         .notes = {described(source)}};
  add_doubts(freezing, field, source);
  const double low = freezing.from_rate ? 1e-4 : freezing_time_limits.low;
  const double high = freezing.from_rate ? 1e4 : freezing_time_limits.high;
  io::for_stretches(freezing.slowness.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const double value =
          value_at(source.values, i) - (source.start ? value_at(*source.start, i) : 0);
      const float log =
          std::log(static_cast<float>(low <= value && value < high ? value : no_value));
      freezing.slowness[i] = freezing.from_rate ? -log : log;
    }
  });
  for (const io::MeshArray& array : field.arrays(cells)) {
    if (is_metal_fraction(array)) mask_mould(freezing, array);
  }
  freezing.masked = std::ranges::count_if(freezing.slowness, [](float x) { return std::isnan(x); });
  const std::string masked = fmt::format(
      "{} of {} {} are masked as mould or unfrozen: they hold no metal, no value, a code such as "
      "9999, or one outside {:g} to {:g} {}",
      freezing.masked, freezing.slowness.size(), cells ? "cells" : "points", low, high,
      freezing.from_rate ? "K/s" : "s");
  if (freezing.masked == freezing.slowness.size()) {
    arrays.refuse(fmt::format("in {}, {}", source.values.name(), masked));
  }
  if (freezing.masked > 0) freezing.notes.push_back(masked + ".");
  return freezing;
}

}  // namespace remelt::model
