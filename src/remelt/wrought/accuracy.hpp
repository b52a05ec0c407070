#pragma once

namespace remelt::wrought {

/// How finely precipitation is solved.
struct Accuracy {
  double tolerance = 0.012;   ///< relative error allowed in one step
  double refinement = 1;      ///< multiplies each population's resolution in size
  long most_steps = 200'000;  ///< beyond these, and 10 for each segment, the solver gives up

  /// Fine enough to measure the default's error by, at about 40 times the cost.
  [[nodiscard]] static constexpr Accuracy converged() { return {1e-4, 10, 2'000'000}; }
};

}  // namespace remelt::wrought
