#include "task.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "held_folder.hpp"
#include "remelt/commands/failure.hpp"
#include "remelt/commands/models.hpp"
#include "remelt/core/error.hpp"

namespace remelt::server {
namespace {

using commands::Arguments, commands::Command, commands::Option, commands::Outcome,
    commands::ParsedModel;

bool writes_files(const Option& option) {
  using Target = decltype(option.target);
  return option.target == Target(&Arguments::save) || option.target == Target(&Arguments::output) ||
         option.target == Target(&Arguments::report) || option.target == Target(&Arguments::frames);
}

/// Empty for any other file, which the command then refuses itself.
ParsedModel parsed_model(const std::string& id, const File& file, Shelf& shelf,
                         const Control& control) {
  constexpr std::size_t growth_when_parsed = 3;  // 1.6 for the simulated plant
  const std::string key = "parsed " + id;
  if (const auto known = shelf.find<ParsedModel>(key)) return *known;
  ParsedModel model;
  try {
    model = commands::parse_any_model(*file.bytes, file.name, control);
  } catch (const InputError&) {
    return {};
  }
  shelf.put(key, model, growth_when_parsed * file.bytes->size());
  return model;
}

void hold(commands::Inputs& inputs, const File& file) {
  const auto [held, is_new] = inputs.held.emplace(file.name, file.bytes);
  if (!is_new && *held->second != *file.bytes) {
    throw InputError(fmt::format("two files are named {}: rename one", file.name));
  }
}

void fill(Arguments& arguments, Task& task, Shelf& shelf, const Control& control) {
  for (const auto& [name, value] : task.options) {
    if (!value.empty()) assign(*task.command, arguments, name, value);
  }
  for (const Option& option : task.command->options) {
    const auto* text = std::get_if<std::string Arguments::*>(&option.target);
    if (option.required && text != nullptr && (arguments.**text).empty()) {
      throw InputError(fmt::format("{} is missing: {}", option.names, option.help));
    }
  }
  for (const auto& [id, file] : task.files) {
    hold(arguments.inputs, file);
    if (file.name != arguments.model) continue;
    arguments.inputs.models.emplace(file.name, parsed_model(id, file, shelf, control));
  }
  for (auto& [name, text] : task.texts) {
    hold(arguments.inputs, {name, std::make_shared<const std::string>(std::move(text))});
  }
}

Ending run(const Task& task, Arguments arguments, Shelf& shelf, const Control& control) {
  const Command& command = *task.command;
  HeldFolder folder(shelf.largest());
  if (command.fills_folder && (!command.writes_field || task.fields)) arguments.folder = &folder;
  Outcome outcome;
  with_threads(arguments.threads, [&] { outcome = command.run(arguments, control); });
  if (folder.overflowed()) {
    outcome.result.notes.push_back(fmt::format(
        "The field's {} MB are more than the workbench holds; `remelt {} -o FOLDER` writes it.",
        folder.offered_bytes() / 1'000'000, command.name));
  }
  if (control.stop.stop_requested()) throw Cancelled();
  Ending ending{.origin = origin_of(command, arguments, outcome)};
  ending.result = std::move(outcome.result);
  ending.view = view_of(ending.result, ending.origin);
  std::vector<File> files = folder.files();
  if (outcome.product) {
    files.push_back(
        {command.product_name, std::make_shared<const std::string>(std::move(*outcome.product))});
  }
  for (const File& file : files) ending.products.push_back({shelf.put(file), file.name});
  return ending;
}

std::size_t bytes_of(const Table& table) {
  std::size_t bytes = table.rows() * table.columns().size() * sizeof(double);
  for (const Column& column : table.columns()) {
    if (const auto* text = std::get_if<TextCells>(&column.cells)) {
      for (std::size_t row = 0; row < text->size(); ++row) bytes += (*text)[row].size();
    } else {
      for (const auto& cell : std::get<NumberCells>(column.cells).unreadable) {
        bytes += (2 * sizeof cell) + cell.second.size();
      }
    }
  }
  return bytes;
}

}  // namespace

const std::vector<Command>& served_commands() {
  static const std::vector<Command> served = [] {
    std::vector<Command> all = commands::all_commands();
    for (Command& command : all) std::erase_if(command.options, writes_files);
    return all;
  }();
  return served;
}

std::size_t Ending::bytes() const {
  std::size_t sum = error.size() + view.capacity() + bytes_of(result.rows);
  for (const std::string& note : result.notes) sum += note.size();
  for (const auto& option : origin.options) sum += sizeof option + option.second.size();
  for (const auto* sections : {&result.sections, &origin.pictures}) {
    for (const Section& section : *sections) sum += bytes_of(section.table);
  }
  return sum;
}

Ending perform(Task task, Shelf& shelf, const Control& control) {
  Arguments arguments{
      .inputs = {.from_disk = false}, .pictures = task.pictures, .threads = task.threads};
  Ending failure{.state = Ending::State::failed};
  try {
    fill(arguments, task, shelf, control);
    return run(task, arguments, shelf, control);
  } catch (const Cancelled&) {
    return {.state = Ending::State::cancelled};
  } catch (const std::exception&) {
    failure.error = commands::current_failure();
  }
  const Command& command = *task.command;
  if (!command.after_failure) return failure;
  if (std::optional<Section> seen = command.after_failure(arguments)) {
    failure.view = report::view_of({.sections = {std::move(*seen)}}, {.command = command.name});
  }
  return failure;
}

}  // namespace remelt::server
