// Solves the speed box on one thread. It prints the seconds of the geometry, the seconds of the
// best of five solves, and the liquid fraction at the end.
#include "cast/speed_box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <functional>
#include <limits>

#include "remelt/core/control.hpp"

namespace {

double seconds_of(const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void time_speed_box() {
  using namespace remelt::cast;
  constexpr int solves = 5;
  Voxels voxels;
  const double geometry = seconds_of([&] { voxels = speed_box_voxels(); });
  double best = std::numeric_limits<double>::infinity();
  double liquid = 0;
  for (int solve = 0; solve < solves; ++solve) {
    best = std::min(best, seconds_of([&] { liquid = solve_speed_box(voxels).liquid_share; }));
  }
  fmt::print("{} {} {}\n", geometry, best, liquid);
}

}  // namespace

int main() {
  try {
    remelt::with_threads(1, time_speed_box);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
