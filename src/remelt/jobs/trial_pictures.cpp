#include "remelt/jobs/trial_pictures.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "remelt/jobs/weight_pictures.hpp"
#include "remelt/learn/evaluation.hpp"
#include "remelt/model/sdas_query.hpp"

namespace remelt::jobs {
namespace {

using Guesses = std::array<learn::Guess, learn::methods.size()>;

struct Quantity {
  std::string_view name;
  const learn::Trial* trial = nullptr;
  learn::Conversion to_unit = [](double value) { return value; };
};

/// group_of names the group of one of the trial's rows.
void add_parity(TableBuilder& table, const Quantity& quantity,
                const std::function<std::string_view(std::size_t)>& group_of) {
  constexpr std::size_t most_rows = 3000;
  constexpr std::size_t longest_name = 60;
  constexpr Digits hundredths = Digits::decimals(2);
  const learn::Trial& trial = *quantity.trial;
  const std::size_t count = std::min(trial.guesses.size(), most_rows);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i * trial.guesses.size() / count;
    table.text("quantity", quantity.name)
        .text("group", group_of(row).substr(0, longest_name))
        .number("out_of", static_cast<double>(trial.guesses.size()))
        .number("measured", quantity.to_unit(trial.data.targets[row]), hundredths);
    for (const learn::Method method : learn::methods) {
      const double value = trial.guesses[row][index_of(method)].value;
      table.number(name_of(method), quantity.to_unit(value), hundredths);
    }
  }
}

/// The rows of this many of the groups outside a fold. A smaller draw lies within a larger one.
std::vector<std::size_t> rows_of_some_groups(const learn::Trial& trial, std::size_t fold,
                                             std::size_t groups) {
  std::map<std::size_t, std::vector<std::size_t>> by_group;
  for (const std::size_t row : trial.rows_outside(fold)) {
    by_group[trial.data.groups[row]].push_back(row);
  }
  std::mt19937_64 random(fold);
  std::multimap<std::uint64_t, std::size_t> shuffled;
  for (const auto& [group, rows] : by_group) shuffled.emplace(random(), group);
  std::vector<std::size_t> rows;
  for (const auto& [draw, group] : shuffled) {
    if (groups-- == 0) break;
    rows.insert(rows.end(), by_group[group].begin(), by_group[group].end());
  }
  return rows;
}

void add_learning_point(TableBuilder& table, const Quantity& quantity, double rows_learned,
                        std::span<const Guesses> guesses) {
  table.text("quantity", quantity.name).number("tests", rows_learned, Digits::decimals(1));
  for (const learn::Method method : learn::methods) {
    learn::Score score;
    for (std::size_t row = 0; row < guesses.size(); ++row) {
      score.add({.value = guesses[row][index_of(method)].value}, quantity.trial->data.targets[row],
                quantity.to_unit);
    }
    table.number(name_of(method), score.rmse(), Digits::decimals(2));
  }
}

/// Each smaller size has a third of the groups, so together they fit half the trial's rows.
Section learning_curves(const Quantity& quantity, const Control& control) {
  constexpr std::size_t most_sizes = 3;
  const learn::Trial& trial = *quantity.trial;
  const std::size_t folds = trial.folds.size();
  if (folds == 0) return {.key = "learning"};
  std::vector<std::size_t> sizes;
  for (std::size_t groups = trial.group_count * (folds - 1) / folds;
       groups > 1 && sizes.size() < most_sizes;) {
    groups = (groups + 1) / 3;
    sizes.insert(sizes.begin(), groups);
  }
  std::vector guesses(sizes.size(), std::vector<Guesses>(trial.data.size()));
  std::vector<std::size_t> learned(sizes.size() * folds);
  parallel_for(
      learned.size(),
      [&](std::size_t fit) {
        const std::size_t fold = fit % folds;
        const std::vector<std::size_t> rows = rows_of_some_groups(trial, fold, sizes[fit / folds]);
        learned[fit] = rows.size();
        const auto learners = learn::Learners::fit(trial.data.subset(rows), control.silent());
        for (const std::size_t row : trial.folds[fold]) {
          guesses[fit / folds][row] = learners.guesses(trial.data.query(row));
        }
      },
      control, "Drawing learning curves");
  TableBuilder table;
  const auto mean = [&](std::size_t sum) {
    return static_cast<double>(sum) / static_cast<double>(folds);
  };
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    std::size_t sum = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) sum += learned[(size * folds) + fold];
    add_learning_point(table, quantity, mean(sum), guesses[size]);
  }
  add_learning_point(table, quantity, mean(trial.data.size() * (folds - 1)), trial.guesses);
  return {.key = "learning", .table = table.finish()};
}

/// That of the row nearest the median in all but Mg and Si.
std::span<const double> typical_position(const learn::Dataset& data) {
  Eigen::VectorXd distances = Eigen::VectorXd::Zero(data.positions.rows());
  for (Eigen::Index column = 2; column < data.positions.cols(); ++column) {
    Eigen::VectorXd values = data.positions.col(column);
    const auto middle = values.begin() + (values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    distances.array() +=
        (data.positions.col(column).array() - *middle).abs() / data.position_floors[column];
  }
  Eigen::Index nearest = 0;
  distances.minCoeff(&nearest);
  return learn::row(data.positions, nearest);
}

}  // namespace

std::vector<Section> tensile_test_pictures(const std::vector<model::TensileTest>& tests,
                                           const model::Trials& trials, const Control& control) {
  TableBuilder parity;
  for (std::size_t strength = 0; strength < trials.size(); ++strength) {
    std::vector<std::string_view> groups;
    for (const model::TensileTest& test : tests) {
      if (has_value(test.measured[strength])) groups.emplace_back(test.group);
    }
    add_parity(parity, {model::strength_names[strength], &trials[strength]},
               [&](std::size_t row) { return groups[row]; });
  }
  const std::size_t lead = trials[1].data.size() > trials[0].data.size() ? 1 : 0;
  std::vector<Section> pictures{
      {.key = "parity", .table = parity.finish()},
      learning_curves({model::strength_names[lead], &trials[lead]}, control)};
  // A model gives the weight of Rp0.2 if it has one.
  const learn::Dataset& data = trials[trials[0].data.size() > 0 ? 0 : 1].data;
  const auto density = learn::DensityWeight::fit(data.positions, data.position_floors);
  add_weight_map(pictures, tests, typical_position(data),
                 [&](std::span<const double> position) { return density.weight(position); });
  return pictures;
}

std::vector<Section> section_pictures(const learn::Trial& trial, const Control& control) {
  const Quantity spacing{"SDAS", &trial, model::from_log_spacing};
  TableBuilder parity;
  add_parity(parity, spacing, [](std::size_t) { return std::string_view(); });
  return {{.key = "parity", .table = parity.finish()}, learning_curves(spacing, control)};
}

}  // namespace remelt::jobs
