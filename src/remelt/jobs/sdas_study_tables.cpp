#include "remelt/jobs/sdas_study_tables.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "remelt/cast/sdas_laws.hpp"
#include "remelt/core/units.hpp"

namespace remelt::jobs::sdas_study {
namespace {

constexpr Digits two = Digits::decimals(2);
constexpr Digits three = Digits::decimals(3);

/// Of value(item) over the items.
template <class Items, class Value>
double mean(const Items& items, const Value& value) {
  double sum = 0;
  for (const auto& item : items) sum += value(item);
  return sum / static_cast<double>(items.size());
}

template <class Items, class Value>
double variance(const Items& items, const Value& value) {
  const double centre = mean(items, value);
  return mean(items, [&](const auto& item) { return square(value(item) - centre); });
}

double error_of(const Prediction& row) { return row.predicted - row.measured; }

double paper_q(const Composition& melt) {
  return cast::growth_restriction(melt, cast::SdasLaw::paper);
}

TableBuilder& add_names(TableBuilder& table, const Variant& variant) {
  return table.text("residual", variant.residual == Residual::additive ? "additive" : "relative")
      .text("training", trainings[variant.training].name);
}

void add_settings(TableBuilder& table, std::size_t training, std::string_view origin,
                  const learn::GridPoint& point) {
  table.text("training", trainings[training].name)
      .text("from", origin)
      .number("trees", point.settings.n_estimators)
      .number("depth", point.settings.max_depth)
      .number("learning_rate", point.settings.learning_rate)
      .number("min_child_weight", point.settings.min_child_weight)
      .number("cv_mae_um", point.mae, Digits::decimals(4));
}

TableBuilder& add_point(TableBuilder& table, const Point& point) {
  for (const Range& range : ranges) table.number(range.symbol, point.melt.*range.content, two);
  return table.number("diameter_mm", diameters[point.cylinder]);
}

/// The middle of Table 1, but for one element.
Composition middle_with(const Range& varied, double content) {
  Composition melt;
  for (const Range& range : ranges) melt.*range.content = (range.low + range.high()) / 2;
  melt.*varied.content = content;
  return melt;
}

Point in_thickest(const Study& study, const Composition& melt) {
  return {melt, diameters.size() - 1, study.times.back()};
}

}  // namespace

Table scores(const Study& study) {
  TableBuilder table;
  for (const Variant& variant : study.variants) {
    const auto r2 = [&](const auto& target) {
      return mean(variant.trials, [&](const Trial& trial) {
        const auto squared = [](const Prediction& row) { return square(error_of(row)); };
        return 1 - (mean(trial.predictions, squared) / variance(trial.predictions, target));
      });
    };
    const auto mae = [&](const auto& error) {
      return mean(variant.trials, [&](const Trial& trial) {
        return mean(trial.predictions, [&](const Prediction& row) { return std::abs(error(row)); });
      });
    };
    const bool published = trainings[variant.training].noise == 0;
    add_names(table, variant)
        .number("r2_residual",
                r2([](const Prediction& row) { return row.measured - row.point.baseline(); }),
                three)
        .number("r2_sdas", r2([](const Prediction& row) { return row.measured; }), three)
        .number("paper_r2", published ? 0.95 : no_value, two)
        .number("mae_um", mae(error_of), three)
        .number("noise_floor_um", test_noise * std::sqrt(2 / std::numbers::pi), two)
        .number("drawn_noise_um",
                mae([](const Prediction& row) { return row.measured - row.point.truth(); }), three)
        .number("paper_mae_um", published ? 0.24 : no_value, two)
        .number("noiseless_mae_um",
                mae([](const Prediction& row) { return row.predicted - row.point.truth(); }),
                three);
  }
  return table.finish();
}

Table chosen_settings(const Study& study) {
  // The paper's section 2.3, with its minimum split under min_child_weight.
  constexpr std::array<learn::BoostingSettings, trainings.size()> published{
      {{.n_estimators = 300, .max_depth = 4, .learning_rate = 0.05, .min_child_weight = 2},
       {.n_estimators = 500, .max_depth = 3, .learning_rate = 0.01, .min_child_weight = 5}}};
  TableBuilder table;
  for (std::size_t training = 0; training < trainings.size(); ++training) {
    add_settings(table, training, "search", study.grids[training].front());
    add_settings(table, training, "paper", {published[training], no_value});
  }
  return table.finish();
}

Table grid_scores(const Study& study) {
  TableBuilder table;
  for (std::size_t training = 0; training < trainings.size(); ++training) {
    for (const auto& point : study.grids[training]) add_settings(table, training, "search", point);
  }
  return table.finish();
}

Table parity(const Study& study) {
  TableBuilder table;
  for (const Variant& variant : study.variants) {
    for (std::size_t split = 0; split < split_count; ++split) {
      for (const Prediction& row : variant.trials[split].predictions) {
        add_names(table, variant).number("split", static_cast<double>(split + 1));
        add_point(table, row.point)
            .number("baseline_um", row.point.baseline(), three)
            .number("truth_um", row.point.truth(), three)
            .number("noisy_truth_um", row.measured, three)
            .number("predicted_um", row.predicted, three)
            .number("error_um", error_of(row), three);
      }
    }
  }
  return table.finish();
}

Table error_histogram(const Study& study) {
  constexpr double width = 0.1;  // [um]
  TableBuilder table;
  for (const Variant& variant : study.variants) {
    std::map<long, double> counts;
    for (const Trial& trial : variant.trials) {
      for (const Prediction& row : trial.predictions) ++counts[std::lround(error_of(row) / width)];
    }
    for (const auto& [bin, count] : counts) {
      add_names(table, variant)
          .number("error_um", width * static_cast<double>(bin), Digits::decimals(1))
          .number("count", count);
    }
  }
  return table.finish();
}

Table importances(const Study& study) {
  TableBuilder table;
  for (const Variant& variant : study.variants) {
    add_names(table, variant);
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
      const auto share = [&](const Trial& trial) { return trial.importances[i]; };
      table.number(feature_names[i], mean(variant.trials, share), three);
    }
  }
  return table.finish();
}

Table points_table(const std::vector<Point>& points) {
  constexpr Digits five = Digits::decimals(5);
  TableBuilder table;
  for (const Point& point : points) {
    add_point(table, point)
        .number("solidification_s", point.time, five)
        .number("Q_K", paper_q(point.melt), two)
        .number("baseline_um", point.baseline(), five)
        .number("truth_um", point.truth(), five)
        .number("additive_um", point.truth() - point.baseline(), five)
        .number("relative", (point.truth() / point.baseline()) - 1, five);
  }
  return table.finish();
}

Table baseline_curve(const Study& study) {
  const FreezingTimes published = paper_times();
  TableBuilder table;
  for (std::size_t i = 0; i < diameters.size(); ++i) {
    const bool given = i == 0 || i + 1 == diameters.size();
    table.number("diameter_mm", diameters[i])
        .number("solidification_s", study.times[i], two)
        .number("rate_48K_K_s", cast::paper_freezing_range / study.times[i], Digits::decimals(1))
        .number("paper_rate_K_s", given ? cast::paper_freezing_range / published[i] : no_value,
                Digits::decimals(1))
        .number("baseline_um", Point{.time = study.times[i]}.baseline(), two);
  }
  return table.finish();
}

Table titanium_curve(const Study& study) {
  const Range& titanium = ranges.back();
  TableBuilder table;
  for (std::size_t level = 0; level < titanium.levels; ++level) {
    const Point point = in_thickest(study, middle_with(titanium, titanium.level(level)));
    const double learned = study.surrogate_sdas(point);
    table.number("Ti", point.melt.ti, two)
        .number("baseline_um", point.baseline(), two)
        .number("equation_4_um", point.truth(), two)
        .number("surrogate_um", learned, two)
        .number("gap_um", point.baseline() - point.truth(), two)
        .number("default_law_um",
                point.baseline() * cast::sdas_factor(point.melt, cast::SdasLaw::growth_restriction),
                two);
  }
  return table.finish();
}

Table variance_shares(const Study& study) {
  const auto shares = [&](const auto& quantity) {
    Eigen::Array<double, ranges.size(), 1> alone;
    for (Eigen::Index i = 0; i < alone.size(); ++i) {
      alone[i] = variance(study.design.points, [&](const Point& point) {
        return quantity(middle_with(ranges[i], point.melt.*ranges[i].content));
      });
    }
    return (100 * alone / alone.sum()).eval();
  };
  const auto of_q = shares(paper_q);
  const auto of_sdas =
      shares([&](const Composition& melt) { return in_thickest(study, melt).truth(); });
  TableBuilder table;
  for (Eigen::Index i = 0; i < of_q.size(); ++i) {
    table.text("element", ranges[i].symbol)
        .number("of_Q_percent", of_q[i], three)
        .number("of_sdas_percent", of_sdas[i], three);
  }
  return table.finish();
}

Table element_sweeps(const Study& study) {
  constexpr int steps = 40;
  TableBuilder table;
  for (const Range& range : ranges) {
    for (int step = 0; step <= steps; ++step) {
      const double place = static_cast<double>(step) / steps;
      const double content = std::lerp(range.low, range.high(), place);
      const Point point = in_thickest(study, middle_with(range, content));
      const auto change = [&](double sdas) { return 100 * ((sdas / point.baseline()) - 1); };
      table.text("element", range.symbol)
          .number("place_in_range", place, three)
          .number("content", content, Digits::decimals(4))
          .number("equation_4_percent", change(point.truth()), two)
          .number("surrogate_percent", change(study.surrogate_sdas(point)), two);
    }
  }
  return table.finish();
}

}  // namespace remelt::jobs::sdas_study
