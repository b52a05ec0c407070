#include "remelt/plan/charge_lp.hpp"

#include <interfaces/highs_c_api.h>

#include "remelt/core/error.hpp"

namespace remelt::plan {

LinearProgramme::Terms& LinearProgramme::Terms::add(int place, double value) {
  if (value != 0) {
    places.push_back(place);
    values.push_back(value);
  }
  return *this;
}

LinearProgramme::LinearProgramme() : highs_(Highs_create(), Highs_destroy) {
  void* const highs = highs_.get();
  Highs_setBoolOptionValue(highs, "output_flag", 0);
  Highs_setIntOptionValue(highs, "threads", 1);
  Highs_setStringOptionValue(highs, "presolve", "off");
  Highs_setDoubleOptionValue(highs, "primal_feasibility_tolerance", 1e-9);
  Highs_setDoubleOptionValue(highs, "dual_feasibility_tolerance", 1e-9);
  Highs_setDoubleOptionValue(highs, "small_matrix_value", 1e-12);
  Highs_setIntOptionValue(highs, "simplex_strategy", 0);  // primal after a column, dual after a row
  Highs_setIntOptionValue(highs, "simplex_scale_strategy", 0);
}

int LinearProgramme::add_column(double lower, double upper, double cost, const Terms& terms) {
  Highs_addCol(highs_.get(), cost, lower, upper, static_cast<int>(terms.places.size()),
               terms.places.data(), terms.values.data());
  return Highs_getNumCol(highs_.get()) - 1;
}

void LinearProgramme::set_column(int column, double cost, double lower, double upper) {
  Highs_changeColCost(highs_.get(), column, cost);
  Highs_changeColBounds(highs_.get(), column, lower, upper);
}

int LinearProgramme::add_row(const Terms& terms, double lower, double upper) {
  if (Highs_addRow(highs_.get(), lower, upper, static_cast<int>(terms.places.size()),
                   terms.places.data(), terms.values.data()) == kHighsStatusError) {
    throw SolveError("the figures of the yard are too far apart in size to plan a charge");
  }
  return rows() - 1;
}

void LinearProgramme::set_row(int row, double lower, double upper) {
  Highs_changeRowBounds(highs_.get(), row, lower, upper);
}

int LinearProgramme::rows() const { return Highs_getNumRow(highs_.get()); }

void LinearProgramme::drop_idle_rows(int first) {
  std::vector<int> columns(Highs_getNumCol(highs_.get()));
  std::vector<int> mask(rows());
  Highs_getBasis(highs_.get(), columns.data(), mask.data());
  for (int row = 0; row < rows(); ++row) {
    mask[row] = row >= first && mask[row] == kHighsBasisStatusBasic ? 1 : 0;
  }
  Highs_deleteRowsByMask(highs_.get(), mask.data());
}

bool LinearProgramme::solve() {
  void* const highs = highs_.get();
  Highs_run(highs);
  if (Highs_getModelStatus(highs) != kHighsModelStatusOptimal) {
    // An old basis can be too ill-conditioned to go on from.
    Highs_clearSolver(highs);
    Highs_run(highs);
  }
  if (Highs_getModelStatus(highs) != kHighsModelStatusOptimal) {
    throw SolveError("the charge's programme was not solved");
  }
  values_.resize(Highs_getNumCol(highs));
  reduced_costs_.resize(values_.size());
  duals_.resize(rows());
  Highs_getSolution(highs, values_.data(), reduced_costs_.data(), nullptr, duals_.data());
  int pivots = 0;
  Highs_getIntInfoValue(highs, "simplex_iteration_count", &pivots);
  return pivots > 0;
}

double LinearProgramme::objective() const { return Highs_getObjectiveValue(highs_.get()); }

}  // namespace remelt::plan
