#include "remelt/learn/density_weight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/random/sobol.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <stdexcept>
#include <utility>

#include "remelt/core/control.hpp"
#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/learn/neighbours.hpp"
#include "remelt/learn/statistics.hpp"

namespace remelt::learn {
namespace {

constexpr std::size_t most_columns = 32;
constexpr int most_samples = 10'000'000;

// Where the default departs from the printed algorithm. The values were chosen on simulated data.

/// Rows that round to the same multiple of this share of every floor are one condition.
constexpr double resolution = 1.0 / 16;
/// The widest scale, in floors. A few clusters far apart have a wide interquartile range, which
/// would make the untested gaps between them look small.
constexpr double widest_scale = 2;
/// The box leaves out this share of the conditions at each end of a column.
constexpr double box_tail = 0.05;
/// Its least half-width, in scales: a constant column still has an inside and an outside.
constexpr double least_half_width = 1;
/// d_close is this quantile of the sampled distances.
constexpr double close_quantile = 0.01;
/// Limits on the anchors, in scales. With many columns nearly all of the box is empty, so sampled
/// distances grow with the box, and unlimited anchors would trust what is far from every test.
constexpr Anchors largest_anchors{.close = 1, .far = 3};
/// The least d_far / d_close. Samples bunch in many dimensions, which would make r a step.
constexpr double least_contrast = 2.5;
/// No neighbour counts as farther than this, in scales. It also cuts the search short.
constexpr double default_reach = 2 * largest_anchors.far;

double reach(const DensitySettings& settings) {
  return settings.as_printed ? std::numeric_limits<double>::infinity() : default_reach;
}

bool valid(const DensitySettings& settings) {
  return settings.neighbours >= 1 && settings.neighbours <= Neighbours::most_neighbours &&
         settings.sharpness > 0 && settings.few_rows > 0 &&
         settings.many_rows >= settings.few_rows && settings.samples >= 1 &&
         settings.samples <= most_samples && settings.widening >= 0 &&
         std::isfinite(settings.sharpness + settings.many_rows + settings.widening);
}

bool all_positive(std::span<const double> values) {
  return std::ranges::all_of(values, [](double v) { return v > 0 && std::isfinite(v); });
}

/// Each condition once, in an order that does not depend on that of the rows.
Matrix distinct_conditions(Matrix points, std::span<const double> floors) {
  for (Eigen::Index column = 0; column < points.cols(); ++column) {
    const double step = resolution * floors[column];
    for (double& value : points.col(column)) value = step * std::round(value / step);
  }
  return distinct_rows(points);
}

/// One edge of the inference box, in scales.
struct Edge {
  double middle = 0;
  double half_width = 0;
};

Edge box_edge(const std::vector<double>& sorted, double scale, const DensitySettings& settings) {
  const double tail = settings.as_printed ? 0 : box_tail;
  const double low = quantile(sorted, tail) / scale;
  const double high = quantile(sorted, 1 - tail) / scale;
  return {std::midpoint(low, high), std::max((0.5 + settings.widening) * (high - low),
                                             settings.as_printed ? 0 : least_half_width)};
}

/// Points in the box, from a generator of 64-bit coordinates.
Matrix sample_box(const std::vector<Edge>& box, int count, auto generator) {
  Matrix samples(count, std::ssize(box));
  for (int sample = 0; sample < count; ++sample) {
    for (Eigen::Index column = 0; column < samples.cols(); ++column) {
      const double offset = (static_cast<double>(generator()) * 0x1p-63) - 1;
      samples(sample, column) = box[column].middle + (offset * box[column].half_width);
    }
  }
  return samples;
}

Anchors find_anchors(const Neighbours& neighbours, const std::vector<Edge>& box,
                     const DensitySettings& settings) {
  const Matrix samples = settings.as_printed
                             ? sample_box(box, settings.samples, std::mt19937_64(settings.seed))
                             : sample_box(box, settings.samples, boost::random::sobol(box.size()));
  std::vector<double> distances(settings.samples);
  parallel_for(distances.size(), [&](std::size_t i) {
    distances[i] = neighbours.mean_distance(row(samples, i), settings.neighbours, reach(settings));
  });
  std::ranges::sort(distances);
  const double median = quantile(distances, 0.5);
  if (settings.as_printed) return {distances.front(), median};
  const double close = std::min(quantile(distances, close_quantile), largest_anchors.close);
  return {close, std::clamp(median, least_contrast * close, largest_anchors.far)};
}

/// Where value lies from `zero` to `one` on a log scale.
double log_share(double value, double zero, double one) {
  return std::log(value / zero) / std::log(one / zero);
}

}  // namespace

double closeness(double distance, Anchors anchors, double sharpness) {
  if (distance <= anchors.close) return 1;
  if (distance >= anchors.far) return 0;
  return std::pow(log_share(distance, anchors.far, anchors.close), sharpness);
}

double size_factor(double rows, double few_rows, double many_rows) {
  if (rows <= few_rows) return 0;
  if (rows >= many_rows) return 1;
  return log_share(rows, few_rows, many_rows);
}

DensityWeight DensityWeight::fit(const Matrix& points, std::span<const double> scale_floors,
                                 const DensitySettings& settings) {
  const std::size_t columns = points.cols();
  if (!valid(settings)) {
    throw InputError(
        fmt::format("the density weight needs k of 1 to {}, a > 0, 0 < N1 <= N2, S of 1 to {} and "
                    "R >= 0",
                    Neighbours::most_neighbours, most_samples));
  }
  const int least_rows = settings.as_printed ? settings.neighbours : 1;
  if (points.rows() < least_rows || columns == 0 || columns > most_columns || !points.allFinite()) {
    throw InputError(
        fmt::format("the density weight needs {} or more rows of 1 to {} finite numbers",
                    least_rows, most_columns));
  }
  if (!settings.as_printed && (scale_floors.size() != columns || !all_positive(scale_floors))) {
    throw InputError("the density weight needs a positive scale floor for each column");
  }

  DensityWeight model;
  model.settings_ = settings;
  model.rows_ = points.rows();
  // Algorithm 1 also subtracts the median, which changes no distance.
  Matrix scaled = settings.as_printed ? points : distinct_conditions(points, scale_floors);
  std::vector<Edge> box;
  for (Eigen::Index column = 0; column < scaled.cols(); ++column) {
    std::vector<double> sorted(scaled.col(column).begin(), scaled.col(column).end());
    std::ranges::sort(sorted);
    double scale = quantile(sorted, 0.75) - quantile(sorted, 0.25);
    if (!settings.as_printed) {
      scale = std::clamp(scale, scale_floors[column], widest_scale * scale_floors[column]);
    } else if (scale == 0) {
      throw InputError(fmt::format(
          "the density weight as printed divides by each column's interquartile range, and that of "
          "column {} is zero because most rows share one value. Use the default algorithm",
          column + 1));
    }
    scaled.col(column) /= scale;
    model.scales_.push_back(scale);
    box.push_back(box_edge(sorted, scale, settings));
  }
  if (!std::isfinite(scaled.squaredNorm())) {
    throw InputError("the training data hold a value that is too large");
  }
  model.neighbours_ = std::make_shared<const Neighbours>(std::move(scaled));
  model.anchors_ = find_anchors(*model.neighbours_, box, settings);
  return model;
}

double DensityWeight::distance(std::span<const double> point) const {
  if (!neighbours_ || point.size() != scales_.size()) {
    throw std::invalid_argument("wrong number of features");
  }
  std::array<double, most_columns> scaled{};
  std::ranges::transform(point, scales_, scaled.begin(), std::divides{});
  return neighbours_->mean_distance({scaled.data(), point.size()}, settings_.neighbours,
                                    reach(settings_));
}

double DensityWeight::closeness(std::span<const double> point) const {
  return learn::closeness(distance(point), anchors_, settings_.sharpness);
}

double DensityWeight::size_factor() const {
  return learn::size_factor(static_cast<double>(rows_), settings_.few_rows, settings_.many_rows);
}

double DensityWeight::weight(std::span<const double> point) const {
  return size_factor() * closeness(point);
}

nlohmann::json DensityWeight::to_json() const {
  return {{"neighbours", settings_.neighbours},
          {"sharpness", settings_.sharpness},
          {"few_rows", settings_.few_rows},
          {"many_rows", settings_.many_rows},
          {"as_printed", settings_.as_printed},
          {"rows", rows_},
          {"close", anchors_.close},
          {"far", anchors_.far},
          {"scales", to_blob(scales_)},
          {"points", to_blob(neighbours_ ? neighbours_->points() : Matrix())}};
}

DensityWeight DensityWeight::from_json(const nlohmann::json& stored) {
  const auto& as_printed = read_member(stored, "as_printed");
  require_intact(as_printed.is_boolean(), "as_printed");
  DensityWeight model;
  model.settings_ = {.neighbours = read_count(stored, "neighbours"),
                     .sharpness = read_number(stored, "sharpness"),
                     .few_rows = read_number(stored, "few_rows"),
                     .many_rows = read_number(stored, "many_rows"),
                     .as_printed = as_printed.get<bool>()};
  model.rows_ = read_count(stored, "rows");
  model.anchors_ = {read_number(stored, "close"), read_number(stored, "far")};
  model.scales_ = read_vector<double>(stored, "scales");
  model.neighbours_ = read_neighbours(stored, "points", most_columns);
  const Matrix& points = model.neighbours_->points();

  const auto [close, far] = model.anchors_;
  const std::size_t columns = model.scales_.size();
  require_intact(valid(model.settings_), "density settings");
  require_intact(close > 0 && far >= close && close / far > 0, "density anchors");
  require_intact(columns > 0 && columns <= most_columns && all_positive(model.scales_), "scales");
  require_intact(
      std::cmp_less_equal(points.rows(), model.rows_) && std::cmp_equal(points.cols(), columns),
      "points");
  return model;
}

}  // namespace remelt::learn
