#include "task.hpp"

#include <fmt/format.h>

#include <algorithm>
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

/// The fields that a job wrote, or none and a note if together they are more than can be held.
std::vector<File> fields_in(const fs::path& folder, const Command& command, std::size_t largest,
                            Result& result) {
  std::vector<fs::path> paths;
  std::uintmax_t size = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (command.name == "cast" ? name != "casting.vtu" : !name.starts_with("sdas_")) continue;
    paths.push_back(entry.path());
    size += entry.file_size();
  }
  if (size > largest) {
    result.notes.push_back(fmt::format(
        "The field's {} MB are more than the workbench holds; `remelt {} -o FOLDER` writes it.",
        size / 1'000'000, command.name));
    return {};
  }
  std::ranges::sort(paths);
  std::vector<File> files;
  files.reserve(paths.size());
  for (const fs::path& path : paths) {
    files.push_back({path.filename(), std::make_shared<const std::string>(io::read_file(path))});
  }
  return files;
}

Ending run(const Task& task, Arguments arguments, Shelf& shelf, const Control& control) {
  const Command& command = *task.command;
  Outcome outcome;
  std::vector<File> files;
  const auto work = [&] {
    with_threads(arguments.threads, [&] { outcome = command.run(arguments, control); });
  };
  if (command.name == "cast" || (command.name == "sdas" && task.fields)) {
    const PrivateFolder scratch;
    jobs::ResultFolder folder(scratch.path());
    arguments.folder = &folder;
    work();
    arguments.folder = nullptr;
    folder.commit();
    files = fields_in(scratch.path(), command, shelf.largest(), outcome.result);
  } else {
    work();
  }
  if (control.stop.stop_requested()) throw Cancelled();
  Ending ending{.origin = origin_of(command, arguments, outcome)};
  ending.result = std::move(outcome.result);
  ending.view = view_of(ending.result, ending.origin);
  if (outcome.product) {
    files.push_back({command.name == "train" ? "model.remelt" : "parameters.toml",
                     std::make_shared<const std::string>(std::move(*outcome.product))});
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
