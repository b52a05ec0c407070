#include "remelt/commands/strength_arguments.hpp"

#include <fmt/format.h>

#include <map>

#include "remelt/core/error.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::commands {
namespace {

constexpr std::size_t max_history_rows = 200'000;  // of one heat: 55 h at a row a second
constexpr std::size_t max_tests = 200'000;

void require_short(const io::Records& histories) {
  const TextCells* const heats = histories.table.text("heat");
  std::map<std::string_view, std::size_t> counts;
  std::string_view heat;  // named on its first row at least
  for (std::size_t row = 0; row < histories.table.rows(); ++row) {
    if (heats != nullptr && !(*heats)[row].empty()) heat = (*heats)[row];
    if (++counts[heat] <= max_history_rows) continue;
    throw InputError(fmt::format("{}, {}: one history passes the limit of {} rows: thin it out",
                                 histories.source, histories.locate(row, ""), max_history_rows));
  }
}

}  // namespace

jobs::HeatsInput read_heats(const Arguments& arguments) {
  jobs::HeatsInput input{read_input(arguments)};
  if (!arguments.history.empty()) {
    OpenTable histories = open_other(arguments, arguments.history);
    histories.options.renamed.clear();
    input.histories = histories.records();
    require_short(*input.histories);
  }
  return input;
}

jobs::HeatsInput read_tests(const Arguments& arguments) {
  jobs::HeatsInput input = read_heats(arguments);
  if (input.heats.table.rows() <= max_tests) return input;
  throw InputError(fmt::format("{} has {} tests, and the limit is {}: keep the latest",
                               input.heats.source, input.heats.table.rows(), max_tests));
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
  if (auto kept = arguments.inputs.parsed(arguments.model).strength) return kept;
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
