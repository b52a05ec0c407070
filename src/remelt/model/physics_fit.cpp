#include "remelt/model/physics_fit.hpp"

#include <ceres/tiny_solver.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "remelt/model/parameter_file.hpp"

namespace remelt::model {
namespace {

constexpr wrought::Accuracy fit_accuracy{.tolerance = 0.004, .refinement = 1.5};
constexpr int rounds = 3;
constexpr int most_iterations = 15;  // in each
constexpr double least_gain = 0.05;  // of a round that is worth another, in log probability

double predicted(const Observation& row, const std::vector<Properties>& properties) {
  const auto column = static_cast<std::size_t>(row.property);
  return properties[row.heat][column] - (row.baseline ? properties[*row.baseline][column] : 0);
}

/// The error over the scatter of such measurements within one laboratory.
double standardised_error(const Observation& row, double prediction) {
  if (!row.measured()) return (prediction - row.value) / row.doubt;
  switch (row.property) {
    case Property::hardness:
      return (prediction - row.value) / 3;
    case Property::number_density:
      return std::log((prediction + 1e15) / row.value) / 0.4;
    case Property::mean_radius:
      return std::log((prediction + 0.1) / row.value) / 0.2;
    default:
      return (prediction - row.value) / 6;
  }
}

/// Its square is the pseudo-Huber loss, which is linear beyond two standard deviations.
double softened(double error) {
  return error * std::sqrt(2 / (1 + std::sqrt(1 + square(error / 2))));
}

/// The least-squares problem, in units of each free parameter's prior standard deviation.
class Problem {
 public:
  using Scalar = double;
  enum : signed char { NUM_RESIDUALS = Eigen::Dynamic, NUM_PARAMETERS = Eigen::Dynamic };

  Problem(const Observations& observations, const Control& control)
      : observations_(observations), control_(control) {
    for_each_parameter(built_in_parameters(),
                       [&](std::string_view section, std::string_view name, double) {
                         priors_.push_back(prior_of(section, name));
                         if (priors_.back().spread == 0) return;
                         // Pre-strain aside, these sections only turn a microstructure into
                         // properties.
                         moves_particles_.push_back(section != "yield" && section != "hardening" &&
                                                    section != "hardness");
                       });
    std::map<std::pair<std::string, Property>, double> sizes;
    for (const Observation& row : observations.rows) ++sizes[{row.group, row.property}];
    for (const Observation& row : observations.rows) {
      weights_.push_back(std::pow(sizes[{row.group, row.property}], -0.25));
    }
  }

  // NOLINTBEGIN(readability-identifier-naming): the names that Ceres calls
  [[nodiscard]] int NumParameters() const { return static_cast<int>(moves_particles_.size()); }
  [[nodiscard]] int NumResiduals() const {
    return static_cast<int>(weights_.size()) + NumParameters();
  }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] wrought::Parameters parameters_at(const double* point) const {
    wrought::Parameters all;
    auto prior = priors_.begin();
    for_each_parameter(all, [&](std::string_view, std::string_view, double& value) {
      const double factor = prior->spread > 0 ? std::exp(prior->spread * *point++) : 1;
      value = std::clamp(prior->median * factor, prior->low, prior->high);
      ++prior;
    });
    return all;
  }

  [[nodiscard]] Eigen::VectorXd point_of(const wrought::Parameters& parameters) const {
    Eigen::VectorXd point(NumParameters());
    auto prior = priors_.begin();
    auto place = point.begin();
    for_each_parameter(parameters, [&](std::string_view, std::string_view, double value) {
      if (prior->spread > 0) *place++ = std::log(value / prior->median) / prior->spread;
      ++prior;
    });
    return point;
  }

  bool operator()(const double* point, double* residuals, double* jacobian) const {
    const Eigen::Map<const Eigen::VectorXd> centre(point, NumParameters());
    std::vector<wrought::Microstructure> structures(observations_.heats.size());
    const Eigen::VectorXd here = residuals_at(centre, structures, true);
    Eigen::Map<Eigen::VectorXd>(residuals, NumResiduals()) = here;
    if (jacobian == nullptr) return true;
    control_.report("Fitting", static_cast<double>(iterations_++) / (rounds * most_iterations));
    Eigen::Map<Eigen::MatrixXd> slopes(jacobian, NumResiduals(), NumParameters());
    parallel_for(
        moves_particles_.size(),
        [&](std::size_t j) {
          constexpr double step = 0.05;  // well above the solver's own error
          std::vector<wrought::Microstructure> own(structures.size());
          const auto moved = [&](double distance) {
            return residuals_at(centre + (distance * Eigen::VectorXd::Unit(NumParameters(), j)),
                                moves_particles_[j] ? own : structures, moves_particles_[j]);
          };
          slopes.col(j) = (moved(step) - moved(-step)) / (2 * step);
        },
        control_.silent());
    return true;
  }

 private:
  /// With solve, it first fills the structures; without, it only reads them.
  Eigen::VectorXd residuals_at(const Eigen::VectorXd& point,
                               std::vector<wrought::Microstructure>& structures, bool solve) const {
    const wrought::Parameters parameters = parameters_at(point.data());
    std::vector<Properties> properties;
    for (std::size_t i = 0; i < structures.size(); ++i) {
      const wrought::Heat& heat = observations_.heats[i];
      if (solve) structures[i] = wrought::age(parameters, heat, fit_accuracy);
      properties.push_back(properties_of(parameters, heat.composition, structures[i]));
    }
    Eigen::VectorXd residuals(NumResiduals());
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const Observation& row = observations_.rows[i];
      const double error = standardised_error(row, predicted(row, properties));
      residuals[i] = row.measured() ? weights_[i] * softened(error) : error;
    }
    residuals.tail(NumParameters()) = point;
    return residuals;
  }

  const Observations& observations_;
  const Control& control_;
  std::vector<Prior> priors_;
  std::vector<bool> moves_particles_;  // of each free parameter
  std::vector<double> weights_;
  mutable int iterations_ = 0;
};

}  // namespace

wrought::Parameters fit_physics(const Observations& observations, FitStart start,
                                const Control& control) {
  const Problem problem(observations, control);
  ceres::TinySolver<Problem> solver;
  solver.options.max_num_iterations = most_iterations;
  solver.options.initial_trust_region_radius = 1;
  solver.options.function_tolerance = 0.005;  // in log probability
  Eigen::VectorXd point = Eigen::VectorXd::Zero(problem.NumParameters());
  if (start == FitStart::built_in) point = problem.point_of(built_in_parameters());
  // A step that the solver's own error spoils shrinks the trust region for good, so start afresh.
  for (int round = 0; round < rounds; ++round) {
    const auto& summary = solver.Solve(problem, &point);
    if (summary.initial_cost - summary.final_cost < least_gain) break;
  }
  return problem.parameters_at(point.data());
}

std::vector<double> predict_observations(const wrought::Parameters& parameters,
                                         const Observations& observations) {
  std::vector<Properties> properties;
  properties.reserve(observations.heats.size());
  for (const wrought::Heat& heat : observations.heats) {
    properties.push_back(
        properties_of(parameters, heat.composition, wrought::age(parameters, heat)));
  }
  std::vector<double> values;
  values.reserve(observations.rows.size());
  for (const Observation& row : observations.rows) values.push_back(predicted(row, properties));
  return values;
}

}  // namespace remelt::model
