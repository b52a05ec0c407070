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
    approach(time);
    while (elapsed_ < time - from_.time) {
      const double planned = step_;
      const double rest = time - from_.time - elapsed_;
      if (const double error = take_step(rest); has_value(error)) {
        elapsed_ = time - from_.time;
        step_ = std::min(planned, rest / std::sqrt(error));
      }
      approach(time);
    }
  }

 private:
  using Nucleations = std::array<Nucleation, count>;

  /// Where a step ends.
  struct Outcome {
    double coarse_fraction = 0;
    std::array<Cohort, count> newborn;
  };

  [[nodiscard]] double next_step() const { return std::min(step_, longest_step_); }

  /// Tries a step and plans the next. Gives its error, in tolerances; no_value if it was refused.
  double take_step(double step) {
    if (++steps_ > accuracy_.most_steps + (10L * segment_) || !(step > 0)) {
      throw SolveError("the precipitation solver did not finish");
    }
    const double middle = elapsed_ + (step / 2);
    kinetics_.set_temperature(from_.temperature + (heating_rate_ * middle));
    step_ = step / 4;  // Stands if a stage fails.

    const std::optional<Balance> half = half_step(step);
    if (!half) return no_value;
    const MatrixState matrix = kinetics_.matrix(half->fraction);
    const Transport<count> transport = kinetics_.transport(half->fraction);
    Stage<count> stage = make_stage(step, step, transport);
    const Nucleations nucleation = nucleate(stage, step, matrix, transport);
    const std::optional<Outcome> full = full_step(stage, (2 * half->fraction) - fraction_);
    if (!full) return no_value;

    const double error = step_error(step, *half, *full) / accuracy_.tolerance;
    if (!(error <= 10)) {
      step_ = step * std::max(0.2, 1 / std::sqrt(error));
      return no_value;
    }
    step_ = step * std::min(4.0, 1 / std::sqrt(std::sqrt(error)));
    accept(step, stage, nucleation, *full);
    return error;
  }

  /// It need only be of first order, so nuclei form in it as they did in the last step.
  std::optional<Balance> half_step(double step) {
    for (std::size_t k = 0; k < count; ++k) populations_[k].begin_step(kinetics_.equilibrium(k));
    Stage<count> stage = make_stage(step / 2, step, kinetics_.transport(fraction_));
    stage.newborn = births_;
    for (Newborn& newborn : stage.newborn) newborn.number *= step / 2;
    const std::optional<Balance> balance = balance_solute(
        kinetics_, stage, populations_, fraction_ + (fraction_rate_ * step / 2), 0.1);
    for (std::size_t k = 0; balance && k < count; ++k) {
      populations_[k].grow_midway(stage.growth[k].at(balance->matrix));
    }
    return balance;
  }

  /// Gives the full step its newborn, at the rates of the matrix in its middle.
  Nucleations nucleate(Stage<count>& stage, double step, const MatrixState& matrix,
                       const Transport<count>& transport) const {
    Nucleations all;
    for (std::size_t k = 0; k < count; ++k) {
      const double number = populations_[k].moments().number + (births_[k].number * step / 2);
      all[k] = kinetics_.nucleation(k, matrix,
                                    {transport.diffusivity[k], number, incubated_[k], step / 2});
    }
    for (std::size_t k = 0; k < count; ++k) {
      const Growth growth = stage.growth[k].at(matrix);
      if (is_negligible(k, all[k], growth, step)) continue;
      const double size = square(all[k].radius);
      stage.newborn[k] = {affordable({all[k].rate * step, all[k].radius}), size,
                          populations_[k].newborn_enrichment(size, growth)};
    }
    return all;
  }

  /// Nuclei are left out if they are few beside the others and take next to none of the solute, or
  /// if at this rate since the start they would still be few and would not have grown, as
  /// precipitates are in storage. The short steps of a dense history must not make them seem few.
  [[nodiscard]] bool is_negligible(std::size_t k, const Nucleation& nuclei, Growth growth,
                                   double step) const {
    const double tolerance = accuracy_.tolerance;
    const double age = age_ + step;
    const double born = nuclei.rate * std::max(step, 1e-3 * age);
    if (born < 1e9) return true;
    return (born < 1e-3 * tolerance * populations_[k].moments().number &&
            solute_share({born, nuclei.radius}) < 0.1 * tolerance) ||
           (nuclei.rate * age < 10 * tolerance * K::scales[k].step_number &&
            growth.gain * age < 0.1 * tolerance * square(nuclei.radius) * step);
  }

  /// The share of the solute now left that these particles would take.
  [[nodiscard]] double solute_share(Cohort cohort) const {
    return cohort.fraction() / (kinetics_.max_fraction() - fraction_);
  }

  /// Where the matrix is all but drained, nucleation is stiff: it would stop itself within the
  /// step. So nuclei take at most a quarter of what is left. It is a change of second order.
  [[nodiscard]] double affordable(Cohort nuclei) const {
    return nuclei.number / (1 + square(2 * solute_share(nuclei)));
  }

  std::optional<Outcome> full_step(const Stage<count>& stage, double guess) {
    const std::optional<Balance> balance =
        balance_solute(kinetics_, stage, populations_, guess, 0.03);
    if (!balance) return std::nullopt;
    Outcome full{.coarse_fraction = balance->coarse_fraction};
    double fraction = full.coarse_fraction;
    for (std::size_t k = 0; k < count; ++k) {
      const Growth growth = stage.growth[k].at(balance->matrix);
      if (const Newborn& newborn = stage.newborn[k]; newborn.number > 0) {
        full.newborn[k] = {newborn.number, std::sqrt(newborn.grown_size(growth))};
      }
      fraction += full.newborn[k].fraction() + populations_[k].grow_fully(growth, K::scales[k]);
    }
    if (!(fraction < kinetics_.max_fraction())) return std::nullopt;
    return full;
  }

  /// From the old state through the first duration of a step, without nuclei.
  [[nodiscard]] Stage<count> make_stage(double duration, double step,
                                        const Transport<count>& transport) const {
    // theta goes from 1/2 (second order) to 1 (damped) as the stage outlasts solute relaxation.
    double relaxation_rate = transport.coarse_conductance;
    for (std::size_t k = 0; k < count; ++k) {
      relaxation_rate +=
          4 * std::numbers::pi * populations_[k].moments().radii * transport.diffusivity[k];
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
        exchange(duration * transport.coarse_conductance, kinetics_.coarse_equilibrium());
    for (std::size_t k = 0; k < count; ++k) {
      stage.growth[k] = exchange(2 * duration * transport.diffusivity[k], kinetics_.equilibrium(k));
    }
    return stage;
  }

  /// The sum of the relative errors in size, in number and in the coarse fraction.
  [[nodiscard]] double step_error(double step, const Balance& half, const Outcome& full) const {
    const double extrapolated = std::max(0.0, (2 * half.coarse_fraction) - coarse_fraction_);
    double error = std::abs(full.coarse_fraction - extrapolated) / (0.1 * kinetics_.max_fraction());
    for (std::size_t k = 0; k < count; ++k) {
      const double number = populations_[k].moments().number + K::scales[k].step_number;
      const double born = full.newborn[k].number;
      const double change = std::abs(born - (births_[k].number * step));
      error += K::scales[k].error_weight *
               ((0.3 * square(born / number)) +
                (0.25 * change * step / ((step + last_step_) * (number + born))) +
                populations_[k].growth_error(K::scales[k]));
    }
    return error;
  }

  void accept(double step, const Stage<count>& stage, const Nucleations& nucleation,
              const Outcome& full) {
    // Neighbours drift apart slowly: splitting them more often gains no accuracy.
    constexpr long steps_between_splits = 4;
    const bool splitting = ++accepted_steps_ % steps_between_splits == 0;
    const double old_fraction = fraction_;
    fraction_ = coarse_fraction_ = full.coarse_fraction;
    births_ = stage.newborn;
    for (std::size_t k = 0; k < count; ++k) {
      Population& population = populations_[k];
      population.accept();
      if (splitting) population.refine(K::scales[k], accuracy_.refinement, nucleation[k].radius);
      if (full.newborn[k].radius >= K::scales[k].smallest_radius) {
        population.add(full.newborn[k], segment_, accuracy_.tolerance);
      }
      fraction_ += population.moments().fraction;
      incubated_[k] += nucleation[k].incubation * step;
      births_[k].number /= step;
    }
    kinetics_.elapse(step);
    fraction_rate_ = (fraction_ - old_fraction) / step;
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
  std::array<Newborn, count> births_;  // of the last step, in each second
  long steps_ = 0;
  long accepted_steps_ = 0;
};

}  // namespace remelt::wrought
