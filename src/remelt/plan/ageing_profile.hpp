#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "remelt/core/units.hpp"

// A cycle is kept in the oven's own units, so that the figures written are the figures judged.
namespace remelt::plan {

struct Span {
  double low = 0;
  double high = 0;
};

/// One hold, and the chance of passing after it.
struct Cycle {
  double celsius = no_value;
  double hours = no_value;
  double chance = no_value;
};

/// The chance of passing after each of these ascending holds at one temperature.
using ChanceCurve =
    std::function<std::vector<double>(double celsius, std::span<const double> hours)>;

/// Both ends, and holds of three significant figures between them, at most about this ratio apart.
[[nodiscard]] std::vector<double> hold_grid(Span hours, double ratio);

/// The chance against the hold at one temperature. It starts from a grid, and is sampled more
/// finely wherever an answer needs it, down to three significant figures.
class AgeingProfile {
 public:
  /// The curve must outlive it.
  AgeingProfile(const ChanceCurve& curve, double celsius, std::span<const double> hours,
                double confidence);

  /// Samples about 3 % apart wherever the chance comes within reach of this one, to find steps.
  void look_closely_near(double chance);

  [[nodiscard]] std::optional<Cycle> earliest_safe();
  /// Each unbroken run of safe holds [h].
  [[nodiscard]] std::vector<Span> safe_spans();
  [[nodiscard]] Cycle likeliest();
  /// The same among the holds tried so far.
  [[nodiscard]] Cycle likeliest_sample() const;

 private:
  [[nodiscard]] bool is_safe(std::size_t i) const { return samples_[i].chance >= confidence_; }
  [[nodiscard]] bool may_hide_crossing(std::size_t i) const;
  [[nodiscard]] bool may_cross_after(std::size_t i) const;
  [[nodiscard]] std::size_t first_safe() const;
  void sample(std::span<const double> hours);
  /// Samples between i and i + 1 wherever wanted(i). False if there was no room anywhere.
  /// One solve serves all the cuts.
  bool subdivide(const std::function<bool(std::size_t)>& wanted, int parts = 4);

  const ChanceCurve* curve_;
  double celsius_;
  double confidence_;
  std::vector<Cycle> samples_;  ///< by ascending hold
};

}  // namespace remelt::plan
