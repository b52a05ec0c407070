#include "remelt/commands/spec_arguments.hpp"
#include "remelt/commands/strength_arguments.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/curve.hpp"
#include "remelt/jobs/demo.hpp"
#include "remelt/jobs/evaluate.hpp"
#include "remelt/jobs/explain.hpp"
#include "remelt/jobs/fit_pictures.hpp"
#include "remelt/jobs/heat_pictures.hpp"
#include "remelt/jobs/predict_log.hpp"
#include "remelt/jobs/simulated_data.hpp"
#include "remelt/jobs/train.hpp"
#include "remelt/jobs/train_sdas.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::commands {
namespace {

Outcome predict(const Arguments& arguments, const Control& control) {
  jobs::PredictOptions options = predict_options(arguments);
  options.spec = read_spec(arguments);
  if (!arguments.log.empty()) {
    if (arguments.explain || !arguments.history.empty()) {
      throw InputError("--log goes with neither --explain nor --history: leave one out");
    }
    const OpenTable oven = open_other(arguments, arguments.log);
    const jobs::HeatsInput input{read_input(arguments, oven.options)};
    const io::Log log = io::read_log(oven.grid, oven.source, oven.options);
    Outcome outcome{
        jobs::predict_log(input, log, *read_model(arguments, control), options, control)};
    if (arguments.pictures) outcome.pictures = {jobs::weakest_picture(outcome.result, input)};
    return outcome;
  }
  const jobs::HeatsInput input = read_heats(arguments);
  const auto model = read_model(arguments, control);
  const auto job = arguments.explain ? jobs::explain : jobs::predict;
  Outcome outcome{job(input, *model, options, control)};
  if (arguments.pictures) {
    outcome.pictures = jobs::prediction_pictures(outcome.result, input, *model, options, control);
  }
  return outcome;
}

Outcome curve(const Arguments& arguments, const Control& control) {
  jobs::CurveOptions options{predict_options(arguments)};
  options.points = arguments.points.value_or(options.points);
  const jobs::HeatsInput input = read_heats(arguments);
  const auto model = read_model(arguments, control);
  const auto job = arguments.stress_strain ? jobs::stress_strain_curve : jobs::ageing_curve;
  Outcome outcome{job(input, *model, options, control)};
  if (arguments.pictures) outcome.pictures = jobs::curve_pictures(input, *model, options, control);
  return outcome;
}

/// Nothing unless the tests are a foundry's sections.
std::optional<cast::SdasLaw> law_to_calibrate(const io::Records& tests,
                                              const Arguments& arguments) {
  if (!jobs::has_measured_sdas(tests)) {
    if (arguments.law.empty()) return std::nullopt;
    throw InputError("--law is for measured sections, and the table has no SDAS column");
  }
  if (!arguments.history.empty() || !arguments.parameters.empty()) {
    throw InputError("--history and --parameters are for wrought heats, and the table has SDAS");
  }
  return arguments.law.empty() ? cast::SdasLaw::growth_restriction
                               : cast::sdas_law_named(arguments.law);
}

void label_data(Result& result, const io::Records& tests) {
  if (jobs::is_simulated(tests)) result.facts.emplace_back("data", "simulated");
}

Outcome train(const Arguments& arguments, const Control& control) {
  const jobs::HeatsInput input = read_tests(arguments);
  const auto law = law_to_calibrate(input.heats, arguments);
  std::vector<Section> pictures;
  const jobs::TrainOptions options{arguments.group, arguments.pictures ? &pictures : nullptr};
  jobs::Trained trained = law ? jobs::train_sdas(input.heats, *law, options, control)
                              : jobs::train(input, read_parameters(arguments), options, control);
  label_data(trained.result, input.heats);
  return {std::move(trained.result), std::move(trained.model_file), std::move(pictures)};
}

Outcome evaluate(const Arguments& arguments, const Control& control) {
  const jobs::HeatsInput input = read_tests(arguments);
  const auto law = law_to_calibrate(input.heats, arguments);
  Outcome outcome;
  const jobs::TrainOptions options{arguments.group,
                                   arguments.pictures ? &outcome.pictures : nullptr};
  outcome.result = law ? jobs::evaluate_sdas(input.heats, *law, options, control)
                       : jobs::evaluate(input, read_parameters(arguments), options, control).result;
  label_data(outcome.result, input.heats);
  return outcome;
}

}  // namespace

std::vector<Command> strength_commands() {
  using option::group, option::history, option::parameters, option::tests;
  using option::heats, option::method, option::model;
  const Option log{"--log", "FILE", "An oven logger's file, in place of the ageing columns",
                   &Arguments::log};
  const Option law{"--law", "NAME", "The SDAS law to calibrate, for a table of sections",
                   &Arguments::law};
  const Option converged{"--converged", "", "Solve finely, at 40 times the cost",
                         &Arguments::converged};
  const Option explain{"--explain", "", "Add the MPa from each mechanism, and the nearest tests",
                       &Arguments::explain};
  return {
      {"predict", "Predict Rp0.2 and Rm of each heat",
       "remelt predict examples/heats.csv --set ageing_h=6",
       joined_options(
           heats, with_spec_options({model, method, explain, log, history, parameters, converged})),
       predict},
      {"curve", "Follow strength and microstructure through time",
       "remelt curve examples/heats.csv --set ageing_h=100 -o curves.csv",
       joined_options(heats,
                      {{"--stress-strain", "", "Give the final tensile curve instead",
                        &Arguments::stress_strain},
                       {"--points", "N", "Points on each ramp and hold (20)", &Arguments::points},
                       model,
                       method,
                       history,
                       parameters,
                       converged}),
       curve},
      {"train", "Learn a plant's own model from its tensile tests or measured SDAS",
       "remelt train examples/simulated_plant.csv -o plant.remelt",
       joined_options(tests, {group, history, parameters, law}), train, "The model file to write",
       "model.remelt"},
      {"evaluate", "Score every method on held-out groups of your tensile tests",
       "remelt evaluate examples/simulated_plant.csv",
       joined_options(tests, {group, history, parameters, law}), evaluate},
      {"parameters",
       "Write the built-in physics parameters, to read or edit",
       "remelt parameters -o mine.toml",
       {},
       [](const Arguments&, const Control&) {
         return Outcome{.product = std::string(embedded_file("data/strength_parameters.toml")),
                        .pictures = {jobs::parameter_picture(model::built_in_parameters())}};
       },
       "The TOML file to write",
       "parameters.toml"},
      {.name = "demo",
       .summary = "Run the main jobs on the shipped examples",
       .example = "remelt demo",
       .run =
           [](const Arguments& arguments, const Control& control) {
             Outcome outcome;
             outcome.result = jobs::demo(control, arguments.pictures ? &outcome.pictures : nullptr);
             return outcome;
           },
       .prose = true,
       .own_report = "remelt-demo.html"},
  };
}

}  // namespace remelt::commands
