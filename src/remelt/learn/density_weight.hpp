#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

class Neighbours;

/// The parameters of Algorithm 1 of the hybrid strength paper, with its values.
struct DensitySettings {
  int neighbours = 8;       ///< k, 1 to 64
  double sharpness = 1;     ///< a
  double few_rows = 200;    ///< N1
  double many_rows = 2000;  ///< N2
  int samples = 10'000;     ///< S
  double widening = 0.25;   ///< R
  /// Algorithm 1 to the letter: no scale floors, every row counted, a box from the extremes, and
  /// d_close as the least of random samples.
  bool as_printed = false;
  std::uint32_t seed = 0;  ///< of those random samples; the default algorithm draws none
};

/// The distances at which closeness reaches 1 and 0.
struct Anchors {
  double close = 0;
  double far = 0;
};

/// Equation 1: r = ((ln d_far - ln d) / (ln d_far - ln d_close))^a, within 0 and 1.
[[nodiscard]] double closeness(double distance, Anchors anchors, double sharpness);

/// Equation 2: g = (ln N - ln N1) / (ln N2 - ln N1), within 0 and 1.
[[nodiscard]] double size_factor(double rows, double few_rows, double many_rows);

/// How well the training data cover a point, from 0 to 1. Thread-safe, and cheap to copy.
class DensityWeight {
 public:
  /// A column's floor is the smallest difference that matters, in its own unit. The column is
  /// divided by its interquartile range, held between one and two floors. With `as_printed` the
  /// floors are not read, and a column without spread is an InputError. At most 32 columns.
  [[nodiscard]] static DensityWeight fit(const Matrix& points, std::span<const double> scale_floors,
                                         const DensitySettings& settings = {});

  /// d: the mean scaled distance to the k nearest training conditions.
  [[nodiscard]] double distance(std::span<const double> point) const;
  /// r, by Equation 1.
  [[nodiscard]] double closeness(std::span<const double> point) const;
  /// g, by Equation 2.
  [[nodiscard]] double size_factor() const;
  /// c = g r.
  [[nodiscard]] double weight(std::span<const double> point) const;

  [[nodiscard]] Anchors anchors() const { return anchors_; }
  /// N: the rows that were fitted.
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t feature_count() const { return scales_.size(); }

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged.
  [[nodiscard]] static DensityWeight from_json(const nlohmann::json& stored);

 private:
  DensitySettings settings_;
  std::size_t rows_ = 0;
  std::vector<double> scales_;
  Anchors anchors_;
  std::shared_ptr<const Neighbours> neighbours_;
};

}  // namespace remelt::learn
