#include "remelt/plan/charge_chance.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <boost/random/normal_distribution.hpp>
#include <numbers>
#include <numeric>
#include <random>

#include "remelt/plan/charge_strength.hpp"
#include "remelt/plan/pass_chance.hpp"

namespace remelt::plan {
namespace {

/// The same draws on every run.
class Normals {
 public:
  double operator()() { return normal_(random_); }

 private:
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
  boost::random::normal_distribution<double> normal_;
};

/// A limit is missed where direction . u > clearance, for independent standard normals u.
struct HalfSpace {
  std::vector<double> direction;
  double clearance;

  [[nodiscard]] double along(const std::vector<double>& u) const {
    return std::inner_product(u.begin(), u.end(), direction.begin(), 0.0);
  }
};

/// Its axes are the elements, then the two errors of the strength model.
HalfSpace half_space(const ChargeProblem& problem, const Analysis& melt, const Limit& limit,
                     const Reading& reading) {
  HalfSpace space{{}, reading.clearance(limit)};
  for (std::size_t e = 0; e < melt.sd.size(); ++e) {
    space.direction.push_back(reading.slopes[e] * melt.sd[e]);
  }
  const double shared =
      limit.strength == model::tensile_index ? problem.model->error_correlation : 1;
  space.direction.push_back(reading.model_sd * shared);
  space.direction.push_back(reading.model_sd * std::sqrt(1 - square(shared)));
  for (double& part : space.direction) part *= limit.sign() / reading.sd;
  return space;
}

bool meets(const Limit& limit, const std::vector<double>& contents) {
  Reading reading{.mean = 0, .sd = 0};
  for (std::size_t e = 0; e < contents.size(); ++e) {
    if (limit.weights[e] != 0) reading.mean += limit.weights[e] * contents[e];
  }
  return reading.clearance(limit) > 0;
}

std::vector<std::vector<double>> draw_melts(const ChargeProblem& problem, const Charge& charge) {
  std::vector<std::vector<double>> melts(simulated_melts, problem.blend(charge).mean);
  const double metal = problem.metal_kg(charge);
  Normals normal;
  for (std::size_t i = 0; i < charge.size(); ++i) {
    const Lot& lot = problem.yard.lots[i];
    for (std::size_t e = 0; charge[i] > 0 && e < lot.analysis.sd.size(); ++e) {
      const double sd = lot.analysis.sd[e] * charge[i] * lot.metal_yield / metal;
      if (sd == 0) continue;
      for (std::vector<double>& melt : melts) melt[e] += sd * normal();
    }
  }
  return melts;
}

}  // namespace

double chance_within(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

double deviations_for(double chance) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * chance);
}

// The risk of a union is the sum over limits of risk_k E[1 / limits missed | k is missed].
double joint_chance(const ChargeProblem& problem, const Analysis& melt,
                    const std::vector<Reading>& readings) {
  constexpr double far = 5.5;  // deviations: a risk of 2e-8
  constexpr int draws = 2'000;
  std::vector<HalfSpace> spaces;
  double weakest = 1;
  for (std::size_t k = 0; k < readings.size(); ++k) {
    const Limit& limit = problem.order.limits[k];
    const double clearance = readings[k].clearance(limit);
    if (!has_value(clearance)) return no_value;
    weakest = std::min(weakest, chance_within(clearance));
    if (std::abs(clearance) < far) spaces.push_back(half_space(problem, melt, limit, readings[k]));
  }
  if (weakest <= chance_within(-far)) return 0;
  Normals normal;
  double risk = 0;
  std::vector<double> u(melt.sd.size() + 2);
  for (const HalfSpace& missed : spaces) {
    const double tail = chance_within(-missed.clearance);
    for (int draw = 0; draw < draws; ++draw) {
      std::ranges::generate(u, std::ref(normal));
      const double shift = -deviations_for(tail * (draw + 0.5) / draws) - missed.along(u);
      for (std::size_t i = 0; i < u.size(); ++i) u[i] += shift * missed.direction[i];
      const auto others = std::ranges::count_if(spaces, [&](const HalfSpace& space) {
        return &space != &missed && space.along(u) > space.clearance;
      });
      risk += tail / draws / static_cast<double>(1 + others);
    }
  }
  return std::clamp(1 - risk, 0.0, weakest);
}

Simulation simulate(const ChargeProblem& problem, const Charge& charge, const Control& control) {
  const std::vector<Limit>& limits = problem.order.limits;
  const std::vector<std::vector<double>> melts = draw_melts(problem, charge);
  Simulation simulation{std::vector<double>(limits.size())};
  std::vector<bool> conforms(melts.size(), true);
  for (std::size_t k = 0; k < limits.size(); ++k) {
    for (std::size_t draw = 0; !limits[k].strength && draw < melts.size(); ++draw) {
      const bool met = meets(limits[k], melts[draw]);
      simulation.chances[k] += met ? 1.0 / simulated_melts : 0;
      conforms[draw] = conforms[draw] && met;
    }
  }
  simulation.joint = static_cast<double>(std::ranges::count(conforms, true)) / simulated_melts;
  if (!problem.order.strength.any()) return simulation;

  const model::StrengthModel& model = *problem.model;
  std::vector<model::StrengthPrediction> predictions(simulated_strengths);
  parallel_for(
      predictions.size(),
      [&](std::size_t draw) { predictions[draw] = predict_melt(problem, melts[draw]); }, control,
      "Checking by Monte Carlo");
  double conforming = 0;
  double passing = 0;
  for (std::size_t draw = 0; draw < predictions.size(); ++draw) {
    for (std::size_t k = 0; k < limits.size(); ++k) {
      const Limit& limit = limits[k];
      if (!limit.strength) continue;
      StrengthLimits alone;
      (limit.is_max ? alone.max : alone.min)[*limit.strength] = limit.bound;
      simulation.chances[k] += pass_chance(model, predictions[draw], alone) / simulated_strengths;
    }
    if (!conforms[draw]) continue;
    ++conforming;
    passing += pass_chance(model, predictions[draw], problem.order.strength);
  }
  simulation.joint *= passing / std::max(conforming, 1.0);
  return simulation;
}

}  // namespace remelt::plan
