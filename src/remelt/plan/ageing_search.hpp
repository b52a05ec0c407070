#pragma once

#include <vector>

#include "remelt/plan/ageing_profile.hpp"

namespace remelt::plan {

/// What the oven can do, and how sure a cycle must be. The defaults keep 10 K inside the validated
/// range, and shun holds so short that the heat-up decides the result.
struct AgeingLimits {
  static constexpr double shortest_hold = 0.01;  ///< that can be asked for [h]

  Span celsius{160, 200};
  Span hours{0.5, 24};
  double confidence = 0.95;

  /// Throws InputError if they are out of order or out of range.
  void check() const;
};

/// An unbroken run of safe holds at one temperature.
struct SafeSpan {
  double celsius = no_value;
  Span hours;
};

struct AgeingPlan {
  bool safe = false;
  Cycle cycle;                     ///< the shortest safe one, or else the likeliest to pass
  double latest_hours = no_value;  ///< until which the hold stays safe at that temperature
  std::vector<SafeSpan> window;    ///< at every 5 K, and at the cycle's temperature
};

/// A curve with steps, as that of trees is, needs a denser search.
enum class Smoothness : unsigned char { smooth, stepped };

/// Among equally short holds it takes the likeliest to pass. Throws InputError on bad limits.
[[nodiscard]] AgeingPlan plan_ageing(const ChanceCurve& curve, const AgeingLimits& limits,
                                     Smoothness smoothness);

/// The chance over a grid of temperatures and holds, for drawing.
[[nodiscard]] std::vector<Cycle> chance_map(const ChanceCurve& curve, const AgeingLimits& limits);

}  // namespace remelt::plan
