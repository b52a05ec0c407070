#include "remelt/learn/dataset.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace remelt::learn {

void Dataset::set_queries(std::span<const Query> queries) {
  const auto list = [&](double Query::* member) {
    std::vector<double> values(queries.size());
    std::ranges::transform(queries, values.begin(), member);
    return values;
  };
  const auto stack = [&](std::span<const double> Query::* member) {
    Matrix matrix(std::ssize(queries), queries.empty() ? 0 : std::ssize(queries.front().*member));
    double* cell = matrix.data();
    for (const Query& one : queries) cell = std::ranges::copy(one.*member, cell).out;
    return matrix;
  };
  physics = list(&Query::physics);
  scales = list(&Query::scale);
  scatters = list(&Query::scatter);
  extrapolations = list(&Query::extrapolation);
  features = stack(&Query::features);
  positions = stack(&Query::position);
  basis = stack(&Query::basis);
  coordinates = stack(&Query::coordinates);
  gaps = stack(&Query::gaps);
}

Query Dataset::query(std::size_t index) const {
  return {.physics = physics[index],
          .scale = scales[index],
          .scatter = scatters[index],
          .extrapolation = extrapolations[index],
          .features = row(features, index),
          .position = row(positions, index),
          .basis = row(basis, index),
          .coordinates = row(coordinates, index),
          .gaps = row(gaps, index)};
}

Dataset Dataset::subset(std::span<const std::size_t> rows) const {
  Dataset part{.position_floors = position_floors, .layout = layout};
  std::vector<Query> queries;
  queries.reserve(rows.size());
  for (const std::size_t index : rows) {
    queries.push_back(query(index));
    part.targets.push_back(targets[index]);
    part.groups.push_back(groups[index]);
  }
  part.set_queries(queries);
  return part;
}

std::vector<std::size_t> Dataset::order() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    if (groups[a] != groups[b]) return groups[a] < groups[b];
    if (!std::ranges::equal(row(coordinates, a), row(coordinates, b))) {
      return std::ranges::lexicographical_compare(row(coordinates, a), row(coordinates, b));
    }
    return std::tie(physics[a], targets[a]) < std::tie(physics[b], targets[b]);
  });
  return order;
}

}  // namespace remelt::learn
