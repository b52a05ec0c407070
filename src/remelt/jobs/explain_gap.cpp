#include "remelt/jobs/explain_gap.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/explain_factors.hpp"
#include "remelt/jobs/strength_columns.hpp"

namespace remelt::jobs {
namespace {

using Strengths = std::array<double, 2>;

/// Each factor's gain, averaged over every order of adding the n factors. `worth` has an entry
/// for each set of them, by its bits. A set of s others comes first in s! (n - 1 - s)! / n! of
/// them.
std::vector<Strengths> shapley_values(const std::vector<Strengths>& worth, std::size_t n) {
  std::vector<double> share(n, 1 / static_cast<double>(std::max<std::size_t>(n, 1)));
  for (std::size_t s = 1; s < n; ++s) share[s] = share[s - 1] * s / (n - s);
  std::vector<Strengths> values(n);
  for (std::size_t factor = 0; factor < n; ++factor) {
    const std::size_t bit = std::size_t{1} << factor;
    for (std::size_t set = 0; set < worth.size(); ++set) {
      if ((set & bit) != 0) continue;
      for (std::size_t i = 0; i < model::strength_names.size(); ++i) {
        values[factor][i] += share[std::popcount(set)] * (worth[set | bit][i] - worth[set][i]);
      }
    }
  }
  return values;
}

std::string label(const model::HeatTable& table, std::size_t row) {
  if (table.name(row).empty() || table.name(0) == table.name(1)) {
    return table.records().locate(row, "");
  }
  return io::cite(table.name(row));
}

}  // namespace

void explain_gap(Result& result, const model::HeatTable& table, const StrengthsOf& strengths_of,
                 const Control& control) {
  const model::DescribedHeat first = table.read(0).described;
  const model::DescribedHeat second = table.read(1).described;
  const HeatFactors between(first.heat, second.heat);
  const std::vector<Factor>& factors = between.factors();
  if (factors.empty()) {
    result.notes.emplace_back(
        strengths_of(first) == strengths_of(second)
            ? "The two heats differ in nothing that enters the prediction."
            : "The two heats differ only in what the model's tests say of one by name.");
    return;
  }
  std::vector<Strengths> worth(std::size_t{1} << factors.size());
  worth.front() = strengths_of(first);
  worth.back() = strengths_of(second);
  try {
    parallel_for(
        worth.size() - 2,
        [&](std::size_t i) {
          // A model knows a tested heat by its name and analysis, so the name follows the analysis.
          wrought::Heat heat = between.mixed(i + 1);
          const std::string& name =
              heat.composition == first.heat.composition ? first.name : second.name;
          worth[i + 1] = strengths_of({std::move(heat), first.assumed, name});
        },
        control, "Comparing the heats");
  } catch (const SolveError& error) {
    result.notes.push_back(fmt::format(
        "The gap between the heats is not split, because a mixture of the two failed: {}.",
        error.what()));
    return;
  }
  const std::vector<Strengths> values = shapley_values(worth, factors.size());
  std::vector<std::size_t> order(factors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return std::abs(values[i][model::yield_index]); });

  const auto both = [](const Strengths& change) {
    const auto shown = [](double value) { return std::abs(value) < 0.05 ? 0 : value; };  // not -0.0
    return fmt::format("{:+.1f} / {:+.1f}", shown(change[0]), shown(change[1]));
  };
  TableBuilder rows;
  std::vector<std::string> listed;
  for (const std::size_t i : order) {
    rows.text("difference", factors[i].name)
        .text("from", factors[i].from)
        .text("to", factors[i].to)
        .number("Rp02_MPa", values[i][model::yield_index], megapascals)
        .number("Rm_MPa", values[i][model::tensile_index], megapascals);
    listed.push_back(fmt::format("{} {}", factors[i].name, both(values[i])));
  }
  const std::string whole =
      fmt::format("From {} to {}, Rp0.2 / Rm change by {} MPa", label(table, 0), label(table, 1),
                  both({worth.back()[0] - worth.front()[0], worth.back()[1] - worth.front()[1]}));
  result.sections.push_back({"differences", whole, rows.finish()});
  result.notes.push_back(fmt::format("{}: {}.", whole, fmt::join(listed, "; ")));
}

}  // namespace remelt::jobs
