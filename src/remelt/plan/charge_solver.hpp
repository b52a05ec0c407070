#pragma once

#include <vector>

#include "remelt/plan/charge_pool.hpp"

namespace remelt::plan {

/// The price of passing a limit by its whole scale, where the objective is about 1.
inline constexpr double firm = 1e4;

/// One question to the solver. Every limit is elastic, so there is always a nearest answer.
struct Goal : Supply {
  std::vector<double> deviations;  ///< by limit: how many must lie within it
  std::vector<double> reserves;    ///< by limit: further room, in its unit
  std::vector<double> penalties;   ///< by limit: firm, less for one that may give, 0 to drop it
  double tolerance = 1e-6;         ///< the share of the objective that may be left ungained
  /// With a risk, the solver may move each limit's deviations, so long as their risks sum to no
  /// more.
  double risk = no_value;
  std::vector<double> spreads;  ///< by limit: its deviation times the total, as last seen
};

struct Solution {
  Charge charge;
  Analysis melt;
  std::vector<Reading> readings;
  bool feasible = false;            ///< whether every firm limit is met
  std::vector<double> limit_worth;  ///< the objective's fall for a unit more room
  std::vector<double> stock_worth;  ///< and for a kilogram more stock
};

/// Meets the limits by cutting planes in the mean and the deviation of each element.
class ChargeSolver {
 public:
  ChargeSolver(const ChargeProblem& problem, Control control);

  [[nodiscard]] const ChargeProblem& problem() const { return problem_; }
  /// With nothing to minimise, and every limit firm at this many deviations.
  [[nodiscard]] Goal goal(double deviations) const;
  [[nodiscard]] double size() const { return pool_.size(); }
  [[nodiscard]] Solution solve(const Goal& goal);

 private:
  /// A limit's excess, made linear at one melt.
  struct Tangent {
    std::size_t limit;
    int row = 0;
    double constant = 0;
    std::vector<double> by_mean;
    std::vector<double> by_sd;

    [[nodiscard]] double at(const Analysis& melt) const;
  };

  void pose(const Goal& goal);
  void pose_risk(const Goal& goal);
  void add_tangent(const Goal& goal, std::size_t k, const Solution& at);
  bool lift_tangents(const Goal& goal, std::size_t k, const Solution& at);
  bool refine(const Goal& goal, const Solution& at);
  [[nodiscard]] double moved(const Goal& goal, std::size_t k) const;
  [[nodiscard]] double allowed(const Goal& goal, std::size_t k) const;
  void finish(const Goal& goal, Solution& solution) const;

  const ChargeProblem& problem_;
  Control control_;
  BlendPool pool_;
  LinearProgramme& programme_ = pool_.programme();
  int first_cut_ = programme_.rows();
  std::vector<int> slacks_;
  std::vector<int> moves_;  ///< by limit: the column of its further deviations
  std::vector<int> risks_;  ///< and of its share of the risk
  std::vector<int> risk_rows_;
  std::vector<Tangent> tangents_;
  int lifts_left_ = 0;
  bool solved_ = false;
  Solution start_;  ///< where the first tangents are taken
};

}  // namespace remelt::plan
