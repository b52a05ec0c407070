#pragma once

#include <optional>
#include <vector>

#include "remelt/plan/charge_lp.hpp"
#include "remelt/plan/charge_problem.hpp"

namespace remelt::plan {

/// The price of passing a limit by its whole scale, where the objective is about 1.
inline constexpr double firm = 1e4;

/// One question to the solver. Every limit is elastic, so there is always a nearest answer.
struct Goal {
  std::vector<double> per_kg;  ///< to minimise, by lot; a whole charge should come to about 1
  std::vector<double> stock_kg;
  std::vector<double> deviations;  ///< by limit: how many must lie within it
  std::vector<double> reserves;    ///< by limit: further room, in its unit
  std::vector<double> penalties;   ///< by limit: firm, less for one that may give, 0 to drop it
  double furnace_kg = no_value;
  double scrap_share = no_value;
};

struct Solution {
  Charge charge;
  Analysis melt;
  std::vector<Reading> readings;
  bool feasible = false;            ///< whether every firm limit is met
  std::vector<double> limit_worth;  ///< the objective's fall for a unit more room
  std::vector<double> stock_worth;  ///< and for a kilogram more stock
};

/// Solves by cutting planes, on columns for each lot's metal x and each element's mean and
/// deviation t. The cone sum (sd x)^2 <= t^2 is split by lot, (sd x)^2 <= u t with sum u <= t,
/// which needs far fewer rounds. Its cuts hold for every goal, and are kept.
class ChargeSolver {
 public:
  ChargeSolver(const ChargeProblem& problem, Control control);

  [[nodiscard]] const ChargeProblem& problem() const { return problem_; }
  /// With nothing to minimise, and every limit firm at this many deviations.
  [[nodiscard]] Goal goal(double deviations) const;
  /// The heel, or the order's metal [kg].
  [[nodiscard]] double size() const { return size_; }
  [[nodiscard]] Solution solve(const Goal& goal);

 private:
  struct ElementColumns {
    double unit = 1;  ///< [wt%]
    int mean = 0;
    int sd = 0;
    std::vector<std::pair<int, int>> parts;  ///< a lot and its u
  };
  /// A limit's excess, made linear at one melt.
  struct Tangent {
    std::size_t limit;
    int row = 0;
    double constant = 0;
    std::vector<double> by_mean;
    std::vector<double> by_sd;

    [[nodiscard]] double at(const Analysis& melt) const;
  };

  void add_element(std::size_t e);
  void pose(const Goal& goal);
  void add_tangent(const Goal& goal, std::size_t k, const Solution& at);
  void cut_spread(std::size_t e, const Solution& at);
  bool lift_tangents(const Goal& goal, std::size_t k, const Solution& at);
  bool refine(const Goal& goal, const Solution& at);
  [[nodiscard]] double allowed(std::size_t k) const;
  void finish(const Goal& goal, Solution& solution) const;

  const ChargeProblem& problem_;
  Control control_;
  double size_;
  LinearProgramme programme_;
  int total_ = 0;
  int scrap_row_ = 0;
  int first_cut_ = 0;
  std::vector<ElementColumns> elements_;
  std::vector<int> slacks_;
  std::vector<Tangent> tangents_;
  int lifts_left_ = 0;
  bool solved_ = false;
  Solution start_;  ///< where the first tangents are taken
};

}  // namespace remelt::plan
