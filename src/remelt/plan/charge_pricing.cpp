#include "remelt/plan/charge_pricing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace remelt::plan {
namespace {

constexpr int max_passes = 8;

/// Minimises costs . x + sum curvature x^2 / 2, by the price of metal that gives the right total.
BlendPricing::Answer solve_quadratic(const BlendPricing& pricing,
                                     const std::vector<double>& curvatures) {
  const std::vector<double>& costs = pricing.costs;
  const std::size_t lots = costs.size();
  // Each lot enters at one price, and is used up at another.
  std::vector<double> turns{0};
  for (std::size_t i = 0; i < lots; ++i) {
    turns.push_back(costs[i] + (curvatures[i] * pricing.lower[i]));
    turns.push_back(costs[i] + (curvatures[i] * pricing.upper[i]));
  }
  const auto fill = [&](double price, std::vector<double>& blend) {
    double total = 0;
    for (std::size_t i = 0; i < lots; ++i) {
      const double wanted = (price - costs[i]) / std::max(curvatures[i], 1e-300);
      blend[i] = std::clamp(wanted, pricing.lower[i], pricing.upper[i]);
      total += blend[i];
    }
    return total;
  };
  std::vector<double> less(lots);
  std::vector<double> more(lots);
  const double total = std::clamp(fill(0, less), pricing.least_total, pricing.most_total);
  double low = std::ranges::min(turns) - 1;
  double high = std::ranges::max(turns) + 1;
  for (auto first = turns.begin(), last = turns.end(); first != last;) {
    const auto middle = first + ((last - first) / 2);
    std::nth_element(first, middle, last);
    if (fill(*middle, less) <= total) {
      low = *middle;
      first = middle + 1;
    } else {
      high = *middle;
      last = middle;
    }
  }
  // Lots with no spread come in all at once at the lower price, and the others evenly after it.
  double from = fill(low, less);
  const double above = low + (1e-13 * (1 + std::abs(low)));
  double to = fill(above, more);
  if (to < total) {
    less = more;
    from = std::exchange(to, fill(high, more));
  } else {
    high = low;
  }
  const double part = to > from ? std::clamp((total - from) / (to - from), 0.0, 1.0) : 0;
  for (std::size_t i = 0; i < lots; ++i) {
    less[i] += part * (more[i] - less[i]);
    more[i] = costs[i] + (curvatures[i] * less[i]) - std::lerp(low, high, part);
  }
  return {std::move(less), std::move(more)};
}

}  // namespace

double deviation_of(const std::vector<double>& variances, const std::vector<double>& blend) {
  return std::sqrt(
      std::transform_reduce(blend.begin(), blend.end(), variances.begin(), 0.0, std::plus(),
                            [](double x, double variance) { return variance * x * x; }));
}

// sqrt(V) <= (V / s + s) / 2, with equality at s = sqrt(V), so no pass raises the value.
BlendPricing::Answer BlendPricing::solve() const {
  std::vector<Spread> current = spreads;
  for (int pass = 1;; ++pass) {
    std::vector<double> curvatures(costs.size());
    for (const Spread& spread : current) {
      const double weight = spread.price / spread.guess;
      for (std::size_t i = 0; i < costs.size(); ++i) {
        curvatures[i] += weight * (*spread.variances)[i];
      }
    }
    Answer answer = solve_quadratic(*this, curvatures);
    bool settled = true;
    for (Spread& spread : current) {
      const double found = std::max(deviation_of(*spread.variances, answer.blend), 1e-9);
      settled = settled && std::abs(found - spread.guess) < 1e-4 * found;
      spread.guess = found;
    }
    if (settled || pass == max_passes) return answer;
  }
}

}  // namespace remelt::plan
