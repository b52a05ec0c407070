#include "remelt/jobs/predict_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/log_history.hpp"
#include "remelt/jobs/verdicts.hpp"

namespace remelt::jobs {
namespace {

/// The further times at the soak temperature that are tried [h].
constexpr std::array more_hours{0.25, 0.5, 0.75, 1.0, 1.5,  2.0,  2.5,  3.0,  3.5,  4.0,
                                5.0,  6.0, 7.0,  8.0, 10.0, 12.0, 14.0, 17.0, 20.0, 24.0};
constexpr double least_gain = 1;   // less is not worth the oven's time [MPa]
constexpr double least_doubt = 5;  // a rival that moves Rp0.2 more voids that advice [MPa]

/// The heats, each with the history of one metal probe.
struct MetalProbe {
  const io::LogChannel* channel = nullptr;
  ProbeHistory seen;
  std::optional<model::HeatTable> heats;
  std::vector<model::HeatTable> rivals;  // of seen, in its order
};

/// One heat at one probe.
struct ProbeRow {
  model::HeatRow heat;
  StrengthRow strength;
  double more_hours = no_value;
  double gain = no_value;  // in Rp0.2 [MPa]
};

io::Records records_of(const ThermalHistory& history, const std::string& source) {
  TableBuilder table;
  for (const HistoryPoint& point : history) {
    table.number("time_h", point.time / hour).number("T_C", to_celsius(point.temperature));
  }
  return {
      .source = source, .table = table.finish(), .lines = std::vector<std::size_t>(history.size())};
}

/// Throws InputError if none shows the whole cycle.
std::vector<MetalProbe> metal_probes(const io::Records& heats, const io::Log& log) {
  std::vector<MetalProbe> probes;
  std::string faults;
  const ProbeComparison comparison(log);
  for (std::size_t i = 0; i < log.channels.size(); ++i) {
    const io::LogChannel& channel = log.channels[i];
    if (channel.role == io::ChannelRole::air || channel.role == io::ChannelRole::set_point)
      continue;
    MetalProbe& probe =
        probes.emplace_back(MetalProbe{&channel, probe_history(log, comparison, i)});
    if (!probe.seen.fault.empty()) {
      probe.seen.fault =
          fmt::format("no result at {}: {}", io::cite(channel.name), probe.seen.fault);
      faults += fmt::format("\n{}, {}", log.source, probe.seen.fault);
      continue;
    }
    probe.heats.emplace(heats, records_of(probe.seen.history, log.source));
    for (const Rival& rival : probe.seen.rivals) {
      probe.rivals.emplace_back(heats, records_of(rival.history, log.source));
    }
  }
  if (probes.empty()) {
    throw InputError(
        fmt::format("{} has no sound probe in the metal, and the air heats sooner than a load "
                    "does: if a channel is "
                    "in the metal, give --map \"NAME=metal\"",
                    log.source));
  }
  if (std::ranges::none_of(probes,
                           [](const MetalProbe& probe) { return probe.heats.has_value(); })) {
    for (const std::string& note : log.notes) faults += fmt::format("\n{}: {}", log.source, note);
    throw InputError(fmt::format("{} has no sound probe in the metal{}", log.source, faults));
  }
  return probes;
}

class ProbeSolver {
 public:
  ProbeSolver(const model::StrengthModel& model, learn::Method method, wrought::Accuracy accuracy)
      : model_(model), method_(method), accuracy_(accuracy) {}

  [[nodiscard]] ProbeRow solve(const MetalProbe& probe, std::size_t heat) const {
    ProbeRow row{.heat = probe.heats->read(heat)};
    if (!row.heat.fault.empty()) return row;
    row.strength = strength_of(row.heat.described);
    bool can_advise = has_value(probe.seen.soak);
    for (std::size_t i = 0; i < probe.rivals.size(); ++i) {
      const model::StrengthPrediction other =
          strength_of(probe.rivals[i].read(heat).described).predicted;
      widen(row.strength.predicted, other);
      const double shift =
          other.value[model::yield_index] - row.strength.predicted.value[model::yield_index];
      if (probe.seen.rivals[i].is_longer && std::abs(shift) > least_doubt) can_advise = false;
    }
    if (can_advise) find_peak(row, probe.seen.soak);
    model::append_note(row.heat.notes, probe.seen.notes);
    row.heat.described = {};  // A logged history is large.
    return row;
  }

 private:
  [[nodiscard]] StrengthRow strength_of(const model::DescribedHeat& described) const {
    return {model_,
            method_,
            described,
            {described, wrought::strength(model_.parameters, described.heat, accuracy_)}};
  }

  /// Takes the metal back to the soak temperature at once, and holds it there.
  void find_peak(ProbeRow& row, double soak) const {
    model::DescribedHeat longer = row.heat.described;
    ThermalHistory& history = longer.heat.history;
    const double end = history.back().time;
    append_ramp(history, 0, soak);
    append_hold(history, more_hours.back() * hour);
    std::array<double, more_hours.size()> times{};
    std::ranges::transform(more_hours, times.begin(), [&](double h) { return end + (h * hour); });
    const std::vector<wrought::Microstructure> states =
        wrought::age(model_.parameters, longer.heat, times, accuracy_);
    row.more_hours = row.gain = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      history.back().time = times[i];
      const StrengthRow later(
          model_, method_, longer,
          {longer, wrought::strength(model_.parameters, longer.heat.composition, states[i])});
      const double gain = later.predicted.value[model::yield_index] -
                          row.strength.predicted.value[model::yield_index];
      if (gain > std::max(row.gain, least_gain)) {
        row.gain = gain;
        row.more_hours = more_hours[i];
      }
    }
    if (row.more_hours == more_hours.back()) {
      model::append_note(row.heat.notes,
                         fmt::format("the peak is {:g} h or more away", row.more_hours));
    }
  }

  /// Stretches an interval to hold another.
  static void widen(model::StrengthPrediction& prediction, const model::StrengthPrediction& other) {
    for (std::size_t i = 0; i < prediction.value.size(); ++i) {
      const double shift = (other.value[i] - prediction.value[i]) / learn::interval_deviations;
      prediction.below[i] = std::max(prediction.below[i], other.below[i] - shift);
      prediction.above[i] = std::max(prediction.above[i], other.above[i] + shift);
    }
  }

  const model::StrengthModel& model_;
  learn::Method method_;
  wrought::Accuracy accuracy_;
};

/// Each channel's peak, and its time within about 10 K of the hottest soak in the metal.
Table probes_table(const io::Log& log, const std::vector<MetalProbe>& probes) {
  double soak = no_value;
  for (const MetalProbe& probe : probes) soak = std::fmax(soak, to_celsius(probe.seen.soak));
  const double threshold = (5 * std::round(soak / 5)) - 10;
  TableBuilder table;
  for (const io::LogChannel& channel : log.channels) {
    double peak = no_value;
    for (const double celsius : log.celsius(channel)) peak = std::fmax(peak, celsius);
    table.text("probe", channel.name)
        .text("role", name_of(channel.role))
        .number("peak_C", peak, Digits::decimals(1))
        .number("above_C", threshold)
        .number("above_min",
                has_value(soak) ? log.minutes_at_or_above(channel, threshold) : no_value,
                Digits::decimals(1))
        .number("fault_marks", static_cast<double>(channel.marked))
        .number("not_believed", static_cast<double>(channel.dropped))
        .number("dead_from_h", channel.dead_from / hour, Digits::decimals(2));
  }
  return table.finish();
}

/// Rows at even intervals, few enough to draw.
Table thinned(const Table& table) {
  constexpr std::size_t most_rows = 2000;
  const std::size_t stride = 1 + (table.rows() / most_rows);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row + 1 < table.rows(); row += stride) rows.push_back(row);
  rows.push_back(table.rows() - 1);
  return table.take(rows);
}

}  // namespace

Result predict_log(const HeatsInput& input, const io::Log& log, const model::StrengthModel& model,
                   const PredictOptions& options, const Control& control) {
  if (input.histories)
    throw InputError("a log takes the place of a history: give only one of them");
  Result result = start_result(input);
  for (const std::string& note : log.notes) {
    result.notes.push_back(fmt::format("{}: {}", log.source, note));
  }
  const Table& theirs = input.heats.table;
  if (theirs.find("ageing_h") != nullptr || theirs.find("ageing_C") != nullptr) {
    result.notes.emplace_back("The log replaces the ramp_h and ageing columns.");
  }
  const learn::Method method = use_model(result, model, options.method);
  const std::vector<MetalProbe> probes = metal_probes(input.heats, log);
  const model::HeatTable& table =
      *std::ranges::find_if(probes, [](const MetalProbe& p) { return p.heats.has_value(); })->heats;
  Verdicts verdicts(result, input.heats, options.spec, model);
  const ProbeSolver solver(model, method, options.accuracy);
  std::vector<ProbeRow> rows(table.size() * probes.size());
  const std::vector<model::HeatRow> heats = solve_rows(
      result, table,
      [&](std::size_t heat, const model::DescribedHeat&) {
        for (std::size_t i = 0; i < probes.size(); ++i) {
          if (probes[i].heats) rows[(heat * probes.size()) + i] = solver.solve(probes[i], heat);
        }
      },
      control);

  TableBuilder columns;
  std::vector<std::size_t> heat_of_row;
  result.failed_rows = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const MetalProbe& probe = probes[i % probes.size()];
    heat_of_row.push_back(i / probes.size());
    std::string fault = heats[heat_of_row.back()].fault;
    model::append_note(fault, probe.seen.fault);
    ProbeRow& row = rows[i];
    if (!fault.empty()) row = {.heat = {.fault = fault}};
    if (!row.heat.fault.empty()) ++result.failed_rows;
    columns.text("probe", probe.channel->name);
    add_strength_cells(columns, row.strength, model, method);
    const std::size_t heat = heat_of_row.back();
    verdicts.add_cells(columns, heat, row.strength, verdicts.judge(heat, row.strength));
    columns.number("soak_C", to_celsius(probe.seen.soak), Digits::decimals(0))
        .number("more_h", row.more_hours)
        .number("Rp02_gain", row.gain, megapascals);
    add_note_cells(columns, row.heat, row.strength.notes);
  }
  for (const MetalProbe& probe : probes) {
    if (!probe.heats) result.notes.push_back(fmt::format("{}, {}.", log.source, probe.seen.fault));
  }
  verdicts.summarise(result);
  result.rows = joined(theirs.take(heat_of_row), columns.finish());
  result.sections.push_back({"probes", "Probes", probes_table(log, probes)});
  result.sections.push_back({"log", "Log", thinned(log.table), true});
  return result;
}

}  // namespace remelt::jobs
