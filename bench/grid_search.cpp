// grid_search FILE THREADS runs the default grid search on rows of six features and a target. It
// prints the seconds that took, and the best cross-validated MAE.
#include "remelt/learn/grid_search.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

int main(int argc, char** argv) {
  using namespace remelt::learn;
  using Clock = std::chrono::steady_clock;
  try {
    if (argc != 3) throw std::invalid_argument("usage: grid_search FILE THREADS");
    constexpr int features = 6;
    std::ifstream file(argv[1]);
    const std::vector<double> numbers(std::istream_iterator<double>(file), {});
    const Eigen::Map<const Matrix> rows(numbers.data(), std::ssize(numbers) / (features + 1),
                                        features + 1);
    const Eigen::VectorXd targets = rows.col(features);
    double best = 0;
    const Clock::time_point start = Clock::now();
    remelt::with_threads(std::stoi(argv[2]), [&] {
      best = grid_search(rows.leftCols(features),
                         {targets.data(), static_cast<std::size_t>(targets.size())})
                 .front()
                 .mae;
    });
    fmt::print("{} {}\n", std::chrono::duration<double>(Clock::now() - start).count(), best);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
