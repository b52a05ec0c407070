#include "remelt/learn/choice.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>
#include <vector>

namespace remelt::learn {
namespace {

struct Errors {
  double rows = 0;
  std::array<double, methods.size()> squares{};

  void add(const Trial& trial, std::size_t index) {
    ++rows;
    for (std::size_t method = 0; method < squares.size(); ++method) {
      squares[method] += square(trial.guesses[index][method].value - trial.data.targets[index]);
    }
  }
  [[nodiscard]] double rmse(Method method) const {
    return std::sqrt(squares[index_of(method)] / std::max(rows, 1.0));
  }
};

struct Tally {
  std::map<std::size_t, Errors> groups;
  std::vector<Errors> quantities;

  /// A paired t test.
  [[nodiscard]] Gain gain(Method method, Method over) const {
    if (groups.size() < 2) return {};
    const auto lead = [&](const Errors& errors) { return errors.rmse(over) - errors.rmse(method); };
    std::vector<double> leads;
    leads.reserve(groups.size());
    for (const auto& [group, errors] : groups) leads.push_back(lead(errors));
    const auto count = static_cast<double>(leads.size());
    const double mean = as_vector(leads).mean();
    const double variance = (as_vector(leads).array() - mean).square().sum() / (count - 1);
    return {
        mean, quantile(boost::math::students_t(count - 1), 0.95) * std::sqrt(variance / count),
        std::ranges::all_of(quantities, [&](const Errors& errors) { return lead(errors) >= 0; })};
  }
};

}  // namespace

Choice choose_default(std::span<const Trial> trials, const std::set<std::size_t>& ignored_groups) {
  Tally tally;
  for (const Trial& trial : trials) {
    Errors& quantity = tally.quantities.emplace_back();
    for (const std::size_t i : trial.all_rows()) {
      if (ignored_groups.contains(trial.data.groups[i])) continue;
      quantity.add(trial, i);
      tally.groups[trial.data.groups[i]].add(trial, i);
    }
  }
  Choice choice{.gain = tally.gain(Method::calibrated, Method::physics),
                .groups = tally.groups.size()};
  for (const Method method : {Method::calibrated, Method::blend, Method::xgboost}) {
    const Gain gain = tally.gain(method, Method::physics);
    const bool wins = gain.clear() && tally.gain(method, choice.method).clear();
    if (wins) choice.method = method;
    if (wins || (choice.method == Method::physics && gain.mean > std::max(choice.gain.mean, 0.0))) {
      choice.challenger = method;
      choice.gain = gain;
    }
  }
  return choice;
}

}  // namespace remelt::learn
