// Solves the speed box on one thread. It prints the CPU seconds of the geometry, those of the
// best of five solves, and the liquid fraction at the end.
#include "cast/speed_box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <functional>
#include <limits>

#include "remelt/core/control.hpp"

namespace {

/// Processor time, as OpenFOAM reports its own.
double cpu_seconds_of(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void time_speed_box() {
  using namespace remelt::cast;
  constexpr int solves = 5;
  Voxels voxels;
  const double geometry = cpu_seconds_of([&] { voxels = speed_box_voxels(); });
  double best = std::numeric_limits<double>::infinity();
  double liquid = 0;
  for (int solve = 0; solve < solves; ++solve) {
    best = std::min(best, cpu_seconds_of([&] { liquid = solve_speed_box(voxels).liquid_share; }));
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
