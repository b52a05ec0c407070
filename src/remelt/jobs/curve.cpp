#include "remelt/jobs/curve.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"
#include "remelt/jobs/curve_points.hpp"

namespace remelt::jobs {
namespace {

/// A table of several rows for each heat; one that fails keeps a single empty row.
template <class Point, class Solve, class AddCells>
Result curves(const HeatsInput& input, const model::StrengthModel& model,
              const CurveOptions& options, const Control& control, const Solve& solve,
              const AddCells& add_cells) {
  constexpr double most_points = 2e5;
  Result result = start_result(input);
  const learn::Method method = use_model(result, model, options.method);
  const model::HeatTable table(input.heats, input.histories);
  if (options.points < 1 || options.points * static_cast<double>(table.size()) > most_points) {
    throw InputError(fmt::format(
        "heats times --points must be from 1 to {}: give fewer heats or points", most_points));
  }
  std::vector<std::vector<Point>> points(table.size(), std::vector<Point>(1));
  const std::vector<model::HeatRow> rows = solve_rows(
      result, table,
      [&](std::size_t i, const model::DescribedHeat& described) {
        points[i] = solve(model, method, described, options);
      },
      control);
  note_unmatched(result, model, rows);
  TableBuilder columns;
  std::vector<std::size_t> sources;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Point& point : points[i]) {
      add_cells(columns, rows[i], point, method);
      sources.push_back(i);
    }
  }
  result.rows = joined(input.heats.table.take(sources), columns.finish());
  return result;
}

}  // namespace

Result ageing_curve(const HeatsInput& input, const model::StrengthModel& model,
                    const CurveOptions& options, const Control& control) {
  return curves<AgeingPoint>(input, model, options, control, ageing_points,
                             [&](TableBuilder& table, const model::HeatRow& row,
                                 const AgeingPoint& point, learn::Method method) {
                               add_ageing_cells(table, point, model, method);
                               add_note_cells(table, row, point.strength.notes);
                             });
}

Result stress_strain_curve(const HeatsInput& input, const model::StrengthModel& model,
                           const CurveOptions& options, const Control& control) {
  Result result = curves<TensilePoint>(
      input, model, options, control, tensile_points,
      [](TableBuilder& table, const model::HeatRow& row, const TensilePoint& point, learn::Method) {
        add_tensile_cells(table, point);
        add_note_cells(table, row, point.notes);
      });
  result.notes.emplace_back(
      "The strain at which a curve ends is not validated: do not take it for uniform elongation.");
  return result;
}

}  // namespace remelt::jobs
