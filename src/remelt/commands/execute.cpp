#include "remelt/commands/execute.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/render.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/cast_folder.hpp"
#include "remelt/report/page.hpp"

namespace remelt::commands {
namespace {

/// For a command that fills a folder, any name but a table's.
bool fills_folder(const Command& command, const Arguments& arguments) {
  if (!command.fills_folder || arguments.output.empty() || arguments.output == "-") return false;
  const std::filesystem::path path = arguments.output;
  const std::string extension = io::lower_case(path.extension().string());
  std::error_code missing;
  if (std::filesystem::exists(path, missing)) return std::filesystem::is_directory(path, missing);
  if (command.writes_field) return !path.has_extension();
  if (extension == ".vtu") {
    throw InputError(fmt::format("-o {}: name a folder, which gets casting.vtu", arguments.output));
  }
  constexpr std::array tables{".csv", ".tsv", ".json", ".txt", ".xlsx"};
  return std::ranges::find(tables, extension) == tables.end();
}

bool table_goes_to_file(const Command& command, const Arguments& arguments) {
  return command.product.empty() && !arguments.output.empty() && arguments.output != "-" &&
         !fills_folder(command, arguments);
}

/// A name that ends in a slash, has no extension or is a folder already.
bool tables_go_to_folder(const Command& command, const Arguments& arguments) {
  const std::filesystem::path path = arguments.output;
  std::error_code missing;
  return table_goes_to_file(command, arguments) && !arguments.json &&
         (std::filesystem::exists(path, missing) ? std::filesystem::is_directory(path, missing)
                                                 : !path.has_extension());
}

void check_output(const Command& command, const Arguments& arguments) {
  if (arguments.output.empty() || arguments.output == "-") return;
  if (tables_go_to_folder(command, arguments) || fills_folder(command, arguments)) {
    const std::filesystem::path first = std::filesystem::path(arguments.output) / "rows.csv";
    const std::filesystem::path folder = first.parent_path();
    check_file(std::filesystem::is_directory(folder) ? first : folder, arguments);
    return;
  }
  check_file(arguments.output, arguments);
  const auto extension = std::filesystem::path(arguments.output).extension();
  if (command.product.empty() && !arguments.json) std::ignore = io::format_of(arguments.output);
  if ((extension == ".csv" || extension == ".tsv" || extension == ".xlsx") &&
      (arguments.json || !command.product.empty())) {
    throw InputError(fmt::format("-o {}: {} is not a table of that kind: choose another extension",
                                 arguments.output,
                                 command.product.empty() ? "JSON" : "what this command writes"));
  }
}

/// One CSV for each table, named as in JSON. Other files in the folder stay.
void write_folder(const Result& result, const Arguments& arguments) {
  const std::filesystem::path folder = arguments.output;
  std::vector<std::pair<std::filesystem::path, const Table*>> files{
      {folder / "rows.csv", &result.rows}};
  for (const Section& section : result.sections) {
    files.emplace_back(folder / (section.key + ".csv"), &section.table);
  }
  std::filesystem::create_directory(folder);
  for (const auto& [path, table] : files) check_file(path, arguments);
  for (const auto& [path, table] : files) {
    const std::string text = render({.rows = *table}, io::Format::csv);
    if (arguments.folder != nullptr) {
      arguments.folder->add(path.filename(), text);
    } else {
      io::write_file(path, text);
    }
  }
}

std::vector<std::string> input_names(const Arguments& arguments) {
  std::vector<std::string> names{arguments.input,      arguments.history, arguments.model,
                                 arguments.parameters, arguments.curve,   arguments.melts,
                                 arguments.mapping,    arguments.log,     arguments.order};
  for (const auto* several : {&arguments.joins, &arguments.standards}) {
    names.insert(names.end(), several->begin(), several->end());
  }
  for (std::string& name : names) name = split_sheet(name).file;
  return names;
}

void check_report(const Arguments& arguments) {
  const std::string extension =
      io::lower_case(std::filesystem::path(arguments.report).extension().string());
  if (extension != ".html" && extension != ".htm") {
    throw InputError(fmt::format("--report {}: name an .html file", arguments.report));
  }
  check_side_file("--report", arguments.report, arguments);
  if (!arguments.save.empty()) {
    check_side_file("--report", arguments.report, {.output = arguments.save});
  }
}

/// A report that nobody asked for must not stop the job. Returns a note if it cannot be written.
std::string take_own_report(const Command& command, Arguments& arguments) {
  if (!arguments.report.empty() || command.own_report.empty()) return "";
  arguments.report = command.own_report;
  try {
    check_report(arguments);
    return "";
  } catch (const InputError& error) {
    arguments.report.clear();
    return fmt::format("There is no report ({}). Name another place with --report.", error.what());
  }
}

}  // namespace

Outcome execute(const Command& command, Arguments arguments, const Control& control) {
  // Only the job knows whether -o gets a field or the table.
  if (!command.writes_field) check_output(command, arguments);
  if (std::ranges::count(input_names(arguments), "-") > 1) {
    throw InputError("only one file can come from standard input: name the others");
  }
  std::optional<jobs::ResultFolder> folder;
  if (fills_folder(command, arguments)) arguments.folder = &folder.emplace(arguments.output);
  const std::string unwritten = take_own_report(command, arguments);
  if (!arguments.report.empty()) {
    check_report(arguments);
    arguments.pictures = true;
  }
  Outcome outcome;
  with_threads(arguments.threads, [&] { outcome = command.run(arguments, control); });
  if (control.stop.stop_requested()) throw Cancelled();
  if (!unwritten.empty()) outcome.result.notes.push_back(unwritten);
  if (outcome.wrote_output) arguments.output.clear();
  check_output(command, arguments);
  if (folder) {
    write_folder(outcome.result, arguments);
    folder->commit();
  }
  if (outcome.product && !arguments.output.empty() && arguments.output != "-") {
    io::write_file(arguments.output, *std::exchange(outcome.product, std::nullopt));
  }
  outcome.wrote_table = table_goes_to_file(command, arguments);
  if (tables_go_to_folder(command, arguments)) {
    write_folder(outcome.result, arguments);
  } else if (outcome.wrote_table) {
    const io::Format format = arguments.json ? io::Format::json : io::format_of(arguments.output);
    io::write_file(arguments.output, render(outcome.result, format));
  }
  if (!arguments.report.empty()) {
    io::write_file(arguments.report,
                   report::page_of(outcome.result, origin_of(command, arguments, outcome)));
    outcome.result.notes.push_back(
        fmt::format("The report is {}", std::filesystem::absolute(arguments.report).string()));
  }
  return outcome;
}

void check_file(const std::filesystem::path& path, const Arguments& arguments) {
  if (!arguments.inputs.from_disk) throw InputError("no file can be written from here");
  io::require_writable(path);
  for (const std::string& input : input_names(arguments)) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, path, missing)) {
      throw InputError(
          fmt::format("the output would overwrite the input {}: choose another name", input));
    }
  }
}

void check_side_file(std::string_view option, const std::filesystem::path& path,
                     const Arguments& arguments) {
  namespace fs = std::filesystem;
  if (path == "-" || path.extension() == ".csv" || path.extension() == ".xlsx") {
    throw InputError(
        fmt::format("{} {}: this is no table: choose another name", option, path.string()));
  }
  check_file(path, arguments);
  const auto place = [](const fs::path& name) {
    return fs::weakly_canonical(fs::absolute(name)) / "";
  };
  if (!arguments.output.empty() && place(path) == place(arguments.output)) {
    throw InputError(fmt::format("{} and -o both name {}: change one", option, path.string()));
  }
}

}  // namespace remelt::commands
