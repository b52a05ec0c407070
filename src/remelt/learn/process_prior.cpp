#include "remelt/learn/process_prior.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <random>
#include <tuple>
#include <vector>

namespace remelt::learn {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The exact likelihood is cubic in the conditions, so it sees at most this many.
constexpr Index largest_sample = 320;
constexpr int steps = 24;

/// The unknowns are logarithms: of these standard deviations, then of a factor on each term of the
/// basis, then of each length scale.
enum Unknown : unsigned char { process, group, relative_noise, level_noise, whole_basis, scalars };

/// A log-normal prior.
struct Belief {
  double median = 1;
  double log_deviation = 1;
};
constexpr std::array<Belief, scalars> scalar_beliefs{
    {{0.3, 1}, {0.3, 1}, {0.15, 1}, {0.15, 1}, {1.6, 0.5}}};
constexpr Belief term_belief{1, 0.7};
constexpr Belief length_belief{16, 0.8};

/// Conditions drawn evenly from the groups, a few at a time so that their shared error shows.
struct Sample {
  std::vector<Index> rows;
  std::vector<Run> groups;
};

Sample draw_sample(const Conditions& conditions) {
  constexpr Index together = 4;
  std::mt19937_64 random(static_cast<std::uint64_t>(conditions.size()));
  std::vector<std::tuple<Index, std::uint64_t, std::size_t, Index>> queue;  // turn, lot, group, row
  for (std::size_t number = 0; number < conditions.groups.size(); ++number) {
    const auto [first, count] = conditions.groups[number];
    std::vector<std::pair<std::uint64_t, Index>> shuffled;
    for (Index i = first; i < first + count; ++i) shuffled.emplace_back(random(), i);
    std::ranges::sort(shuffled);
    const std::uint64_t lot = random();
    for (Index i = 0; i < count; ++i)
      queue.emplace_back(i / together, lot, number, shuffled[i].second);
  }
  std::ranges::sort(queue);
  queue.resize(std::min(conditions.size(), largest_sample));
  std::ranges::sort(queue, {}, [](const auto& entry) { return std::get<3>(entry); });
  Sample sample;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    if (i == 0 || std::get<2>(queue[i]) != std::get<2>(queue[i - 1])) {
      sample.groups.push_back({std::ssize(sample.rows), 0});
    }
    ++sample.groups.back().count;
    sample.rows.push_back(std::get<3>(queue[i]));
  }
  return sample;
}

/// The inverse of a positive definite matrix, from its lower triangle.
MatrixXd inverse_of(const MatrixXd& covariance) {
  constexpr Index panel = 32;  // Panels skip most of the zeros of the triangular inverse.
  const Index size = covariance.rows();
  const Eigen::LLT<MatrixXd> factor(covariance);
  MatrixXd inverse = MatrixXd::Identity(size, size);
  for (Index first = 0; first < size; first += panel) {
    const Index rest = size - first;
    const auto lower =
        factor.matrixLLT().bottomRightCorner(rest, rest).triangularView<Eigen::Lower>();
    auto columns = inverse.block(first, first, rest, std::min(panel, rest));
    lower.solveInPlace(columns);
    lower.transpose().solveInPlace(columns);
  }
  return inverse.selfadjointView<Eigen::Lower>();
}

class Likelihood {
 public:
  Likelihood(const Conditions& conditions, const Sample& sample)
      : groups_(sample.groups),
        departures_(conditions.departures(sample.rows)),
        basis_(take_rows(conditions.basis, sample.rows)),
        coordinates_(take_rows(conditions.coordinates, sample.rows)),
        level_shares_(conditions.level_shares(sample.rows)),
        repeat_variances_(conditions.repeat_variances(sample.rows)),
        outliers_(ArrayXd::Zero(departures_.size())) {
    coordinates_.rowwise() -= coordinates_.row(0).eval();
  }

  [[nodiscard]] ProcessPrior prior_at(const ArrayXd& unknowns) const {
    const ArrayXd values = unknowns.exp();
    return {.basis_deviations = values[whole_basis] * values.segment(scalars, basis_.cols()),
            .inverse_lengths = values.tail(coordinates_.cols()).inverse(),
            .process = square(values[process]),
            .group = square(values[group]),
            .relative_noise = square(values[relative_noise]),
            .level_noise = square(values[level_noise])};
  }

  /// d ln L / d unknown = tr((a a' - K^-1) dK) / 2, with a = K^-1 y. Also renews the outliers.
  ArrayXd gradient(const ArrayXd& unknowns) {
    const ProcessPrior prior = prior_at(unknowns);
    const Index size = departures_.size();
    const MatrixXd points = coordinates_ * prior.inverse_lengths.asDiagonal();
    const MatrixXd basis = basis_ * prior.basis_deviations.asDiagonal();
    MatrixXd distances = MatrixXd::Zero(size, size);  // times sqrt(5); these are lower triangles
    MatrixXd correlations = MatrixXd::Zero(size, size);
    for (Index i = 0; i < size; ++i) {
      ArrayXd squares = ArrayXd::Zero(size - i);
      for (Index axis = 0; axis < points.cols(); ++axis) {
        squares += (points.col(axis).tail(size - i).array() - points(i, axis)).square();
      }
      distances.col(i).tail(size - i) = (5 * squares).sqrt();
      correlations.col(i).tail(size - i) = matern(squares);
    }
    MatrixXd covariance = prior.process * correlations;
    covariance.selfadjointView<Eigen::Lower>().rankUpdate(basis);
    for (const auto [first, count] : groups_) {
      covariance.block(first, first, count, count).array() += prior.group;
    }
    covariance.diagonal().array() +=
        prior.relative_noise + (prior.level_noise * level_shares_) + repeat_variances_ + outliers_;

    MatrixXd pull = inverse_of(covariance);
    const VectorXd solved = pull * departures_;
    for (Index i = 0; i < size; ++i) {  // The error and variance of each, predicted from the rest.
      outliers_[i] = outlier_variance(solved[i] / pull(i, i), (1 / pull(i, i)) - outliers_[i]);
    }
    pull = (solved * solved.transpose()) - pull;

    ArrayXd slopes = ArrayXd::Zero(unknowns.size());
    slopes[process] = prior.process * ((2 * pull.cwiseProduct(correlations).sum()) - pull.trace());
    for (const auto [first, count] : groups_) {
      slopes[group] += prior.group * pull.block(first, first, count, count).sum();
    }
    slopes[relative_noise] = prior.relative_noise * pull.trace();
    slopes[level_noise] = prior.level_noise * (pull.diagonal().array() * level_shares_).sum();
    slopes.segment(scalars, basis.cols()) = (pull * basis).cwiseProduct(basis).colwise().sum();
    slopes[whole_basis] = slopes.segment(scalars, basis.cols()).sum();
    for (Index i = 0; i < size; ++i) {
      // dk / d ln length = 5/3 (1 + r) exp(-r) times the squared distance along that axis.
      const auto r = distances.col(i).tail(size - i).array();
      const ArrayXd weights = (10.0 / 3) * prior.process * pull.col(i).tail(size - i).array() *
                              correlations.col(i).tail(size - i).array() * (1 + r) /
                              (1 + r + (r.square() / 3));
      for (Index axis = 0; axis < points.cols(); ++axis) {
        slopes[scalars + basis.cols() + axis] +=
            (weights * (points.col(axis).tail(size - i).array() - points(i, axis)).square()).sum();
      }
    }
    return slopes;
  }

  [[nodiscard]] const ArrayXd& outliers() const { return outliers_; }

 private:
  std::vector<Run> groups_;
  VectorXd departures_;
  MatrixXd basis_;
  MatrixXd coordinates_;
  ArrayXd level_shares_;
  ArrayXd repeat_variances_;
  ArrayXd outliers_;
};

}  // namespace

ArrayXd matern(const ArrayXd& squares) {
  const ArrayXd r = (5 * squares).sqrt().min(100);  // Farther would only make denormal numbers.
  return (1 + r + (r.square() / 3)) * (-r).exp();
}

ProcessPrior ProcessPrior::learn(const Conditions& conditions, const Control& control) {
  std::vector<Belief> beliefs(scalar_beliefs.begin(), scalar_beliefs.end());
  beliefs.insert(beliefs.end(), conditions.basis.cols(), term_belief);
  beliefs.insert(beliefs.end(), conditions.coordinates.cols(), length_belief);
  ArrayXd centres(beliefs.size());
  ArrayXd widths(beliefs.size());
  for (Index i = 0; i < centres.size(); ++i) {
    centres[i] = std::log(beliefs[i].median);
    widths[i] = beliefs[i].log_deviation;
  }

  // Replicates measure the noise directly, and then less of it is left to expect.
  centres.segment(Unknown::relative_noise, 2) += std::log(1 - (0.8 * conditions.repeat_evidence));

  // Resilient propagation: each unknown has its own stride, which grows until its slope turns.
  const Sample sample = draw_sample(conditions);
  Likelihood likelihood(conditions, sample);
  ArrayXd unknowns = centres;
  ArrayXd strides = ArrayXd::Constant(centres.size(), 0.2);
  ArrayXd before = ArrayXd::Zero(centres.size());
  for (int step = 0; step < steps; ++step) {
    const ArrayXd slopes = likelihood.gradient(unknowns) - ((unknowns - centres) / widths.square());
    const ArrayXd agreement = slopes * before;
    strides = (agreement > 0).select(1.2 * strides, (agreement < 0).select(0.5 * strides, strides));
    before = (agreement < 0).select(0, slopes);
    // No step goes farther than the prior alone would let it.
    unknowns += (before * widths.square()).min(strides).max(-strides);
    unknowns = unknowns.min(centres + (3 * widths)).max(centres - (3 * widths));
    control.report("Calibrating", (step + 1.0) / steps);
  }
  ProcessPrior prior = likelihood.prior_at(unknowns);
  prior.outliers = VectorXd::Zero(conditions.size());
  prior.outliers(sample.rows) = likelihood.outliers().matrix();
  return prior;
}

}  // namespace remelt::learn
