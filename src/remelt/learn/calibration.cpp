#include "remelt/learn/calibration.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "remelt/learn/blob.hpp"
#include "remelt/learn/process_prior.hpp"

namespace remelt::learn {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Index most_inducing_points = 192;
/// No point is added once they leave at most this share of the process's variance anywhere.
constexpr double least_remainder = 1e-5;
constexpr int reweightings = 2;

/// The correlation of a point with each column of `points`.
ArrayXd correlations(const Matrix& points, const VectorXd& point) {
  ArrayXd squares = ArrayXd::Zero(points.cols());
  for (Index axis = 0; axis < points.rows(); ++axis) {
    squares += (points.row(axis).transpose().array() - point[axis]).square();
  }
  return matern(squares);
}

/// The model as a linear one, whose coefficients are independent and standard normal a priori.
struct Design {
  MatrixXd terms;             ///< the process's, then the basis
  std::vector<Index> pivots;  ///< the conditions that are inducing points
  ArrayXd remainders;         ///< the share of the process's variance that the terms miss
};

/// Pivoted Cholesky: the next inducing point is the one that those before it explain least.
Design design_of(const Matrix& points, const Matrix& basis, const ProcessPrior& prior,
                 const Control& control) {
  const Index size = points.cols();
  const Index most = std::min(size, most_inducing_points);
  Design design{.terms = MatrixXd(size, most + basis.cols()), .remainders = ArrayXd::Ones(size)};
  Index used = 0;
  for (Index pivot = 0; used < most && design.remainders.maxCoeff(&pivot) > least_remainder;
       ++used) {
    const auto before = design.terms.leftCols(used);
    const VectorXd explained = before * before.row(pivot).transpose().eval();
    design.terms.col(used) = (correlations(points, points.col(pivot)).matrix() - explained) /
                             std::sqrt(design.remainders[pivot]);
    design.remainders = (design.remainders - design.terms.col(used).array().square()).max(0);
    design.pivots.push_back(pivot);
    control.report("Calibrating", 1);
  }
  design.terms.leftCols(used) *= std::sqrt(prior.process);
  design.terms.middleCols(used, basis.cols()) = basis * prior.basis_deviations.asDiagonal();
  design.terms.conservativeResize(size, used + basis.cols());
  return design;
}

/// The coefficients' posterior precision, with each group's effect integrated out, and their mean.
std::pair<Eigen::LLT<MatrixXd>, VectorXd> solve(const Conditions& conditions, const MatrixXd& terms,
                                                const ArrayXd& noise,
                                                const ArrayXd& group_variances) {
  // Whitening a group takes this share of its weighted mean from each of its rows.
  const ArrayXd weights = noise.inverse();
  ArrayXd shares(group_variances.size());
  for (Index group = 0; group < shares.size(); ++group) {
    const auto [first, count] = conditions.groups[group];
    const double total = weights.segment(first, count).sum();
    shares[group] = (1 - (1 / std::sqrt(1 + (group_variances[group] * total)))) / total;
  }
  const ArrayXd roots = weights.sqrt();
  // Whole groups are taken in blocks that stay in the cache, with the departures as a last column.
  constexpr Index least_block = 1024;
  const Index width = terms.cols();
  MatrixXd products = MatrixXd::Identity(width + 1, width + 1);
  MatrixXd white;
  for (Index begin = 0, end = 0; begin < shares.size(); begin = end) {
    const Index top = conditions.groups[begin].first;
    Index height = 0;
    while (end < shares.size() && height < least_block) height += conditions.groups[end++].count;
    white.resize(height, width + 1);
    white << terms.middleRows(top, height), conditions.departures.segment(top, height);
    for (auto column : white.colwise()) {
      for (Index group = begin; group < end; ++group) {
        const auto [first, count] = conditions.groups[group];
        auto rows = column.segment(first - top, count).array();
        rows -= shares[group] * (rows * weights.segment(first, count)).sum();
      }
      column.array() *= roots.segment(top, height);
    }
    products.selfadjointView<Eigen::Lower>().rankUpdate(white.transpose());
  }
  Eigen::LLT<MatrixXd> factor(products.topLeftCorner(width, width));
  VectorXd mean = factor.solve(products.row(width).head(width).transpose());
  return {std::move(factor), std::move(mean)};
}

struct Regression {
  Eigen::LLT<MatrixXd> precision;
  VectorXd mean;
  std::vector<GroupEffect> effects;
};

/// Solves again with more variance for each condition, and each whole group, that lies far out.
Regression regress(const Conditions& conditions, const Design& design, const ProcessPrior& prior) {
  const ArrayXd usual = prior.relative_noise +
                        (prior.level_noise * conditions.level_shares.array()) +
                        conditions.repeat_variances.array() + (prior.process * design.remainders);
  ArrayXd noise = usual + prior.outliers.array();
  ArrayXd group_variances = ArrayXd::Constant(std::ssize(conditions.groups), prior.group);
  Regression fit{.effects = std::vector<GroupEffect>(conditions.groups.size())};
  for (int pass = 0; pass <= reweightings; ++pass) {
    std::tie(fit.precision, fit.mean) = solve(conditions, design.terms, noise, group_variances);
    const ArrayXd residuals = conditions.departures - (design.terms * fit.mean);
    for (Index group = 0; group < group_variances.size(); ++group) {
      const auto [first, count] = conditions.groups[group];
      const double total = noise.segment(first, count).inverse().sum();
      const double offset = (residuals / noise).segment(first, count).sum() / total;
      const double explained = group_variances[group] / (group_variances[group] + (1 / total));
      fit.effects[group] = {explained * offset, explained};
      group_variances[group] = prior.group + outlier_variance(offset, prior.group + (1 / total));
      for (Index i = first; i < first + count; ++i) {
        noise[i] =
            usual[i] + std::max(prior.outliers[i],
                                outlier_variance(residuals[i] - (explained * offset), usual[i]));
      }
    }
  }
  // An error in the group's mean terms moves its effect the other way, by the explained share.
  for (std::size_t group = 0; group < fit.effects.size(); ++group) {
    const auto [first, count] = conditions.groups[group];
    const VectorXd weights = noise.segment(first, count).inverse();
    const VectorXd terms =
        design.terms.middleRows(first, count).transpose() * weights / weights.sum();
    fit.effects[group].shared = (1 - square(1 - fit.effects[group].explained)) *
                                fit.precision.matrixL().solve(terms).squaredNorm();
  }
  return fit;
}

}  // namespace

Calibration Calibration::fit(const Dataset& data, const Control& control) {
  const Conditions conditions = Conditions::of(data);
  const ProcessPrior prior = ProcessPrior::learn(conditions, control);
  const Matrix points = prior.inverse_lengths.asDiagonal() * conditions.coordinates.transpose();
  const Design design = design_of(points, conditions.basis, prior, control);
  const Regression regression = regress(conditions, design, prior);

  // A query's terms are `to_terms` times its correlations and basis.
  const Index inducing = std::ssize(design.pivots);
  const Index size = design.terms.cols();
  const MatrixXd factor = design.terms(design.pivots, Eigen::seqN(0, inducing));
  MatrixXd to_terms = MatrixXd::Zero(size, size);
  to_terms.topLeftCorner(inducing, inducing) =
      prior.process *
      factor.triangularView<Eigen::Lower>().solve(MatrixXd::Identity(inducing, inducing));
  to_terms.diagonal().tail(size - inducing) = prior.basis_deviations;
  MatrixXd change = regression.precision.solve(MatrixXd::Identity(size, size));
  change.diagonal().head(inducing).array() -= 1;
  const VectorXd weights = to_terms.transpose() * regression.mean;

  Calibration fitted;
  fitted.inverse_lengths_.assign(prior.inverse_lengths.begin(), prior.inverse_lengths.end());
  fitted.inducing_ = points(Eigen::seqN(0, points.rows()), design.pivots);
  fitted.weights_.assign(weights.begin(), weights.end());
  const MatrixXd form = to_terms.transpose() * (change * to_terms);
  fitted.form_ = form;
  fitted.process_ = prior.process;
  fitted.group_ = prior.group;
  fitted.relative_noise_ = prior.relative_noise;
  fitted.level_noise_ =
      (prior.level_noise * square(conditions.mean_scale)) + conditions.repeat_variance;
  fitted.known_ = KnownGroups::fit(conditions, data.layout.material, regression.effects);
  return fitted;
}

Posterior Calibration::predict(const Query& query) const {
  VectorXd terms(form_.rows());
  terms << correlations(inducing_,
                        as_vector(query.coordinates).cwiseProduct(as_vector(inverse_lengths_))),
      as_vector(query.basis) / query.scale;
  double unknown = process_;
  for (Index i = 0; i < terms.size(); ++i) {
    unknown +=
        terms[i] * ((2 * form_.row(i).head(i).dot(terms.head(i))) + (form_(i, i) * terms[i]));
  }
  const GroupEffect effect = query.may_be_tested ? known_.effect(query.coordinates) : GroupEffect();
  const double relative =
      std::max(unknown - effect.shared, 0.0) + (group_ * (1 - effect.explained)) + relative_noise_;
  return {query.physics + (query.scale * (terms.dot(as_vector(weights_)) + effect.mean)),
          std::sqrt((square(query.scale) * relative) + level_noise_)};
}

nlohmann::json Calibration::to_json() const {
  return {{"inverse_lengths", to_blob(inverse_lengths_)},
          {"inducing", to_blob(inducing_)},
          {"weights", to_blob(weights_)},
          {"form", to_blob(form_)},
          {"process", process_},
          {"group", group_},
          {"relative_noise", relative_noise_},
          {"level_noise", level_noise_},
          {"known", known_.to_json()}};
}

Calibration Calibration::from_json(const nlohmann::json& stored, const Query& shape) {
  Calibration read;
  read.inverse_lengths_ = read_vector<double>(stored, "inverse_lengths");
  read.inducing_ = read_matrix(stored, "inducing");
  read.weights_ = read_vector<double>(stored, "weights");
  read.form_ = read_matrix(stored, "form");
  read.process_ = read_number(stored, "process");
  read.group_ = read_number(stored, "group");
  read.relative_noise_ = read_number(stored, "relative_noise");
  read.level_noise_ = read_number(stored, "level_noise");
  read.known_ = KnownGroups::from_json(read_member(stored, "known"), shape.coordinates.size());
  const Index size = read.inducing_.cols() + std::ssize(shape.basis);
  require_intact(
      read.inverse_lengths_.size() == shape.coordinates.size() &&
          read.inducing_.rows() == std::ssize(shape.coordinates) &&
          std::ssize(read.weights_) == size && read.form_.rows() == size &&
          read.form_.cols() == size &&
          std::min({read.process_, read.group_, read.relative_noise_, read.level_noise_}) > 0,
      "calibration");
  return read;
}

}  // namespace remelt::learn
