#include "command.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/curve.hpp"
#include "remelt/jobs/demo.hpp"
#include "remelt/jobs/evaluate.hpp"
#include "remelt/jobs/explain.hpp"
#include "remelt/jobs/predict.hpp"
#include "remelt/jobs/train.hpp"
#include "remelt/jobs/train_sdas.hpp"
#include "remelt/model/model_file.hpp"
#include "strength_arguments.hpp"

namespace remelt::cli {
namespace {

model::StrengthModel read_model(const Arguments& arguments, const Control& control) {
  if (arguments.model.empty()) {
    model::StrengthModel physics{.parameters = read_parameters(arguments)};
    if (!arguments.parameters.empty()) physics.name = "physics of " + arguments.parameters;
    return physics;
  }
  if (!arguments.parameters.empty()) {
    throw InputError("a model holds its own parameters: give --parameters to `remelt train`");
  }
  return model::parse_model(io::read_file(arguments.model), arguments.model, control);
}

jobs::PredictOptions predict_options(const Arguments& arguments) {
  jobs::PredictOptions options;
  if (!arguments.method.empty()) options.method = learn::method_named(arguments.method);
  if (arguments.converged) options.accuracy = wrought::Accuracy::converged();
  return options;
}

Outcome predict(const Arguments& arguments, const Control& control) {
  const auto job = arguments.explain ? jobs::explain : jobs::predict;
  return {job(read_heats(arguments), read_model(arguments, control), predict_options(arguments),
              control)};
}

Outcome curve(const Arguments& arguments, const Control& control) {
  jobs::CurveOptions options{predict_options(arguments)};
  options.points = arguments.points.value_or(options.points);
  const auto job = arguments.stress_strain ? jobs::stress_strain_curve : jobs::ageing_curve;
  return {job(read_heats(arguments), read_model(arguments, control), options, control)};
}

/// Nothing unless the tests are a foundry's sections.
std::optional<jobs::Trained> train_on_sections(const io::Records& tests, const Arguments& arguments,
                                               const Control& control) {
  if (!jobs::has_measured_sdas(tests)) {
    if (arguments.law.empty()) return std::nullopt;
    throw InputError("--law is for measured sections, and the table has no SDAS column");
  }
  if (!arguments.history.empty() || !arguments.parameters.empty()) {
    throw InputError("--history and --parameters are for wrought heats, and the table has SDAS");
  }
  const cast::SdasLaw law = arguments.law.empty() ? cast::SdasLaw::growth_restriction
                                                  : cast::sdas_law_named(arguments.law);
  return jobs::train_sdas(tests, law, {arguments.group}, control);
}

Outcome train(const Arguments& arguments, const Control& control) {
  const jobs::HeatsInput input = read_heats(arguments);
  std::optional<jobs::Trained> trained = train_on_sections(input.heats, arguments, control);
  if (!trained)
    trained = jobs::train(input, read_parameters(arguments), {arguments.group}, control);
  return {std::move(trained->result), std::move(trained->model_file)};
}

Outcome evaluate(const Arguments& arguments, const Control& control) {
  const jobs::HeatsInput input = read_heats(arguments);
  if (auto trained = train_on_sections(input.heats, arguments, control)) {
    return {std::move(trained->result)};
  }
  return {jobs::evaluate(input, read_parameters(arguments), {arguments.group}, control).result};
}

}  // namespace

std::vector<Command> strength_commands() {
  using option::group, option::history, option::parameters, option::tests;
  const Option heats{"HEATS", "FILE", "A table of heats with Mg and Si in wt%; - is standard input",
                     &Arguments::input, true};
  const Option law{"--law", "NAME", "The SDAS law to calibrate, for a table of sections",
                   &Arguments::law};
  const Option model{"--model", "FILE", "A model from `remelt train`", &Arguments::model};
  const Option method{"--method", "NAME", "physics, xgboost, blend or calibrated (the model's own)",
                      &Arguments::method};
  const Option converged{"--converged", "", "Solve finely, at 40 times the cost",
                         &Arguments::converged};
  const Option explain{"--explain", "", "Add the MPa from each mechanism, and the nearest tests",
                       &Arguments::explain};
  return {
      {"predict", "Predict Rp0.2 and Rm of each heat",
       "remelt predict examples/heats.csv --set ageing_h=6",
       table_options(heats, {model, method, explain, history, parameters, converged}), predict},
      {"curve", "Follow strength and microstructure through time",
       "remelt curve examples/heats.csv --set ageing_h=100 -o curves.csv",
       table_options(heats,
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
       table_options(tests, {group, history, parameters, law}), train, "The model file to write"},
      {"evaluate", "Score every method on held-out groups of your tensile tests",
       "remelt evaluate examples/simulated_plant.csv",
       table_options(tests, {group, history, parameters, law}), evaluate},
      {"parameters",
       "Write the built-in physics parameters, to read or edit",
       "remelt parameters -o mine.toml",
       {},
       [](const Arguments&, const Control&) {
         return Outcome{.product = std::string(embedded_file("data/strength_parameters.toml"))};
       },
       "The TOML file to write"},
      {.name = "demo",
       .summary = "Run the main jobs on the shipped examples",
       .example = "remelt demo",
       .run = [](const Arguments&, const Control& control) { return Outcome{jobs::demo(control)}; },
       .prose = true},
  };
}

}  // namespace remelt::cli
