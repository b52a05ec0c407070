#include "remelt/commands/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/io/text.hpp"

namespace remelt::commands {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return io::lower_case(path.extension().string()); }

/// Such a file is more likely the user's data than a place for a model or JSON.
bool is_spreadsheet(const fs::path& path) {
  const std::optional<io::Format> format = io::format_named_by(path);
  return format && format != io::Format::json && format != io::Format::text;
}

void refuse_spreadsheet(const Arguments& arguments, std::string_view content) {
  if (!is_spreadsheet(arguments.output)) return;
  throw InputError(fmt::format("-o {}: {} is not a table of that kind: choose another extension",
                               arguments.output, content));
}

std::vector<std::string> input_names(const Arguments& arguments) {
  std::vector<std::string> names{arguments.input,      arguments.history, arguments.model,
                                 arguments.parameters, arguments.curve,   arguments.melts,
                                 arguments.mapping,    arguments.log,     arguments.order};
  const std::vector<std::string>* const opened = arguments.inputs.opened;
  for (const auto* several : {&arguments.joins, &arguments.standards, opened}) {
    if (several != nullptr) names.insert(names.end(), several->begin(), several->end());
  }
  for (std::string& name : names) name = split_sheet(name).file;
  return names;
}

}  // namespace

Target target_of(const Command& command, const Arguments& arguments) {
  if (arguments.output.empty() || arguments.output == "-") return Target::none;
  if (!command.product.empty() || (arguments.json && !command.fills_folder)) return Target::file;
  const fs::path path = arguments.output;
  std::error_code missing;
  if (fs::exists(path, missing)) return fs::is_directory(path) ? Target::folder : Target::file;
  if (!path.has_extension()) return Target::folder;
  if (!command.fills_folder || command.writes_field) return Target::file;
  if (extension_of(path) == ".vtu") {
    throw InputError(fmt::format("-o {}: name a folder, which gets casting.vtu", arguments.output));
  }
  return io::format_named_by(path) ? Target::file : Target::folder;
}

io::Format output_format(const Arguments& arguments) {
  if (!arguments.json) return io::format_of(arguments.output);
  refuse_spreadsheet(arguments, "JSON");
  return io::Format::json;
}

void check_output(const Command& command, const Arguments& arguments, Target target) {
  if (target == Target::none) return;
  if (target == Target::folder) {
    const fs::path first = fs::path(arguments.output) / "rows.csv";
    check_file(fs::is_directory(first.parent_path()) ? first : first.parent_path(), arguments);
    return;
  }
  check_file(arguments.output, arguments);
  if (!command.product.empty()) {
    refuse_spreadsheet(arguments, "what this command writes");
  } else if (!command.writes_field) {  // Only the job knows whether -o gets a field or the table.
    std::ignore = output_format(arguments);
  }
}

void check_report(const Arguments& arguments) {
  const std::string extension = extension_of(arguments.report);
  if (extension != ".html" && extension != ".htm") {
    throw InputError(fmt::format("--report {}: name an .html file", arguments.report));
  }
  check_side_file("--report", arguments.report, arguments);
  if (!arguments.save.empty()) {
    check_side_file("--report", arguments.report, {.output = arguments.save});
  }
}

void check_standard_input(const Arguments& arguments) {
  if (std::ranges::count(input_names(arguments), "-") > 1) {
    throw InputError("only one file can come from standard input: name the others");
  }
}

void check_file(const fs::path& path, const Arguments& arguments) {
  if (!arguments.inputs.from_disk) throw InputError("no file can be written from here");
  io::require_writable(path);
  std::error_code missing;
  if (!fs::is_regular_file(path, missing)) return;
  for (const std::string& input : input_names(arguments)) {
    if (fs::equivalent(input == "-" ? "/dev/stdin" : input, path, missing)) {
      throw InputError(fmt::format("the output would overwrite the input {}: choose another name",
                                   input == "-" ? path.string() : input));
    }
  }
}

void check_side_file(std::string_view option, const fs::path& path, const Arguments& arguments) {
  if (path == "-" || is_spreadsheet(path)) {
    throw InputError(
        fmt::format("{} {}: this is no table: choose another name", option, path.string()));
  }
  const auto place = [](const fs::path& name) {
    return fs::weakly_canonical(fs::absolute(name)) / "";
  };
  if (!arguments.output.empty() && place(path) == place(arguments.output)) {
    throw InputError(fmt::format("{} and -o both name {}: change one", option, path.string()));
  }
  check_file(path, arguments);
}

}  // namespace remelt::commands
