#include "remelt/learn/known_groups.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "remelt/learn/blob.hpp"
#include "remelt/learn/neighbours.hpp"
#include "remelt/learn/statistics.hpp"

namespace remelt::learn {
namespace {

/// Materials farther apart than this, in units, are never taken for one.
constexpr double widest_radius = 0.08;
enum Field : unsigned char { mean, explained, shared, radius, fields };

}  // namespace

KnownGroups KnownGroups::fit(const Conditions& conditions, std::size_t columns,
                             std::span<const GroupEffect> effects) {
  KnownGroups known;
  known.materials_ = std::make_shared<const Neighbours>(
      distinct_rows(conditions.coordinates.leftCols(static_cast<Eigen::Index>(columns))));
  const Matrix& materials = known.materials_->points();
  std::vector<std::set<std::size_t>> owners(materials.rows());
  for (std::size_t group = 0; group < conditions.groups.size(); ++group) {
    const auto [first, count] = conditions.groups[group];
    for (Eigen::Index i = first; i < first + count; ++i) {
      owners[known.materials_->nearest(row(conditions.coordinates, i), 1)[0].row].insert(group);
    }
  }

  // Where groups often share a material, a match says little, so every effect is discounted.
  known.effects_ = Matrix::Zero(materials.rows(), fields);
  double claims = 0;
  double sole_claims = 0;
  for (Eigen::Index i = 0; i < materials.rows(); ++i) {
    const Neighbour other = known.materials_->nearest(row(materials, i), 2).back();
    const bool alone = std::cmp_equal(other.row, i);
    known.effects_(i, radius) = alone ? widest_radius : std::min(widest_radius, other.distance / 2);
    claims += static_cast<double>(owners[i].size());
    if (owners[i].size() != 1) continue;
    if (other.distance > widest_radius / 2 || owners[other.row] == owners[i]) ++sole_claims;
    known.effects_(i, mean) = effects[*owners[i].begin()].mean;
    known.effects_(i, explained) = effects[*owners[i].begin()].explained;
    known.effects_(i, shared) = effects[*owners[i].begin()].shared;
  }
  known.effects_.leftCols(radius) *= sole_claims / claims;
  return known;
}

GroupEffect KnownGroups::effect(std::span<const double> coordinates) const {
  const auto [index, distance] = materials_->nearest(coordinates, 1)[0];
  const std::span<const double> found = row(effects_, index);
  if (distance >= found[radius]) return {};
  const double share = 1 - smooth_step(distance / found[radius]);
  return {share * found[mean], share * found[explained], share * found[shared]};
}

nlohmann::json KnownGroups::to_json() const {
  return {{"materials", to_blob(materials_->points())}, {"effects", to_blob(effects_)}};
}

KnownGroups KnownGroups::from_json(const nlohmann::json& stored, std::size_t coordinates) {
  KnownGroups known;
  known.materials_ = read_neighbours(stored, "materials", coordinates);
  known.effects_ = read_matrix(stored, "effects");
  require_intact(known.effects_.rows() == known.materials_->points().rows() &&
                     known.effects_.cols() == fields &&
                     known.effects_.col(explained).maxCoeff() <= 1,
                 "effects");
  return known;
}

}  // namespace remelt::learn
