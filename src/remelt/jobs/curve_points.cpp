#include "remelt/jobs/curve_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/wrought/work_hardening.hpp"

namespace remelt::jobs {
namespace {

/// Even on ramps; geometric over three decades on holds, where change is logarithmic in time.
std::vector<double> sample_times(const ThermalHistory& history, int points) {
  constexpr double corner_tolerance = 3;  // [K]
  constexpr std::size_t most_pieces = 10;
  constexpr std::size_t most_corners = 500;  // each costs a pass over the history before it
  ThermalHistory outline = simplified(history, corner_tolerance);
  for (int doubling = 1; outline.size() > most_corners && doubling <= 8; ++doubling) {
    outline = simplified(history, std::ldexp(corner_tolerance, doubling));
  }
  const auto count = static_cast<int>(
      std::max<std::size_t>(1, points * most_pieces / std::max(most_pieces, outline.size())));
  std::vector<double> times{outline.front().time};
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const double duration = outline[i].time - outline[i - 1].time;
    if (duration == 0) continue;
    const bool level =
        std::abs(outline[i].temperature - outline[i - 1].temperature) <= 2 * corner_tolerance;
    for (int point = 1; point < count; ++point) {
      const double share = static_cast<double>(point) / count;
      times.push_back(outline[i - 1].time +
                      (duration * (level ? std::pow(1e3, share - 1) : share)));
    }
    times.push_back(outline[i].time);
  }
  return times;
}

}  // namespace

std::vector<AgeingPoint> ageing_points(const model::StrengthModel& model, learn::Method method,
                                       const model::DescribedHeat& whole,
                                       const CurveOptions& options) {
  const std::vector<double> times = sample_times(whole.heat.history, options.points);
  std::vector<wrought::Microstructure> states =
      wrought::age(model.parameters, whole.heat, times, options.accuracy);
  const wrought::CycleSummary cycle = wrought::summarise(whole.heat.history);
  const double hold_start = cycle.quench_end + cycle.storage + cycle.ramp;
  std::vector<AgeingPoint> points;
  model::DescribedHeat part = whole;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (times[i] < cycle.quench_end) continue;  // Metal cannot be tested in mid-quench.
    part.heat.history = truncated(whole.heat.history, times[i]);
    const wrought::Strength physics =
        wrought::strength(model.parameters, part.heat.composition, states[i]);
    states[i].precipitates.cohorts = states[i].clusters.cohorts = std::vector<wrought::Cohort>();
    const double hold = times[i] - hold_start;
    points.push_back({part.heat.history.back(),
                      cycle.first.duration > 0 && hold > -1e-6 ? std::max(0.0, hold) : no_value,
                      StrengthRow(model, method, part, model::SolvedHeat(part, physics)),
                      physics.contributions, std::move(states[i])});
    // The last row carries the notes on the whole cycle.
    if (i + 1 < times.size()) points.back().strength.notes.clear();
  }
  return points;
}

void add_ageing_cells(TableBuilder& table, const AgeingPoint& point,
                      const model::StrengthModel& model, learn::Method method) {
  table.number("time_h", point.moment.time / hour, Digits::significant(7))
      .number("hold_h", point.hold / hour, Digits::significant(5))
      .number("T_C", to_celsius(point.moment.temperature), Digits::decimals(1));
  add_strength_cells(table, point.strength, model, method);
  const auto add = [&](std::string_view column, double value, Digits digits) {
    table.number(column, has_value(point.moment.time) ? value : no_value, digits);
  };
  for (const auto& [name, part] : wrought::mechanisms) {
    add(fmt::format("{}_MPa", name), point.contributions.*part, megapascals);
  }
  constexpr Digits four = Digits::significant(4);
  const wrought::Microstructure& structure = point.structure;
  add("precipitate_number_m3", structure.precipitates.moments.number, four);
  add("precipitate_radius_nm", structure.precipitates.mean_radius() / nanometre, four);
  add("precipitate_fraction", structure.precipitates.moments.fraction, four);
  add("cluster_number_m3", structure.clusters.moments.number, four);
  add("cluster_radius_nm", structure.clusters.mean_radius() / nanometre, four);
  add("cluster_fraction", structure.clusters.moments.fraction, four);
  add("coarse_fraction", structure.coarse_fraction, four);
  add("dissolved_Mg_wt_pct", structure.solute.mg, four);
  add("dissolved_Si_wt_pct", structure.solute.si, four);
}

std::vector<TensilePoint> tensile_points(const model::StrengthModel& model, learn::Method method,
                                         const model::DescribedHeat& described,
                                         const CurveOptions& options) {
  const wrought::Heat& heat = described.heat;
  const wrought::Microstructure structure = wrought::age(model.parameters, heat, options.accuracy);
  const wrought::Strength physics =
      wrought::strength(model.parameters, heat.composition, structure);
  const StrengthRow row(model, method, described, model::SolvedHeat(described, physics));
  const auto [yield, tensile] = row.predicted.value;
  const wrought::WorkHardening hardening(model.parameters, heat.composition, structure);
  const double necking = hardening.necking(physics.yield).strain;
  std::vector<TensilePoint> points{{0, yield}};
  for (int point = 1; point <= options.points && necking > 0; ++point) {
    const double strain = necking * square(static_cast<double>(point) / options.points);
    const double stress = (physics.yield + hardening.stress(strain)) * std::exp(-strain);
    points.push_back(
        {strain,
         std::lerp(yield, tensile, (stress - physics.yield) / (physics.tensile - physics.yield))});
  }
  points.back().notes = row.notes;
  return points;
}

void add_tensile_cells(TableBuilder& table, const TensilePoint& point) {
  table.number("plastic_strain", std::expm1(point.plastic_strain), Digits::decimals(5))
      .number("stress_MPa", point.stress, megapascals)
      .number("true_plastic_strain", point.plastic_strain, Digits::decimals(5))
      .number("true_stress_MPa", point.stress * std::exp(point.plastic_strain), megapascals);
}

}  // namespace remelt::jobs
