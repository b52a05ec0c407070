#include "remelt/learn/trial.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "remelt/learn/folds.hpp"

namespace remelt::learn {
namespace {

/// Each fold is a whole fit, so many rows allow fewer.
std::size_t fold_count(std::size_t groups, std::size_t rows) {
  constexpr std::size_t usual = 5;
  constexpr std::size_t most = 25;
  constexpr std::size_t most_rows_fitted = 30'000;
  return groups <= most && groups * rows <= most_rows_fitted ? groups : std::min(groups, usual);
}

/// More rows than this hardly lower a fold's error. Leaving the rest out errs on the safe side.
Dataset thinned(Dataset data) {
  constexpr std::size_t most_rows = 10'000;
  if (data.size() <= most_rows) return data;
  const std::vector<std::size_t> order = data.order();
  std::vector<std::size_t> kept(most_rows);
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = order[i * order.size() / most_rows];
  return data.subset(kept);
}

}  // namespace

Trial Trial::run(Dataset data, const Control& control) {
  Trial trial{.data = std::move(data)};
  const std::vector<std::size_t>& groups = trial.data.groups;
  trial.group_count = std::set(groups.begin(), groups.end()).size();
  if (trial.group_count < 2) return trial;
  trial.folds.resize(fold_count(trial.group_count, groups.size()));
  const std::vector<std::size_t> fold_of = grouped_folds(groups, trial.folds.size());
  for (std::size_t i = 0; i < groups.size(); ++i) trial.folds[fold_of[i]].push_back(i);
  trial.guesses.resize(groups.size());
  parallel_for(
      trial.folds.size(),
      [&](std::size_t fold) {
        const Learners learners =
            Learners::fit(thinned(trial.data.subset(trial.rows_outside(fold))), control.silent());
        for (const std::size_t i : trial.folds[fold]) {
          trial.guesses[i] = learners.guesses(trial.data.query(i));
        }
      },
      control, "Scoring on held-out groups");
  return trial;
}

std::vector<std::size_t> Trial::rows_outside(std::size_t fold) const {
  std::vector<std::size_t> rows;
  for (std::size_t other = 0; other < folds.size(); ++other) {
    if (other != fold) rows.insert(rows.end(), folds[other].begin(), folds[other].end());
  }
  return rows;
}

}  // namespace remelt::learn
