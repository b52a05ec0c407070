#include "task.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <new>

#include "remelt/commands/forms.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/cast_folder.hpp"
#include "remelt/model/model_file.hpp"

namespace remelt::server {
namespace {

namespace fs = std::filesystem;
using commands::Arguments, commands::Command, commands::Option, commands::Outcome;

constexpr std::string_view cast_field = "casting.vtu";

bool writes_files(const Option& option) {
  using Target = decltype(option.target);
  return option.target == Target(&Arguments::save) || option.target == Target(&Arguments::output) ||
         option.target == Target(&Arguments::report) || option.target == Target(&Arguments::frames);
}

/// A new folder that only this user can enter, removed with all it holds.
class PrivateFolder {
 public:
  PrivateFolder() : path_(fs::temp_directory_path() / "remelt-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
    }
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path path() const { return path_; }

 private:
  std::string path_;
};

/// Null for any other file, which the command then reads or refuses itself.
using ParsedModel = std::shared_ptr<const model::StrengthModel>;

ParsedModel parsed_model(const std::string& id, const File& file, Shelf& shelf,
                         const Control& control) {
  constexpr std::size_t growth_when_parsed = 3;  // 1.6 for the simulated plant
  const std::string key = "parsed " + id;
  if (const auto known = shelf.find<ParsedModel>(key)) return *known;
  ParsedModel model;
  try {
    model =
        std::make_shared<model::StrengthModel>(model::parse_model(*file.bytes, file.name, control));
  } catch (const InputError&) {
    model = nullptr;
  }
  shelf.put(key, model, model ? growth_when_parsed * file.bytes->size() : 0);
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
    if (ParsedModel model = parsed_model(id, file, shelf, control)) {
      arguments.inputs.models.emplace(file.name, std::move(model));
    }
  }
  for (auto& [name, text] : task.texts) {
    hold(arguments.inputs, {name, std::make_shared<const std::string>(std::move(text))});
  }
}

/// The field becomes the product, if it can be held.
Outcome run_in_folder(const Command& command, Arguments arguments, std::size_t largest,
                      const Control& control) {
  const PrivateFolder scratch;
  jobs::ResultFolder folder(scratch.path());
  arguments.folder = &folder;
  Outcome outcome = command.run(arguments, control);
  folder.commit();
  const fs::path field = scratch.path() / cast_field;
  if (const std::uintmax_t size = fs::file_size(field); size <= largest) {
    outcome.product = io::read_file(field);
  } else {
    outcome.result.notes.push_back(fmt::format(
        "The field's {} MB are more than the workbench holds; `remelt cast -o FOLDER` writes it.",
        size / 1'000'000));
  }
  return outcome;
}

Ending run(const Command& command, const Arguments& arguments, Shelf& shelf,
           const Control& control) {
  const bool makes_field = command.name == "cast";
  Outcome outcome;
  with_threads(arguments.threads, [&] {
    outcome = makes_field ? run_in_folder(command, arguments, shelf.largest(), control)
                          : command.run(arguments, control);
  });
  if (control.stop.stop_requested()) throw Cancelled();
  Ending ending{.origin = origin_of(command, arguments, outcome)};
  ending.result = std::move(outcome.result);
  ending.view = view_of(ending.result, ending.origin);
  if (outcome.product) {
    const std::string_view other = command.name == "train" ? "model.remelt" : "parameters.toml";
    const File file{std::string(makes_field ? cast_field : other),
                    std::make_shared<const std::string>(std::move(*outcome.product))};
    ending.product = {shelf.put(file), file.name};
  }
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
    return run(*task.command, arguments, shelf, control);
  } catch (const Cancelled&) {
    return {.state = Ending::State::cancelled};
  } catch (const std::bad_alloc&) {
    failure.error = "this machine has too little memory for the job";
  } catch (const std::exception& error) {
    failure.error = error.what();
  }
  if (task.command->name == "read") {
    if (std::optional<Section> columns = commands::columns_seen(arguments)) {
      failure.view = report::view_of({.sections = {std::move(*columns)}}, {.command = "read"});
    }
  }
  return failure;
}

}  // namespace remelt::server
