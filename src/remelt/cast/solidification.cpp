#include "remelt/cast/solidification.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/cast/filling.hpp"
#include "remelt/cast/freezing_recorder.hpp"
#include "remelt/cast/heat_system.hpp"
#include "remelt/cast/probe.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

constexpr double longest_freezing = 24 * hour;

[[noreturn]] void refuse_endless(std::string_view cause) {
  throw InputError(fmt::format("the casting can never freeze: {}", cause));
}

[[noreturn]] void refuse_slow() {
  refuse_endless(
      "it would take over 24 h: raise h_W_m2K or wall_mm, or cool the mould or its surroundings");
}

std::vector<MetalCell> metal_cells(const Voxels& voxels) {
  std::vector<MetalCell> cells;
  cells.reserve(std::ranges::count(voxels.bodies, casting_body) +
                std::ranges::count(voxels.pieces, casting_body, &Piece::body));
  auto piece = voxels.pieces.begin();
  for (CellIndex cell = 0; cell < voxels.bodies.size(); ++cell) {
    if (voxels.bodies[cell] == casting_body) cells.push_back({cell, 1});
    for (; piece != voxels.pieces.end() && piece->cell == cell; ++piece) {
      if (piece->body == casting_body) cells.push_back({cell, piece->volume});
    }
  }
  if (cells.empty()) {
    throw InputError("no metal lies on the grid: check the part and the cell size");
  }
  return cells;
}

class Run {
 public:
  Run(const Voxels& voxels, const Casting& casting, const SolveOptions& options)
      : casting_(casting),
        options_(options),
        result_{.cells = metal_cells(voxels)},
        system_(voxels, casting),
        metal_(system_.metal()),
        filling_(metal_, casting.fill_time),
        recorder_(metal_) {
    for (const Vector& point : casting.probes) probes_.emplace_back(metal_.grid(), point);
    result_.probes.resize(probes_.size());
    if (std::isinf(options.end_time) && system_.least_freezing_time() > longest_freezing) {
      refuse_slow();
    }
  }

  Solidification solve(const Control& control) && {
    for (look(); time_ < options_.end_time && !finished();) {
      if (std::isinf(options_.end_time)) refuse_if_stalled();
      double step =
          system_.step_within(options_.step_share == 0 ? 0 : resolution(options_.step_share));
      if (!filling_.full()) step = std::min(step, casting_.fill_time / 100);
      step = std::min(step, options_.end_time - time_);
      filling_.rise_until(time_ + (step / 2));
      system_.advance(step);
      time_ += step;
      ++result_.steps;
      // Where stability keeps the steps short, most of them need no look.
      const double interval = resolution(std::max(options_.step_share, 0.002));
      if (time_ + step - recorder_.last_look() > interval || time_ >= options_.end_time) look();
      const double frozen = recorder_.frozen_share();
      control.report(fmt::format("{:.0f} % frozen at {:.1f} s", std::floor(100 * frozen), time_),
                     std::max(frozen, time_ / options_.end_time));
    }
    return conclude();
  }

 private:
  /// A time that is short beside the freezing still to come: what freezes late freezes slowly.
  [[nodiscard]] double resolution(double share) const {
    return share * std::max(time_ - casting_.fill_time, 3 * system_.contact_time());
  }

  /// Cooling can die away, as where h falls to 0 or the mould heats through. That shows long before
  /// 24 h have been simulated. The rate is taken over ever longer spans.
  void refuse_if_stalled() {
    constexpr double first_check = 60;  // after the fill [s]
    constexpr double margin = 10;       // for a rate that recovers
    if (time_ > longest_freezing) refuse_slow();
    if (time_ < std::max(casting_.fill_time + first_check, 2 * checked_time_)) return;
    const double heat = system_.heat_above_solidus();
    const double rate = std::abs(checked_heat_ - heat) / (time_ - checked_time_);
    if (heat > margin * longest_freezing * rate) refuse_slow();
    checked_time_ = time_;
    checked_heat_ = heat;
  }

  [[nodiscard]] bool is_filled(Slot slot) const {
    return slot < metal_.filled_chunks() * kernels::lanes;
  }

  [[nodiscard]] Freezing freezing_at(const Probe& probe) const {
    Freezing freezing;
    for (const auto member : {&Freezing::liquidus_time, &Freezing::eutectic_time,
                              &Freezing::solidus_time, &Freezing::gradient}) {
      freezing.*member =
          static_cast<float>(probe([&](Slot slot) { return recorder_.freezing(slot).*member; }));
    }
    return freezing;
  }

  [[nodiscard]] bool finished() const {
    if (time_ < options_.least_time) return false;
    if (!options_.until_probes_freeze) return recorder_.frozen_share() == 1;
    return std::ranges::all_of(
        probes_, [&](const Probe& probe) { return has_value(freezing_at(probe).solidus_time); });
  }

  void look() {
    recorder_.look(time_);
    result_.times.push_back(time_);
    for (std::size_t i = 0; i < probes_.size(); ++i) {
      result_.probes[i].temperature.push_back(probes_[i](
          [&](Slot slot) { return is_filled(slot) ? metal_.temperature(slot) : no_value; }));
    }
    if (options_.frame_interval == 0) return;
    if (time_ < next_frame_ && time_ < options_.end_time && !finished()) return;
    next_frame_ = (std::floor(time_ / options_.frame_interval) + 1) * options_.frame_interval;
    Frame frame{time_, filling_.level(), result_.cells};
    for (const MetalCell& cell : result_.cells) {
      const Slot slot = *metal_.grid().slot_of(cell.cell);
      const double enthalpy = metal_.enthalpy()[slot];
      frame.temperature.push_back(is_filled(slot) ? metal_.temperature(slot) : no_value);
      frame.solid_fraction.push_back(is_filled(slot) ? metal_.law().solid_fraction(enthalpy)
                                                     : no_value);
    }
    options_.on_frame(frame);
  }

  Solidification conclude() {
    double volume = 0;
    double liquid = 0;
    for (Slot slot = 0; slot < metal_.grid().slots(); ++slot) {
      const double cell = metal_.grid().volume(slot);
      volume += cell;
      if (cell > 0) liquid += cell * (1 - metal_.law().solid_fraction(metal_.enthalpy()[slot]));
    }
    result_.liquid_share = liquid / volume;
    for (MetalCell& cell : result_.cells) {
      cell.freezing = recorder_.freezing(*metal_.grid().slot_of(cell.cell));
    }
    for (std::size_t i = 0; i < probes_.size(); ++i) {
      result_.probes[i].freezing = freezing_at(probes_[i]);
    }
    result_.energy_error = system_.energy_error();
    result_.coldest_front = filling_.coldest_front();
    if (!has_value(result_.liquid_share)) throw SolveError("the heat solver did not stay finite");
    return std::move(result_);
  }

  const Casting& casting_;
  const SolveOptions& options_;
  Solidification result_;
  HeatSystem system_;
  BodyField& metal_;
  Filling filling_;
  FreezingRecorder recorder_;
  std::vector<Probe> probes_;
  double time_ = 0;
  double next_frame_ = 0;
  double checked_time_ = 0;
  double checked_heat_ = no_value;
};

}  // namespace

Solidification solidify(const Voxels& voxels, const Casting& casting, const SolveOptions& options,
                        const Control& control) {
  const double solidus = casting.bodies[casting_body].material.path.value().solidus();
  const double mould = casting.bodies[mould_body].initial_temperature;
  if (mould >= solidus && std::isinf(options.end_time)) {
    refuse_endless(
        fmt::format("the mould starts at {:g} C, and the solidus is {:.0f} C: lower "
                    "initial_C, or give end_s to follow a hot shell as it cools",
                    to_celsius(mould), to_celsius(solidus)));
  }
  return Run(voxels, casting, options).solve(control);
}

}  // namespace remelt::cast
