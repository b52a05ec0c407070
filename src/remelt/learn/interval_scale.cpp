#include "remelt/learn/interval_scale.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>
#include <vector>

#include "remelt/learn/blob.hpp"

namespace remelt::learn {
namespace {

/// The errors of one group are taken to share this much of their variance.
constexpr double group_correlation = 0.5;
/// With this many independent errors, half of the prior's variance stays.
constexpr double half_evidence = 6;

struct Score {
  double factor = 0;  ///< the least that would have covered this row
  std::size_t group = 0;
  double weight = 0;
};

struct Conformal {
  double factor = 1;
  double evidence = 0;  ///< n: as many independent errors would say as much
};

/// The weighted quantile at 0.9 (n + 1) / n.
Conformal conformal(std::vector<Score> scores) {
  std::erase_if(scores, [](const Score& score) { return score.weight == 0; });
  std::ranges::sort(scores, {},
                    [](const Score& s) { return std::tie(s.factor, s.group, s.weight); });
  std::map<std::size_t, double> sizes;
  for (const Score& score : scores) sizes[score.group] += score.weight;
  Conformal found;
  for (Score& score : scores) {
    score.weight /= 1 + (group_correlation * std::max(sizes[score.group] - 1, 0.0));
    found.evidence += score.weight;
  }
  // Nor may a sliver of weight at the very end decide it.
  double wanted = std::min(interval_level * (found.evidence + 1), 0.99 * found.evidence);
  for (const Score& score : scores) {
    found.factor = score.factor;
    wanted -= score.weight;
    if (wanted <= 0) break;
  }
  return found;
}

}  // namespace

Estimate untested_estimate(const Query& query) {
  const auto [below, above] = untested_widening(query);
  return {query.physics, std::hypot(query.scatter, below), std::hypot(query.scatter, above)};
}

IntervalScale IntervalScale::fit(const Trial& trial, std::span<const std::size_t> rows,
                                 Method method) {
  std::vector<Score> known;
  std::vector<Score> novel;
  for (const std::size_t i : rows) {
    const Guess& guess = trial.guesses[i][index_of(method)];
    const double needed = (trial.data.targets[i] - guess.value) / interval_deviations;
    const double widening = needed < 0 ? guess.widening.below : guess.widening.above;
    const double beyond = std::sqrt(std::max(square(needed) - square(widening), 0.0));
    known.push_back({std::abs(needed) / guess.spread, trial.data.groups[i], 1 - guess.novelty});
    novel.push_back({beyond / guess.prior, trial.data.groups[i], guess.novelty});
  }
  const Conformal near = conformal(std::move(known));
  const Conformal far = conformal(std::move(novel));
  // Little evidence may widen an interval, but it takes much to narrow one.
  const auto believed = [](const Conformal& found) {
    return std::lerp(found.factor, 1.0, 1 / (1 + square(found.evidence)));
  };
  IntervalScale scale;
  scale.known_ = believed(near);
  scale.doubt_ = 1 / (1 + cube(near.evidence / half_evidence));
  scale.novel_ = std::max(believed(far), 1.0);
  return scale;
}

Estimate IntervalScale::estimate(const Guess& guess) const {
  const double scaled = square(known_ * guess.spread);
  const double known = std::lerp(scaled, std::max(scaled, square(guess.prior)), doubt_);
  const double novel = std::max(known, square(novel_ * guess.prior));
  const double deviation = std::lerp(std::sqrt(known), std::sqrt(novel), guess.novelty);
  return {guess.value, std::hypot(deviation, guess.widening.below),
          std::hypot(deviation, guess.widening.above), guess.weight};
}

nlohmann::json IntervalScale::to_json() const {
  return {{"known", known_}, {"doubt", doubt_}, {"novel", novel_}};
}

IntervalScale IntervalScale::from_json(const nlohmann::json& stored) {
  IntervalScale read;
  read.known_ = read_number(stored, "known");
  read.doubt_ = read_number(stored, "doubt");
  read.novel_ = read_number(stored, "novel");
  require_intact(read.known_ >= 0 && read.doubt_ >= 0 && read.doubt_ <= 1 && read.novel_ >= 1,
                 "intervals");
  return read;
}

}  // namespace remelt::learn
