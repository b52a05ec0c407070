#pragma once

#include <limits>
#include <memory>
#include <vector>

namespace remelt::plan {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A linear programme to minimise, which HiGHS solves again from its last basis as it grows.
class LinearProgramme {
 public:
  /// Of a row by column, or of a column by row.
  struct Terms {
    std::vector<int> places;
    std::vector<double> values;

    Terms& add(int place, double value);
  };

  LinearProgramme();

  int add_column(double lower, double upper, double cost = 0, const Terms& terms = {});
  void set_column(int column, double cost, double lower, double upper);
  int add_row(const Terms& terms, double lower, double upper);
  void set_row(int row, double lower, double upper);
  /// Deletes the rows from this one on that the last solution did not rest on.
  void drop_idle_rows(int first);
  [[nodiscard]] int rows() const;

  /// Whether the basis changed. Throws SolveError if there is no solution.
  bool solve();
  [[nodiscard]] double objective() const;
  [[nodiscard]] double dual(int row) const { return duals_[row]; }
  [[nodiscard]] double value(int column) const { return values_[column]; }
  [[nodiscard]] double reduced_cost(int column) const { return reduced_costs_[column]; }

 private:
  std::unique_ptr<void, void (*)(void*)> highs_;
  std::vector<double> values_;
  std::vector<double> reduced_costs_;
  std::vector<double> duals_;
};

}  // namespace remelt::plan
