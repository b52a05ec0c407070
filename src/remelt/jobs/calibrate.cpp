#include "remelt/jobs/calibrate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "remelt/core/error.hpp"
#include "remelt/jobs/fit_pictures.hpp"
#include "remelt/learn/folds.hpp"
#include "remelt/model/parameter_file.hpp"
#include "remelt/model/physics_fit.hpp"
#include "remelt/model/test_groups.hpp"

namespace remelt::jobs {
namespace {

/// Each measurement as predicted by a fit that never saw its group; no_value for typical values.
std::vector<double> held_out_predictions(const model::Observations& all, std::size_t fold_count,
                                         const Control& control) {
  std::vector<double> predictions(all.rows.size(), no_value);
  if (fold_count == 0) return predictions;
  std::map<std::string, std::size_t> indices;
  std::vector<std::size_t> measured;
  std::vector<std::size_t> groups;
  for (std::size_t i = 0; i < all.rows.size(); ++i) {
    if (!all.rows[i].measured()) continue;
    measured.push_back(i);
    groups.push_back(indices.emplace(all.rows[i].group, indices.size()).first->second);
  }
  const std::vector<std::size_t> folds = learn::grouped_folds(groups, fold_count);
  fold_count = std::ranges::max(folds) + 1;
  for (std::size_t fold = 0; fold < fold_count; ++fold) {
    model::Observations kept = all;
    std::erase_if(kept.rows, [&](const model::Observation& row) {
      return row.measured() &&
             folds[std::ranges::find(groups, indices.at(row.group)) - groups.begin()] == fold;
    });
    const Control staged{[&](std::string_view, double share) {
                           control.report("Fitting without some groups",
                                          (fold + share) / fold_count);
                         },
                         control.stop};
    const std::vector<double> values =
        predict_observations(fit_physics(kept, model::FitStart::priors, staged), all);
    for (std::size_t i = 0; i < measured.size(); ++i) {
      if (folds[i] == fold) predictions[measured[i]] = values[measured[i]];
    }
  }
  return predictions;
}

struct Errors {
  double count = 0;
  double built_in = 0;  // sums of squares
  double fitted = 0;
  double held_out = 0;
  double held_out_sum = 0;
};

enum class Scope : unsigned char { group, yours, all };

}  // namespace

void add_fit_scores(Result& result, std::span<const model::Observation> rows,
                    std::size_t built_in_rows, const FitPredictions& predictions) {
  std::map<std::tuple<model::Property, Scope, std::string>, Errors> totals;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const model::Observation& row = rows[i];
    if (!row.measured()) continue;
    const auto add_to = [&](Scope scope, const std::string& name) {
      Errors& errors = totals[{row.property, scope, name}];
      ++errors.count;
      errors.built_in += square(predictions.built_in[i] - row.value);
      errors.fitted += square(predictions.fitted[i] - row.value);
      errors.held_out += square(predictions.held_out[i] - row.value);
      errors.held_out_sum += predictions.held_out[i] - row.value;
    };
    add_to(Scope::group, row.group);
    if (i >= built_in_rows) add_to(Scope::yours, "yours");
    add_to(Scope::all, "all");
  }
  constexpr Digits three = Digits::significant(3);
  TableBuilder table;
  for (const auto& [key, errors] : totals) {
    const auto& [property, scope, name] = key;
    const std::string_view quantity = model::property_columns[static_cast<std::size_t>(property)];
    const double built_in = std::sqrt(errors.built_in / errors.count);
    const double held_out = std::sqrt(errors.held_out / errors.count);
    table.text("quantity", quantity)
        .text("group", name)
        .number("n", errors.count)
        .number("rmse_built_in", built_in, three)
        .number("rmse_fitted", std::sqrt(errors.fitted / errors.count), three)
        .number("rmse_held_out", held_out, three)
        .number("bias_held_out", errors.held_out_sum / errors.count, three);
    if (scope != Scope::yours || !has_value(held_out)) continue;
    result.notes.push_back(fmt::format(
        "{}: on your held-out groups the fit's RMSE is {:.3g}, against {:.3g} with the built-in "
        "parameters{}.",
        quantity, held_out, built_in, held_out < built_in ? "" : ", so it is no better"));
  }
  result.rows = table.finish();
}

Calibrated calibrate(const HeatsInput& input, const CalibrateOptions& options,
                     const Control& control) {
  constexpr int most_folds = 20;
  if (options.folds < 0 || options.folds == 1 || options.folds > most_folds) {
    throw InputError(fmt::format("--folds must be from 2 to {}, or 0 for none", most_folds));
  }
  Result result = start_result(input);
  const model::HeatTable table(input.heats, input.histories);
  model::Observations all = model::built_in_observations();
  const std::size_t built_in_rows = all.rows.size();
  const model::AddedObservations added = add_observations(all, table, options.group_column);
  note_faults(result, input.heats.source, added.faults, table.size());
  if (added.assumed.empty()) {
    throw InputError(fmt::format(
        "{} has nothing to fit: give Rp02_MPa, Rm_MPa, hardness_HV, number_density_m3 or "
        "mean_radius_nm, and natural_ageing_h for unaged metal",
        input.heats.source));
  }
  note_assumptions(result, added.assumed);
  if (added.joined > 0) result.notes.push_back(model::joined_note(added.joined));
  if (added.assumed.size() < table.size() - added.faults.size()) {
    result.notes.push_back(fmt::format(
        "{} of {} rows are fitted. Left out are those with no measurement, unaged ones with no "
        "natural_ageing_h, and evenly spaced rows beyond {}.",
        added.assumed.size(), table.size(), model::most_fitted_rows));
  }

  std::string text = model::parameter_text(fit_physics(all, model::FitStart::built_in, control));
  const wrought::Parameters fitted = model::parse_parameters(text, "the fit");
  const FitPredictions predictions{predict_observations(model::built_in_parameters(), all),
                                   predict_observations(fitted, all),
                                   held_out_predictions(all, options.folds, control)};
  add_fit_scores(result, all.rows, built_in_rows, predictions);
  result.notes.emplace_back(
      "The built-in measurements and typical values are fitted too. Only rmse_held_out tells how "
      "the parameters will do on a new group.");
  return {std::move(result),
          std::move(text),
          {fit_picture(all.rows, built_in_rows, predictions), parameter_picture(fitted)}};
}

}  // namespace remelt::jobs
