// learning boosting|search FILE COLUMNS learns the last column of a matrix on one thread.
// `boosting` prints the seconds of a fit and of one prediction. `search` prints the seconds of the
// default grid search, and its best cross-validated MAE.
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "remelt/learn/grid_search.hpp"
#include "stopwatch.hpp"

namespace {

using namespace remelt::learn;

void time_boosting(const Matrix& features, std::span<const double> targets) {
  BoostedTrees trees;
  const double fit = seconds_of([&] { trees = BoostedTrees::fit(features, targets); });
  double sum = 0;
  const double all = seconds_of([&] {
    for (Eigen::Index row = 0; row < features.rows(); ++row) {
      sum += trees.predict({&features(row, 0), trees.feature_count()});
    }
  });
  if (!std::isfinite(sum)) throw std::runtime_error("the trees gave no number");
  fmt::print("{} {}\n", fit, all / features.rows());
}

void time_search(const Matrix& features, std::span<const double> targets) {
  double best = 0;
  const double seconds = seconds_of([&] { best = grid_search(features, targets).front().mae; });
  fmt::print("{} {}\n", seconds, best);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("usage: learning boosting|search FILE COLUMNS");
    const auto work = argv[1] == std::string("search") ? time_search : time_boosting;
    const int columns = std::stoi(argv[3]);
    std::ifstream file(argv[2]);
    const std::vector<double> numbers(std::istream_iterator<double>(file), {});
    const Eigen::Map<const Matrix> rows(numbers.data(), std::ssize(numbers) / columns, columns);
    const Eigen::VectorXd targets = rows.col(columns - 1);
    remelt::with_threads(1, [&] {
      work(rows.leftCols(columns - 1), {targets.data(), static_cast<std::size_t>(targets.size())});
    });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
