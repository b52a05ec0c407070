#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "remelt/core/units.hpp"
#include "remelt/learn/dataset.hpp"

namespace remelt::learn {

/// A simulated quantity in no particular unit, of a material m and a treatment t. Its physics has
/// the wrong amplitude and misses a wave along t.
struct Point {
  std::array<double, 2> coordinates{};
  std::array<double, 2> basis{};
  std::array<double, 2> gaps{no_value, no_value};
  double extrapolation = 0;

  Point(double material, double treatment) : coordinates{material, treatment} {
    basis = {5, 0.2 * physics()};
  }
  [[nodiscard]] double physics() const { return 50 + (2 * coordinates[0]) + coordinates[1]; }
  [[nodiscard]] double truth() const {
    return (1.2 * physics()) + (3 * std::sin(coordinates[1] / 2));
  }
  [[nodiscard]] Query query() const {
    return {physics(), 10, 12, extrapolation, coordinates, coordinates, basis, coordinates, gaps};
  }
};

struct Workshop {
  int groups = 30;
  int rows_each = 4;
  double group_deviation = 1;
  double noise = 1;
  unsigned seed = 1;

  /// Each group is one material. Both coordinates lie from 0 to 10.
  [[nodiscard]] Dataset tests() const {
    std::mt19937 random(seed);
    const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) * 0x1p-32; };
    const auto normal = [&] {
      const double radius = std::sqrt(-2 * std::log(uniform()));
      return radius * std::cos(2 * std::numbers::pi * uniform());
    };
    Dataset data{.position_floors = {1, 1}, .layout = {1, 1}};
    std::vector<Point> points;
    for (int group = 0; group < groups; ++group) {
      const double material = 10 * uniform();
      const double effect = group_deviation * normal();
      for (int i = 0; i < rows_each; ++i) {
        points.emplace_back(material, 10 * uniform());
        data.targets.push_back(points.back().truth() + effect + (noise * normal()));
        data.groups.push_back(group);
      }
    }
    std::vector<Query> queries(points.size());
    std::ranges::transform(points, queries.begin(), &Point::query);
    data.set_queries(queries);
    return data;
  }
};

}  // namespace remelt::learn
