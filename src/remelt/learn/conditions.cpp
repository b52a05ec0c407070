#include "remelt/learn/conditions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "remelt/core/units.hpp"
#include "remelt/learn/statistics.hpp"

namespace remelt::learn {
namespace {

bool replicates(const Dataset& data, std::size_t a, std::size_t b) {
  return data.groups[a] == data.groups[b] && data.physics[a] == data.physics[b] &&
         std::ranges::equal(row(data.coordinates, a), row(data.coordinates, b));
}

/// From the median deviation, which a mistyped value cannot move.
double robust_variance(std::vector<double> deviations) {
  if (deviations.empty()) return 0;
  constexpr double median_deviation = 0.6745;  // of a standard normal distribution
  std::ranges::sort(deviations);
  return square(quantile(deviations, 0.5) / median_deviation);
}

}  // namespace

Conditions Conditions::of(const Dataset& unsorted) {
  const Dataset data = unsorted.sorted();
  Conditions found;
  std::vector<std::size_t> firsts;
  std::vector<std::vector<double>> measured;
  std::vector<double> deviations;
  for (std::size_t next = 0; next < data.size();) {
    const std::size_t first = next;
    std::vector<double> values;  // ascending; a row that was pasted twice counts once
    for (; next < data.size() && replicates(data, first, next); ++next) {
      if (values.empty() || values.back() != data.targets[next])
        values.push_back(data.targets[next]);
    }
    const auto count = static_cast<double>(values.size());
    if (values.size() > 1) {
      const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
      for (const double value : values) {
        deviations.push_back(std::abs(value - mean) * std::sqrt(count / (count - 1)));
      }
    }
    if (first == 0 || data.groups[first] != data.groups[first - 1]) {
      found.groups.push_back({std::ssize(firsts), 0});
    }
    ++found.groups.back().count;
    firsts.push_back(first);
    measured.push_back(std::move(values));
  }

  const Eigen::ArrayXd scales = as_vector(data.scales)(firsts);
  found.mean_scale = scales.mean();
  const auto replicated = static_cast<double>(deviations.size());
  found.repeat_evidence = replicated / (replicated + 10);
  found.repeat_variance = found.repeat_evidence * robust_variance(std::move(deviations));
  Eigen::ArrayXd means(scales.size());
  Eigen::ArrayXd counts(scales.size());
  for (Eigen::Index i = 0; i < means.size(); ++i) {
    const double median = quantile(measured[i], 0.5);
    const double reach = 2 * std::sqrt(found.repeat_variance);
    means[i] = as_vector(measured[i]).array().max(median - reach).min(median + reach).mean();
    counts[i] = static_cast<double>(measured[i].size());
  }
  found.departures = (means - as_vector(data.physics)(firsts).array()) / scales;
  found.basis = take_rows(data.basis, firsts).array().colwise() / scales;
  found.coordinates = take_rows(data.coordinates, firsts);
  found.level_shares = (found.mean_scale / scales).square();
  found.repeat_variances = found.repeat_variance / (counts * scales.square());
  return found;
}

}  // namespace remelt::learn
