// binary_case TIME... solves the binary benchmark to these rising times [s]. It prints the mean
// seconds of one solve, then the state at each time.
#include "wrought/binary_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

int main(int argc, char** argv) {
  using namespace remelt::wrought;
  using Clock = std::chrono::steady_clock;
  try {
    if (argc < 2) throw std::invalid_argument("usage: binary_case TIME...");
    std::vector<double> times;
    for (const char* time : std::span(argv, argc).subspan(1)) times.push_back(std::stod(time));
    constexpr int solves = 20;
    std::vector<std::array<double, 4>> states;
    const Clock::time_point start = Clock::now();
    for (int solve = 0; solve < solves; ++solve) states = solve_binary_case(times, binary_accuracy);
    fmt::print("{}\n", std::chrono::duration<double>(Clock::now() - start).count() / solves);
    for (const auto& state : states) fmt::print("{}\n", fmt::join(state, ","));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
