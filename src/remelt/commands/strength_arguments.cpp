#include "remelt/commands/strength_arguments.hpp"

#include "remelt/core/error.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::commands {

jobs::HeatsInput read_heats(const Arguments& arguments) {
  jobs::HeatsInput input{read_input(arguments)};
  if (!arguments.history.empty()) {
    OpenTable histories = open_other(arguments, arguments.history);
    histories.options.renamed.clear();
    input.histories = histories.records();
  }
  return input;
}

wrought::Parameters read_parameters(const Arguments& arguments) {
  if (arguments.parameters.empty()) return model::built_in_parameters();
  return model::parse_parameters(arguments.inputs.read(arguments.parameters), arguments.parameters);
}

std::shared_ptr<const model::StrengthModel> read_model(const Arguments& arguments,
                                                       const Control& control) {
  using model::StrengthModel;
  if (arguments.model.empty()) {
    StrengthModel physics{.parameters = read_parameters(arguments)};
    if (!arguments.parameters.empty()) physics.name = "physics of " + arguments.parameters;
    return std::make_shared<StrengthModel>(std::move(physics));
  }
  if (!arguments.parameters.empty()) {
    throw InputError("a model holds its own parameters: give --parameters to `remelt train`");
  }
  const auto parsed = arguments.inputs.models.find(arguments.model);
  if (parsed != arguments.inputs.models.end()) return parsed->second;
  return std::make_shared<StrengthModel>(
      model::parse_model(arguments.inputs.read(arguments.model), arguments.model, control));
}

jobs::PredictOptions predict_options(const Arguments& arguments) {
  jobs::PredictOptions options;
  if (!arguments.method.empty()) options.method = learn::method_named(arguments.method);
  if (arguments.converged) options.accuracy = wrought::Accuracy::converged();
  return options;
}

}  // namespace remelt::commands
