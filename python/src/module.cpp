#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <future>

#include "convert.hpp"
#include "pieces.hpp"
#include "remelt/commands/execute.hpp"
#include "remelt/commands/frame.hpp"
#include "remelt/commands/models.hpp"
#include "remelt/commands/pieces.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"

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
  commands::ParsedModel content;

  ParsedModel(const nb::bytes& file, const nb::str& name)
      : bytes(std::make_shared<std::string>(file.c_str(), file.size())) {
    interruptibly([&, source = to_text(name)](const Control& control) {
      content = commands::parse_any_model(*bytes, source, control);
    });
  }
};

/// Holds each of a dict's frames, models and texts under its name.
void hold(commands::Inputs& inputs, const nb::dict& held) {
  for (const auto [key, content] : held) {
    const std::string name = to_text(key);
    if (nb::isinstance<ParsedModel>(content)) {
      const auto& model = nb::cast<const ParsedModel&>(content);
      inputs.held[name] = model.bytes;
      inputs.models[name] = model.content;
    } else if (nb::isinstance<nb::dict>(content)) {
      const Table table = to_table(nb::borrow<nb::dict>(content));
      const nb::gil_scoped_release released;
      inputs.held[name] = std::make_shared<std::string>(commands::pack_frame(table, name));
    } else {
      inputs.held[name] = std::make_shared<std::string>(to_text(content));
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

nb::tuple run(const std::string& name, const std::vector<std::pair<std::string, nb::str>>& options,
              const nb::dict& held, const nb::str& output, const nb::str& report, int threads,
              bool every_row) {
  const commands::Command& command = commands::command_or_piece(name);
  commands::Arguments arguments{.every_row = every_row,
                                .output = to_text(output),
                                .report = to_text(report),
                                .threads = threads};
  for (const auto& [option, value] : options) assign(command, arguments, option, to_text(value));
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

void write_file(const nb::str& path, const nb::bytes& content) {
  io::write_file(to_text(path), {content.c_str(), content.size()});
}

/// In place of nanobind's translation, which fails on a message that is not UTF-8.
void raise_input_error(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(static_cast<PyObject*>(type), to_python(error.what()).ptr());
  }
}

}  // namespace
}  // namespace remelt::python

NB_MODULE(_core, module) {
  using namespace remelt::python;
  nb::set_leak_warnings(false);  // A model in a global outlives the module.
  module.attr("version") = std::string(remelt::version());
  const nb::exception<remelt::InputError> input_error(module, "InputError", PyExc_ValueError);
  nb::register_exception_translator(raise_input_error, input_error.ptr());
  const nb::exception<remelt::SolveError> solve_error(module, "SolveError", PyExc_RuntimeError);
  nb::class_<ParsedModel>(module, "ParsedModel").def(nb::init<const nb::bytes&, const nb::str&>());
  module.def("run", run);
  module.def("write_file", write_file);
  bind_pieces(module);
}
