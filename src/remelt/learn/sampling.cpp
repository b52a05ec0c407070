#include "remelt/learn/sampling.hpp"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/sobol.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <tuple>

#include "remelt/core/error.hpp"

namespace remelt::learn {

std::vector<std::vector<std::size_t>> sobol_lattice(std::span<const std::size_t> levels,
                                                    std::size_t count) {
  if (std::accumulate(levels.begin(), levels.end(), 1.0, std::multiplies{}) <
      static_cast<double>(count)) {
    throw InputError("the design asks for more points than its steps allow");
  }
  boost::random::sobol_engine<std::uint32_t, 32> sequence(levels.size());
  std::set<std::vector<std::size_t>> seen;
  std::vector<std::vector<std::size_t>> points;
  std::vector<std::size_t> point(levels.size());
  while (points.size() < count) {
    for (std::size_t axis = 0; axis < levels.size(); ++axis) {
      point[axis] = (std::uint64_t{sequence()} * levels[axis]) >> 32;
    }
    if (seen.insert(point).second) points.push_back(point);
  }
  return points;
}

Split stratified_split(std::span<const std::size_t> strata, double test_share,
                       std::mt19937_64& random) {
  // Rows are taken at even steps from a list that is shuffled within each stratum.
  std::vector<std::tuple<std::size_t, std::uint64_t, std::size_t>> order;
  order.reserve(strata.size());
  for (std::size_t row = 0; row < strata.size(); ++row)
    order.emplace_back(strata[row], random(), row);
  std::ranges::sort(order);
  Split split;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const auto due = std::lround(test_share * static_cast<double>(place + 1));
    (std::ssize(split.test) < due ? split.test : split.training)
        .push_back(std::get<2>(order[place]));
  }
  return split;
}

double standard_normal(std::mt19937_64& random) {
  return boost::random::normal_distribution<>()(random);
}

}  // namespace remelt::learn
