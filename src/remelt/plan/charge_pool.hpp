#pragma once

#include <vector>

#include "remelt/plan/charge_lp.hpp"
#include "remelt/plan/charge_pricing.hpp"
#include "remelt/plan/charge_problem.hpp"

namespace remelt::plan {

/// What a charge may be made of, and what to minimise.
struct Supply {
  std::vector<double> per_kg;  ///< by lot; a whole charge should come to about 1
  std::vector<double> stock_kg;
  double furnace_kg = no_value;
  double scrap_share = no_value;
};

/// The charges that a yard allows, as mixtures of a growing pool of blends (Dantzig-Wolfe). The
/// programme has a few rows for each element, however many lots there are. A mixture's deviation is
/// never above the mixture of its blends' deviations, so it errs on the safe side.
class BlendPool {
 public:
  /// The columns of an element's mean and deviation, each times the total.
  struct Element {
    double unit = 1;  ///< [wt%]
    int mean = 0;
    int sd = 0;
    int mean_row = 0;
    int sd_row = 0;
    std::vector<double> contents;  ///< by lot, in units
    std::vector<double> variances;
  };

  explicit BlendPool(const ChargeProblem& problem);

  /// For the caller's own columns and rows.
  [[nodiscard]] LinearProgramme& programme() { return programme_; }
  [[nodiscard]] const LinearProgramme& programme() const { return programme_; }
  [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
  /// The column of the metal, in units of size().
  [[nodiscard]] int total() const { return total_; }
  /// The order's metal, or else the heel [kg].
  [[nodiscard]] double size() const { return size_; }

  void pose(const Supply& supply);
  /// Adds blends until none would gain more than this share of the objective.
  [[nodiscard]] Charge solve(double tolerance, const Control& control);
  /// The objective's fall for a kilogram more of each lot's stock.
  [[nodiscard]] std::vector<double> stock_worth() const;

 private:
  struct Blend {
    std::vector<double> metal;
    int column = 0;
  };

  void add_element(std::size_t e);
  [[nodiscard]] LinearProgramme::Terms terms_of(const std::vector<double>& metal) const;
  [[nodiscard]] double cost_of(const std::vector<double>& metal) const;
  void add(std::vector<double> metal);
  [[nodiscard]] std::vector<double> mixture() const;
  void set_prices(const std::vector<double>& mixture);

  const ChargeProblem& problem_;
  double size_;
  LinearProgramme programme_;
  int total_, total_row_, scrap_row_, mixture_row_;
  std::vector<Element> elements_;
  std::vector<Blend> blends_;
  std::vector<double> costs_;
  BlendPricing pricing_;
};

}  // namespace remelt::plan
