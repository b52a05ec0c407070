#include "remelt/jobs/heat_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "remelt/core/error.hpp"
#include "remelt/jobs/curve_points.hpp"
#include "remelt/jobs/weight_pictures.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_weakest = 24;
constexpr std::size_t most_curves = 12;

/// Tells these heats apart: one without a name, or with that of another, gets its line.
std::vector<std::string> names_of(const io::Records& heats, std::span<const std::size_t> rows) {
  constexpr std::size_t longest = 200;
  const TextCells* const given = heats.table.text("heat");
  const auto name_of = [&](std::size_t row) {
    return given == nullptr ? "" : (*given)[row].substr(0, longest);
  };
  std::vector<std::string> names;
  for (const std::size_t row : rows) {
    const std::string_view name = name_of(row);
    const bool shared = std::ranges::any_of(
        rows, [&](std::size_t other) { return other != row && name_of(other) == name; });
    const std::string place =
        fmt::format("{} {}", heats.samples_in_columns ? "column" : "line", heats.lines[row]);
    if (name.empty()) {
      names.push_back("in " + place);
    } else {
      names.push_back(shared ? fmt::format("{} ({})", name, place) : std::string(name));
    }
  }
  return names;
}

bool is_drawn(const Column& column) {
  const std::string& name = column.name;
  return std::holds_alternative<NumberCells>(column.cells) || name == "method" ||
         name == "verdict" || name == "chemistry";
}

/// The points of a last hold that goes on past its end. A history that is given has none.
std::vector<AgeingPoint> points_beyond(const model::StrengthModel& model, learn::Method method,
                                       const model::HeatRow& row, const CurveOptions& options) {
  constexpr double stretch = 10;
  if (!row.recipe) return {};
  model::DescribedHeat longer = row.described;
  ThermalHistory& history = longer.heat.history;
  const double end = history.back().time;
  history.back().time += (stretch - 1) * (end - history[history.size() - 2].time);
  std::vector<AgeingPoint> points = ageing_points(model, method, longer, options);
  std::erase_if(points, [&](const AgeingPoint& point) { return point.moment.time < end + 1; });
  return points;
}

/// The first few rows that can be read.
std::vector<std::size_t> first_sound(const model::HeatTable& table) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.size() && rows.size() < most_curves; ++row) {
    if (table.read(row).fault.empty()) rows.push_back(row);
  }
  return rows;
}

std::vector<Section> curves_of(const model::HeatTable& table, const model::StrengthModel& model,
                               const CurveOptions& options, bool carry_on, const Control& control) {
  struct Curves {
    std::vector<AgeingPoint> own;
    std::vector<AgeingPoint> beyond;
    std::vector<TensilePoint> tensile;
  };
  const learn::Method method = options.method.value_or(model.default_method);
  const std::vector<std::size_t> rows = first_sound(table);
  std::vector<Curves> curves(rows.size());
  parallel_for(
      rows.size(),
      [&](std::size_t i) {
        const model::HeatRow row = table.read(rows[i]);
        try {
          curves[i].own = ageing_points(model, method, row.described, options);
          curves[i].tensile = tensile_points(model, method, row.described, options);
          if (carry_on) curves[i].beyond = points_beyond(model, method, row, options);
        } catch (const SolveError&) {
          return;  // What was solved is drawn; the result has the faults of its own rows.
        }
      },
      control, "Drawing curves");

  const std::vector<std::string> names = names_of(table.records(), rows);
  TableBuilder ageing;
  TableBuilder tensile;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const bool beyond : {false, true}) {
      for (const AgeingPoint& point : beyond ? curves[i].beyond : curves[i].own) {
        ageing.text("name", names[i]).number("beyond", beyond ? 1 : 0);
        add_ageing_cells(ageing, point, model, method);
      }
    }
    for (const TensilePoint& point : curves[i].tensile) {
      add_tensile_cells(tensile.text("name", names[i]), point);
    }
  }
  return {{.key = "ageing", .table = ageing.finish()},
          {.key = "tensile", .table = tensile.finish()}};
}

}  // namespace

Section weakest_picture(const Result& predicted, const HeatsInput& input) {
  const Table& all = predicted.rows;
  const NumberCells* const yields = all.numbers("Rp02_pred");
  const NumberCells* const chances = all.numbers("p_pass");
  const NumberCells* const margins = all.numbers("Rp02_margin");
  const auto rank = [&](std::size_t row) {
    const auto of = [&](const NumberCells* cells) {
      constexpr double last = std::numeric_limits<double>::infinity();
      return cells == nullptr ? last : value_or(cells->values[row], last);
    };
    return std::tuple(of(chances), of(margins), of(yields), row);
  };
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < all.rows(); ++row) {
    if (has_value(yields->values[row])) rows.push_back(row);
  }
  const std::size_t kept = std::min(rows.size(), most_weakest);
  std::ranges::partial_sort(rows, rows.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  rows.resize(kept);

  // With a log, a heat has a row for each probe.
  const std::size_t rows_of_heat = all.rows() / input.heats.table.rows();
  std::vector<std::size_t> heats(kept);
  std::ranges::transform(rows, heats.begin(), [&](std::size_t row) { return row / rows_of_heat; });
  std::vector<std::string> names = names_of(input.heats, heats);
  for (std::size_t i = 0; i < kept && rows_of_heat > 1; ++i) {
    names[i] += fmt::format(" at {}", (*all.text("probe"))[rows[i]]);
  }
  const Table taken = all.take(rows);
  Section weakest{.key = "weakest"};
  for (const Column& column : taken.columns()) {
    if (is_drawn(column)) weakest.table.set(column);
  }
  weakest.table.set_text("name", names);
  return weakest;
}

std::vector<Section> curve_pictures(const HeatsInput& input, const model::StrengthModel& model,
                                    CurveOptions options, const Control& control) {
  constexpr int most_points = 100;
  options.points = std::min(options.points, most_points);
  return curves_of({input.heats, input.histories}, model, options, false, control);
}

std::vector<Section> prediction_pictures(const Result& predicted, const HeatsInput& input,
                                         const model::StrengthModel& model,
                                         const PredictOptions& options, const Control& control) {
  constexpr int points = 30;
  const model::HeatTable table(input.heats, input.histories, options.spec.request.name);
  std::vector<Section> pictures = curves_of(table, model, {options, points}, true, control);
  pictures.push_back(weakest_picture(predicted, input));
  if (!model.trained()) return pictures;

  const std::vector<double>& yields = predicted.rows.numbers("Rp02_pred")->values;
  const auto first = std::ranges::find_if(yields, has_value);
  if (first == yields.end()) return pictures;
  const model::AssessedHeat heat(model.parameters, table.read(first - yields.begin()).described);
  const std::size_t strength =
      model.learned[model::yield_index] ? model::yield_index : model::tensile_index;
  learn::Query query = heat.query(strength);
  const auto weight_at = [&](std::span<const double> position) {
    query.position = position;
    return model.learned[strength]->predict(query, learn::Method::physics).weight;
  };
  add_weight_map(pictures, model.tests, query.position, weight_at);
  return pictures;
}

}  // namespace remelt::jobs
