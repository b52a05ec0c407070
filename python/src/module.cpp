#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <future>
#include <nlohmann/json.hpp>

#include "convert.hpp"
#include "pieces.hpp"
#include "remelt/commands/execute.hpp"
#include "remelt/commands/frame.hpp"
#include "remelt/commands/pieces.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::python {
namespace {

/// Runs work on another thread, while this one frees the GIL and lets Python's signal handlers run.
/// If one of them raises, as at Ctrl-C, the work is stopped first.
void interruptibly(const std::function<void(const Control&)>& work) {
  std::stop_source stop;
  std::future<void> job = std::async(std::launch::async, work, Control{.stop = stop.get_token()});
  const auto is_done = [&] {
    const nb::gil_scoped_release released;
    return job.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    while (!is_done()) continue;
    throw nb::python_error();
  }
  job.get();
}

/// A model file, parsed once.
struct ParsedModel {
  std::shared_ptr<const std::string> bytes;
  std::shared_ptr<const model::StrengthModel> strength;  ///< null for a model of SDAS

  ParsedModel(const nb::bytes& file, const std::string& name)
      : bytes(std::make_shared<std::string>(file.c_str(), file.size())) {
    interruptibly([&](const Control& control) {
      bool of_sdas = false;
      model::open_model(*bytes, name, [&](const nlohmann::json& content) {
        of_sdas = content.at("kind") == "sdas";
      });
      if (of_sdas) {
        std::ignore = model::parse_sdas_model(*bytes, name, control);
      } else {
        strength =
            std::make_shared<model::StrengthModel>(model::parse_model(*bytes, name, control));
      }
    });
  }
};

/// Holds each of a dict's frames, models and texts under its name.
void hold(commands::Inputs& inputs, const nb::dict& held) {
  for (const auto [key, content] : held) {
    const auto name = nb::cast<std::string>(key);
    if (nb::isinstance<ParsedModel>(content)) {
      const auto& model = nb::cast<const ParsedModel&>(content);
      inputs.held[name] = model.bytes;
      if (model.strength) inputs.models[name] = model.strength;
    } else if (nb::isinstance<nb::dict>(content)) {
      const Table table = to_table(nb::borrow<nb::dict>(content));
      const nb::gil_scoped_release released;
      inputs.held[name] = std::make_shared<std::string>(commands::pack_frame(table, name));
    } else {
      inputs.held[name] = std::make_shared<std::string>(nb::cast<std::string>(content));
    }
  }
}

/// Starting a thread would take longer than predicting one heat.
bool is_instant(const commands::Command& command, const commands::Arguments& arguments) {
  const auto heats = arguments.inputs.held.find(arguments.input);
  return command.name == "predict" && heats != arguments.inputs.held.end() &&
         commands::frame_height(*heats->second) == 1 && arguments.log.empty() &&
         arguments.history.empty() && arguments.joins.empty();
}

nb::tuple run(const std::string& name,
              const std::vector<std::pair<std::string, std::string>>& options, const nb::dict& held,
              const std::string& output, const std::string& report, int threads, bool every_row) {
  const commands::Command& command = commands::command_or_piece(name);
  commands::Arguments arguments{
      .every_row = every_row, .output = output, .report = report, .threads = threads};
  for (const auto& [option, value] : options) assign(command, arguments, option, value);
  hold(arguments.inputs, held);
  commands::Outcome outcome;
  if (is_instant(command, arguments)) {
    const nb::gil_scoped_release released;
    outcome = execute(command, std::move(arguments), {});
  } else {
    interruptibly(
        [&](const Control& control) { outcome = execute(command, std::move(arguments), control); });
  }
  const std::string product = outcome.product.value_or("");
  return nb::make_tuple(to_python(outcome.result), nb::bytes(product.data(), product.size()));
}

void write_file(const std::string& path, const nb::bytes& content) {
  io::require_writable(path);
  io::write_file(path, {content.c_str(), content.size()});
}

}  // namespace
}  // namespace remelt::python

NB_MODULE(_core, module) {
  using namespace remelt::python;
  nb::set_leak_warnings(false);  // A model in a global outlives the module.
  module.attr("version") = std::string(remelt::version());
  const nb::exception<remelt::InputError> input_error(module, "InputError", PyExc_ValueError);
  const nb::exception<remelt::SolveError> solve_error(module, "SolveError", PyExc_RuntimeError);
  nb::class_<ParsedModel>(module, "ParsedModel")
      .def(nb::init<const nb::bytes&, const std::string&>());
  module.def("run", run);
  module.def("write_file", write_file);
  bind_pieces(module);
}
