#include "remelt/learn/familiarity.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/learn/blob.hpp"
#include "remelt/learn/estimate.hpp"
#include "remelt/learn/neighbours.hpp"
#include "remelt/learn/statistics.hpp"

namespace remelt::learn {
namespace {

// Distances in units of the coordinates.
constexpr double least_spacing = 1;
constexpr double widest_spacing = 2.5;
constexpr std::array passages{4.5, 2.5};  // from known to new, for material and treatment

/// The distance within which most of the points have another.
double spacing_of(const Neighbours& tested) {
  std::vector<double> distances(tested.points().rows());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    distances[i] = tested.nearest(row(tested.points(), i), 2).back().distance;
  }
  std::ranges::sort(distances);
  // A handful of points far apart are islands, and say nothing of what lies between them.
  const double crowd = smooth_step(static_cast<double>(distances.size()) / 20);
  return std::lerp(least_spacing,
                   std::clamp(quantile(distances, 0.8), least_spacing, widest_spacing), crowd);
}

/// The end of an absent input's range counts as the end of an interval.
Widening widen(const Query& query, double extrapolation_variance, const auto& share_of) {
  double below = 0;
  double above = 0;
  for (std::size_t input = 0; 2 * input < query.gaps.size(); ++input) {
    below += share_of(input) * square(value_or(query.gaps[2 * input], 0) / interval_deviations);
    above +=
        share_of(input) * square(value_or(query.gaps[(2 * input) + 1], 0) / interval_deviations);
  }
  return {std::sqrt(below + extrapolation_variance), std::sqrt(above + extrapolation_variance)};
}

}  // namespace

Widening untested_widening(const Query& query) {
  return widen(query, square(query.extrapolation), [](std::size_t) { return 1.0; });
}

Familiarity Familiarity::fit(const Dataset& data) {
  Familiarity found;
  const std::array widths{data.layout.material, data.layout.treatment};
  Eigen::Index first = 0;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const auto width = static_cast<Eigen::Index>(widths[i]);
    Part& part = found.parts_[i];
    part.tested = std::make_shared<const Neighbours>(
        distinct_rows(data.coordinates.middleCols(first, width)));
    part.spacing = spacing_of(*part.tested);
    first += width;
  }
  const auto spanned =
      found.parts_[1].tested->points().leftCols(static_cast<Eigen::Index>(data.layout.spanned));
  found.parts_[1].span.resize(2, spanned.cols());
  found.parts_[1].span.row(0) = spanned.colwise().minCoeff();
  found.parts_[1].span.row(1) = spanned.colwise().maxCoeff();
  for (Eigen::Index column = 0; column < data.gaps.cols(); column += 2) {
    found.given_shares_.push_back(data.gaps.col(column).array().isNaN().cast<double>().mean());
  }
  found.extrapolation_ = std::ranges::max(data.extrapolations);
  return found;
}

double Familiarity::Part::remoteness(std::span<const double> point) const {
  double beyond = 0;
  for (Eigen::Index axis = 0; axis < span.cols(); ++axis) {
    beyond += square(std::max({span(0, axis) - point[axis], point[axis] - span(1, axis), 0.0}));
  }
  return std::max(tested->nearest(point, 1)[0].distance - spacing, std::sqrt(beyond));
}

double Familiarity::novelty(const Query& query) const {
  double known = 1;
  std::span<const double> rest = query.coordinates;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    known *= 1 - smooth_step(parts_[i].remoteness(rest) / passages[i]);
    rest = rest.subspan(parts_[i].tested->points().cols());
  }
  return 1 - known;
}

Widening Familiarity::widening(const Query& query, double novelty) const {
  return widen(query, square(std::max(query.extrapolation - ((1 - novelty) * extrapolation_), 0.0)),
               [&](std::size_t input) { return given_shares_[input]; });
}

nlohmann::json Familiarity::to_json() const {
  nlohmann::json stored{{"given_shares", to_blob(given_shares_)},
                        {"extrapolation", extrapolation_}};
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    stored[i == 0 ? "material" : "treatment"] = {{"tested", to_blob(parts_[i].tested->points())},
                                                 {"spacing", parts_[i].spacing}};
  }
  if (parts_[1].span.size() > 0) stored["span"] = to_blob(parts_[1].span);
  return stored;
}

Familiarity Familiarity::from_json(const nlohmann::json& stored, const Query& shape) {
  Familiarity read;
  std::size_t columns_left = shape.coordinates.size();
  for (std::size_t i = 0; i < read.parts_.size(); ++i) {
    const nlohmann::json& part = read_member(stored, i == 0 ? "material" : "treatment");
    read.parts_[i] = {read_neighbours(part, "tested", columns_left), read_number(part, "spacing")};
    columns_left -= read.parts_[i].tested->points().cols();
  }
  if (stored.contains("span")) {
    Part& treatment = read.parts_[1];
    treatment.span = read_matrix(stored, "span");
    require_intact(
        treatment.span.rows() == 2 && treatment.span.cols() <= treatment.tested->points().cols(),
        "span");
  }
  read.given_shares_ = read_vector<double>(stored, "given_shares");
  read.extrapolation_ = read_number(stored, "extrapolation");
  require_intact(
      2 * read.given_shares_.size() == shape.gaps.size() &&
          std::ranges::all_of(read.given_shares_, [](double share) { return share >= 0; }),
      "given_shares");
  return read;
}

}  // namespace remelt::learn
