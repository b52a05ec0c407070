#include "remelt/jobs/demo.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "remelt/core/embedded.hpp"
#include "remelt/jobs/cast.hpp"
#include "remelt/jobs/charge.hpp"
#include "remelt/jobs/predict.hpp"
#include "remelt/jobs/train.hpp"
#include "remelt/learn/evaluation.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::jobs {
namespace {

io::Records shipped(const std::string& path) {
  return io::parse_records(embedded_file(path), path);
}

template <class Keep>
HeatsInput rows_where(const io::Records& records, const Keep& keep) {
  std::vector<std::size_t> rows;
  io::Records kept{.source = records.source};
  for (std::size_t row = 0; row < records.table.rows(); ++row) {
    if (!keep(row)) continue;
    rows.push_back(row);
    kept.lines.push_back(records.lines[row]);
  }
  kept.table = records.table.take(rows);
  return {std::move(kept)};
}

/// These columns only, with strengths in whole MPa.
Table overview(const Table& table, std::initializer_list<std::string_view> names) {
  Table shown;
  for (const std::string_view name : names) {
    Column column = *table.find(name);
    if (name.starts_with('R')) std::get<NumberCells>(column.cells).digits = Digits::decimals(0);
    shown.set(std::move(column));
  }
  return shown;
}

/// Over the rows that have a measurement of this strength.
learn::Score score_of(const Table& table, const std::string& strength) {
  learn::Score score;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto cell = [&](const char* suffix) {
      return table.numbers(strength + suffix)->values[row];
    };
    if (!has_value(cell("_MPa"))) continue;
    const double value = cell("_pred");
    score.add({value, (value - cell("_low")) / learn::interval_deviations,
               (cell("_high") - value) / learn::interval_deviations},
              cell("_MPa"));
  }
  return score;
}

/// Each test's Rp0.2 beside its predictions.
Section parity_picture(std::string key, const Table& tests, std::string_view group) {
  Table parity = overview(tests, {"Rp02_physics", "Rp02_pred", "Rp02_low", "Rp02_high"});
  parity.set({"group", tests.find(group)->cells});
  parity.set({"measured", tests.find("Rp02_MPa")->cells});
  return {std::move(key), "", std::move(parity)};
}

Result published_measurements(const model::StrengthModel& physics, std::vector<Section>& pictures,
                              const Control& control) {
  const io::Records all = shipped("data/measurements/tensile_open.csv");
  const std::vector<double>& yields = all.table.numbers("Rp02_MPa")->values;
  const Table rows =
      predict(rows_where(all, [&](std::size_t row) { return has_value(yields[row]); }), physics, {},
              control)
          .rows;
  pictures.push_back(parity_picture("published", rows, "study"));
  const double rmse = score_of(rows, "Rp02").rmse();
  return {.title = fmt::format("Published measurements beside the physics, in MPa. It was fitted "
                               "to these: their Rp0.2 RMSE of {:.1f} MPa is less than on new metal",
                               rmse),
          .rows = overview(rows, {"study", "Mg", "Si", "ageing_C", "ageing_h", "Rp02_MPa",
                                  "Rp02_pred", "Rp02_low", "Rp02_high", "Rm_MPa", "Rm_pred"}),
          .facts = {{"model", physics.name}, {"fitted_Rp02_rmse_MPa", std::round(10 * rmse) / 10}}};
}

/// Returns the model that it learned.
model::StrengthModel add_simulated_plant(Result& result, const wrought::Parameters& parameters,
                                         std::vector<Section>& pictures, const Control& control) {
  const io::Records plant = shipped("examples/simulated_plant.csv");
  const TextCells& heats = *plant.table.text("heat");
  const auto held_out = [&](std::size_t row) {
    return heats[row].ends_with('0') || heats[row].ends_with('5');
  };
  const HeatsInput training = rows_where(plant, std::not_fn(held_out));
  model::StrengthModel model =
      model::parse_model(train(training, parameters, {}, control).model_file, "the demo's model");
  const HeatsInput testing = rows_where(plant, held_out);
  const Table rows = predict(testing, model, {}, control).rows;
  pictures.push_back(parity_picture("held_out", rows, "heat"));

  constexpr std::array<std::size_t, 8> first_rows{0, 1, 2, 3, 4, 5, 6, 7};
  result.sections.push_back(
      {"simulated_heats",
       fmt::format("Simulated plant: a model from {} tests corrects the physics for heats that it "
                   "never saw, in MPa",
                   model.tests.size()),
       overview(rows.take(first_rows),
                {"heat", "Mg", "Si", "ageing_C", "ageing_h", "Rp02_MPa", "Rp02_physics",
                 "Rp02_pred", "Rp02_low", "Rp02_high", "method"})});
  TableBuilder scores;
  for (const std::string_view name : learn::method_names) {
    const Table predicted = predict(testing, model, {learn::method_named(name)}, control).rows;
    scores.text("method", name);
    for (const std::string strength : {"Rp02", "Rm"}) {
      const learn::Score score = score_of(predicted, strength);
      scores.number(strength + "_rmse_MPa", score.rmse(), Digits::decimals(1))
          .number(strength + "_coverage", score.coverage(), Digits::decimals(2));
    }
  }
  result.sections.push_back(
      {"simulated_scores",
       fmt::format("Simulated plant: error on all {} tests of those heats", rows.rows()),
       scores.finish()});
  result.notes.emplace_back(
      "The plant is simulated: it shows how learning works, not the accuracy on real metal.");
  return model;
}

void add_stepped_cylinders(Result& result, std::vector<Section>* pictures, const Control& control) {
  const Table rows =
      cast_part(example_case("stepped_cylinders"), {.pictures = pictures}, control).rows;
  result.sections.push_back(
      {"stepped_cylinders",
       "Simulated casting: stepped cylinders of AlSi7Mg, poured at 720 C into steel at 250 C",
       overview(rows, {"name", "solidification_s", "cooling_rate_K_s", "sdas_um", "sdas_low",
                       "sdas_high"})});
}

const Table& section(const Result& result, std::string_view key) {
  return std::ranges::find(result.sections, key, &Section::key)->table;
}

void add_charge(Result& result, const model::StrengthModel& physics,
                const model::StrengthModel& learned, std::vector<Section>& pictures,
                const Control& control) {
  const ChargeInput input{shipped("examples/yard.csv"),
                          std::string(embedded_file("examples/order.toml"))};
  const std::array plans{charge(input, physics, {}, control), charge(input, learned, {}, control)};
  const std::array<std::string_view, 2> methods{"physics", name_of(learned.default_method)};
  Table lots = overview(plans[0].rows, {"lot", "origin"});
  TableBuilder totals;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    lots.set({fmt::format("{}_kg", methods[i]), plans[i].rows.find("charge_kg")->cells});
    pictures.push_back({fmt::format("{}_origins", methods[i]), "", section(plans[i], "origins")});
    pictures.push_back(
        {fmt::format("{}_trade_off", methods[i]), "", section(plans[i], "trade_off")});
    totals.text("method", methods[i]);
    for (const char* name :
         {"scrap_share", "post_consumer_share", "cost_per_t", "co2_kg", "joint_chance"}) {
      const NumberCells& cells = *section(plans[i], "summary").numbers(name);
      totals.number(name, cells.values.front(), cells.digits);
    }
  }
  lots.set(*plans[0].rows.find("notes"));
  result.sections.push_back({"charge", "Invented yard. " + plans[0].title, std::move(lots)});
  Table compared = totals.finish();
  const std::vector<double>& scrap = compared.numbers("scrap_share")->values;
  const std::string title = fmt::format(
      "Invented yard: the plan takes {:.1f} % scrap with the physics alone, and {:.1f} % with the "
      "simulated plant's model ({:+.1f} points)",
      100 * scrap[0], 100 * scrap[1], 100 * (scrap[1] - scrap[0]));
  result.sections.push_back({"charge_totals", title, std::move(compared)});
}

}  // namespace

Result demo(const Control& control, std::vector<Section>* pictures) {
  const model::StrengthModel physics{.parameters = model::built_in_parameters()};
  std::vector<Section> small;
  Result result = published_measurements(physics, small, control);
  const model::StrengthModel learned =
      add_simulated_plant(result, physics.parameters, small, control);
  add_stepped_cylinders(result, pictures, control);
  add_charge(result, physics, learned, small, control);
  if (pictures != nullptr) pictures->insert(pictures->end(), small.begin(), small.end());
  return result;
}

}  // namespace remelt::jobs
