#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/core/thermal_history.hpp"
#include "remelt/wrought/accuracy.hpp"
#include "remelt/wrought/kinetics.hpp"
#include "remelt/wrought/population.hpp"
#include "remelt/wrought/solute_balance.hpp"

namespace remelt::wrought {

/// Kampmann-Wagner nucleation, growth and coarsening of any number of populations in one matrix,
/// by an adaptive midpoint rule on Lagrangian cohorts. It starts with no particles. A copy carries
/// on independently.
template <Kinetics K>
class PrecipitationSolver {
 public:
  static constexpr std::size_t count = K::scales.size();

  explicit PrecipitationSolver(K kinetics, const Accuracy& accuracy = {})
      : kinetics_(std::move(kinetics)), accuracy_(accuracy) {}

  [[nodiscard]] K& kinetics() { return kinetics_; }
  [[nodiscard]] const K& kinetics() const { return kinetics_; }
  [[nodiscard]] const Population& population(std::size_t k) const { return populations_[k]; }
  [[nodiscard]] double coarse_fraction() const { return coarse_fraction_; }
  [[nodiscard]] double fraction() const { return fraction_; }
  [[nodiscard]] long steps() const { return steps_; }

  /// Turns a corner of the history. The last segment must be finished.
  void begin_segment(const HistoryPoint& from, const HistoryPoint& to) {
    from_ = from;
    elapsed_ = 0;
    heating_rate_ = (to.temperature - from.temperature) / (to.time - from.time);
    longest_step_ = 120 * std::sqrt(accuracy_.tolerance) / std::abs(heating_rate_);
    ++segment_;
  }

  /// Takes every step that ends before this time [s]. They do not depend on the time, so the
  /// result is continuous in it, and looking at a copy on the way changes nothing.
  void approach(double time) {
    while (elapsed_ + next_step() < time - from_.time) take_step(next_step());
  }

  /// Goes on to exactly this time [s]. Throws SolveError if it cannot.
  void reach(double time) {
    for (approach(time); elapsed_ < time - from_.time; approach(time)) {
      const double planned = step_;
      const double rest = time - from_.time - elapsed_;
      if (const std::optional<double> error = take_step(rest)) {
        elapsed_ = time - from_.time;
        step_ = std::min(planned, rest / std::sqrt(*error));
      }
    }
  }

 private:
  /// The rates that hold through a stage.
  struct Rates {
    Transport<count> transport;
    std::array<Nucleation, count> nucleation;
    std::array<double, count> radii{};  // sum N r
    MatrixState matrix;
  };

  /// Where a stage ends.
  struct Outcome {
    double fraction = 0;
    double coarse_fraction = 0;
    std::array<Moments, count> moments;
    std::array<Cohort, count> newborn;
  };

  [[nodiscard]] double next_step() const { return std::min(step_, longest_step_); }

  /// Tries a step and plans the next. Gives its error, in tolerances, if it was accepted.
  std::optional<double> take_step(double step) {
    if (++steps_ > accuracy_.most_steps + (10L * segment_) || !(step > 0)) {
      throw SolveError("the precipitation solver did not finish");
    }
    const double middle = elapsed_ + (step / 2);
    kinetics_.set_temperature(from_.temperature + (heating_rate_ * middle));
    step_ = step / 4;  // Stands if a stage fails.

    const std::optional<Outcome> half = half_step(step);
    if (!half) return std::nullopt;
    const Rates rates = rates_at(*half, step);
    const std::optional<Outcome> full = full_step(step, rates, *half);
    if (!full) return std::nullopt;

    const double error = step_error(step, rates, *half, *full) / accuracy_.tolerance;
    if (!(error <= 10)) {
      step_ = step * std::max(0.2, 1 / std::sqrt(error));
      return std::nullopt;
    }
    accept(step, rates, *full);
    step_ = step * std::min(4.0, 1 / std::sqrt(std::sqrt(error)));
    return error;
  }

  std::optional<Outcome> half_step(double step) {
    Rates rates = last_rates_;
    rates.transport = kinetics_.transport(fraction_);
    for (std::size_t k = 0; k < count; ++k) {
      populations_[k].begin_step(kinetics_.equilibrium(k));
      rates.radii[k] = populations_[k].moments().radii;
    }
    return take_stage(step / 2, step, rates, fraction_ + (fraction_rate_ * step / 2), 0.03,
                      [&](std::size_t k, Growth growth) {
                        return populations_[k].grow_midway(growth, kinetics_.equilibrium(k));
                      });
  }

  std::optional<Outcome> full_step(double step, const Rates& rates, const Outcome& half) {
    return take_stage(step, step, rates, (2 * half.fraction) - fraction_, 0.01,
                      [&](std::size_t k, Growth growth) {
                        return populations_[k].grow_fully(growth, K::scales[k]);
                      });
  }

  [[nodiscard]] Rates rates_at(const Outcome& half, double step) const {
    Rates rates{.transport = kinetics_.transport(half.fraction),
                .matrix = kinetics_.matrix(half.fraction)};
    for (std::size_t k = 0; k < count; ++k) {
      const double number = populations_[k].moments().number + half.newborn[k].number;
      rates.nucleation[k] = kinetics_.nucleation(
          k, rates.matrix, {rates.transport.diffusivity[k], number, incubated_[k], step / 2});
      rates.radii[k] = half.moments[k].radii;
      if (is_negligible(k, rates, step)) rates.nucleation[k].rate = 0;
    }
    return rates;
  }

  /// Nuclei are left out if they are few beside the others, or if at this rate since the start
  /// they would still be few and would not have grown, as precipitates are in storage.
  [[nodiscard]] bool is_negligible(std::size_t k, const Rates& rates, double step) const {
    const double rate = rates.nucleation[k].rate;
    const double age = age_ + step;
    const double gain = 2 * age * rates.transport.diffusivity[k] * rates.matrix.supply;
    return rate * step < 1e9 + (1e-3 * accuracy_.tolerance * populations_[k].moments().number) ||
           (rate * age < 10 * accuracy_.tolerance * K::scales[k].step_number &&
            gain < 0.1 * accuracy_.tolerance * square(rates.nucleation[k].radius));
  }

  /// Goes from the old state through the first duration of a step.
  template <class Grow>
  std::optional<Outcome> take_stage(double duration, double step, const Rates& rates, double guess,
                                    double tolerance, const Grow& grow) {
    const Stage<count> stage = make_stage(duration, step, rates);
    const std::optional<MatrixState> matrix =
        balance_solute(kinetics_, stage, populations_, guess, tolerance);
    if (!matrix) return std::nullopt;
    Outcome outcome{.coarse_fraction = stage.coarse_fraction(*matrix)};
    outcome.fraction = outcome.coarse_fraction;
    for (std::size_t k = 0; k < count; ++k) {
      const Growth growth = stage.growth[k].at(*matrix);
      outcome.moments[k] = stage.newborn[k].joined(grow(k, growth), growth);
      outcome.newborn[k] = {stage.newborn[k].number, stage.newborn[k].radius(growth)};
      outcome.fraction += outcome.moments[k].fraction;
    }
    if (!(outcome.fraction < kinetics_.max_fraction())) return std::nullopt;
    return outcome;
  }

  [[nodiscard]] Stage<count> make_stage(double duration, double step, const Rates& rates) const {
    // theta goes from 1/2 (second order) to 1 (damped) as the stage outlasts solute relaxation.
    double relaxation_rate = rates.transport.coarse_conductance;
    for (std::size_t k = 0; k < count; ++k) {
      relaxation_rate += 4 * std::numbers::pi * rates.transport.diffusivity[k] * rates.radii[k];
    }
    const double stiffness = duration * relaxation_rate;
    Stage<count> stage{.old_fraction = fraction_,
                       .old_coarse_fraction = coarse_fraction_,
                       .implicitness = (1 + stiffness) / (2 + stiffness)};
    // The solvus moves to the time at which the matrix is taken.
    const double warming = heating_rate_ * ((stage.implicitness * duration) - (step / 2));
    const auto exchange = [&](double forward, const Equilibrium& equilibrium) {
      return Exchange{forward, forward * equilibrium.solubility *
                                   (1 + (equilibrium.solubility_slope * warming))};
    };
    stage.coarse_growth =
        exchange(duration * rates.transport.coarse_conductance, kinetics_.coarse_equilibrium());
    for (std::size_t k = 0; k < count; ++k) {
      const Equilibrium& equilibrium = kinetics_.equilibrium(k);
      stage.growth[k] = exchange(2 * duration * rates.transport.diffusivity[k], equilibrium);
      if (rates.nucleation[k].rate == 0) continue;
      const double size = square(rates.nucleation[k].radius);
      stage.newborn[k] = {
          rates.nucleation[k].rate * duration, size,
          populations_[k].newborn_enrichment(size, stage.growth[k].at(rates.matrix), equilibrium)};
    }
    return stage;
  }

  /// The sum of the relative errors in size, in number and in the coarse fraction.
  [[nodiscard]] double step_error(double step, const Rates& rates, const Outcome& half,
                                  const Outcome& full) const {
    const double extrapolated = std::max(0.0, (2 * half.coarse_fraction) - coarse_fraction_);
    double error = std::abs(full.coarse_fraction - extrapolated) / (0.1 * kinetics_.max_fraction());
    for (std::size_t k = 0; k < count; ++k) {
      const double number = populations_[k].moments().number + K::scales[k].step_number;
      const double born = rates.nucleation[k].rate * step;
      const double change = std::abs(born - (last_rates_.nucleation[k].rate * step));
      error += K::scales[k].error_weight *
               (populations_[k].growth_error(K::scales[k]) + (0.3 * square(born / number)) +
                (0.25 * change * step / ((step + last_step_) * (number + born))));
    }
    return error;
  }

  void accept(double step, const Rates& rates, const Outcome& full) {
    const double old_fraction = fraction_;
    fraction_ = coarse_fraction_ = full.coarse_fraction;
    for (std::size_t k = 0; k < count; ++k) {
      Population& population = populations_[k];
      population.accept();
      population.refine(K::scales[k], accuracy_.refinement, rates.nucleation[k].radius);
      if (full.newborn[k].number > 0 && full.newborn[k].radius >= K::scales[k].smallest_radius) {
        population.add(full.newborn[k], segment_);
      }
      fraction_ += population.moments().fraction;
      incubated_[k] += rates.nucleation[k].incubation * step;
    }
    kinetics_.elapse(step);
    fraction_rate_ = (fraction_ - old_fraction) / step;
    last_rates_ = rates;
    last_step_ = step;
    elapsed_ += step;
    age_ += step;
  }

  K kinetics_;
  Accuracy accuracy_;
  std::array<Population, count> populations_;
  std::array<double, count> incubated_{};
  double fraction_ = 0;
  double coarse_fraction_ = 0;

  HistoryPoint from_;
  int segment_ = 0;
  double age_ = 0;           // since the start [s]
  double heating_rate_ = 0;  // [K/s]
  double elapsed_ = 0;       // in this segment [s]

  double step_ = 1;  // the next, as planned [s]
  double longest_step_ = 0;
  double last_step_ = 0;
  double fraction_rate_ = 0;
  Rates last_rates_;
  long steps_ = 0;
};

}  // namespace remelt::wrought
