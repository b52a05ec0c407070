#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

/// One point to predict. It brings every scale and prior, in the unit of the predicted quantity.
struct Query {
  double physics = 0;
  double scale = 1;                  ///< the size of the departures from the physics to expect here
  double scatter = 1;                ///< the physics' own standard deviation
  double extrapolation = 0;          ///< a further one, for lying beyond its validated range
  std::span<const double> features;  ///< for the trees
  std::span<const double> position;  ///< for the density weight; empty if that is not wanted
  /// Ways in which the physics may be wrong, each as large as one standard deviation.
  std::span<const double> basis;
  /// As Layout orders them. One unit of each is the least difference that matters.
  std::span<const double> coordinates;
  /// For each input that may be absent, how far it could move the result down, then up. Both are
  /// no_value if it was given.
  std::span<const double> gaps;
  /// False if it is known to be of none of the tested groups, however like one it is.
  bool may_be_tested = true;
};

/// Coordinates describe first the material, then its treatment, then anything derived from those.
struct Layout {
  std::size_t material = 0;
  std::size_t treatment = 0;
  /// So many of the treatment's first coordinates are new as soon as they leave the tested span.
  std::size_t spanned = 0;
};

/// Measurements of one quantity, a row each.
struct Dataset {
  std::vector<double> targets;
  std::vector<std::size_t> groups;  ///< rows of one group share an error, and are held out together
  std::vector<double> physics;
  std::vector<double> scales;
  std::vector<double> scatters;
  std::vector<double> extrapolations;
  Matrix features;
  Matrix positions;
  Matrix basis;
  Matrix coordinates;
  Matrix gaps;
  std::vector<double> position_floors;  ///< the least scale of each column of positions
  Layout layout;

  /// Fills in the rows from queries of one shape; targets and groups are left to the caller.
  void set_queries(std::span<const Query> queries);

  [[nodiscard]] std::size_t size() const { return targets.size(); }
  /// Valid as long as this dataset is.
  [[nodiscard]] Query query(std::size_t index) const;
  [[nodiscard]] Dataset subset(std::span<const std::size_t> rows) const;
  /// The rows by group, coordinates and target: an order that does not depend on the given one.
  [[nodiscard]] std::vector<std::size_t> order() const;
  [[nodiscard]] Dataset sorted() const { return subset(order()); }
};

}  // namespace remelt::learn
