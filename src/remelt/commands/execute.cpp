#include "remelt/commands/execute.hpp"

#include <fmt/format.h>

#include <utility>

#include "remelt/commands/outputs.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/report/page.hpp"

namespace remelt::commands {
namespace {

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

/// One CSV for each table, named as in JSON. Other files in the folder stay.
void add_tables(const Result& result, io::OutputFolder& folder) {
  folder.add("rows.csv", io::to_csv(result.rows));
  for (const Section& section : result.sections) {
    folder.add(section.key + ".csv", io::to_csv(section.table));
  }
}

}  // namespace

Outcome execute(const Command& command, Arguments arguments, const Control& control) {
  const Target target = target_of(command, arguments);
  check_output(command, arguments, target);
  check_standard_input(arguments);
  io::OutputFiles files;
  arguments.files = &files;
  std::optional<io::DiskFolder> folder;  // before the check of the report, which may go into it
  if (target == Target::folder) arguments.folder = &folder.emplace(files, arguments.output);
  const std::string unwritten = take_own_report(command, arguments);
  if (!arguments.report.empty()) {
    check_report(arguments);
    arguments.pictures = true;
  }
  std::vector<std::string> opened;
  arguments.inputs.opened = &opened;

  Outcome outcome;
  with_threads(arguments.threads, [&] { outcome = command.run(arguments, control); });
  if (control.stop.stop_requested()) throw Cancelled();
  if (!unwritten.empty()) outcome.result.notes.push_back(unwritten);

  if (folder) {
    add_tables(outcome.result, *folder);
    outcome.wrote_table = !command.fills_folder;
  } else if (target == Target::file && outcome.product) {
    files.add(arguments.output, *std::exchange(outcome.product, std::nullopt));
  } else if (target == Target::file && !outcome.wrote_output) {
    files.add(arguments.output, render(outcome.result, output_format(arguments)));
    outcome.wrote_table = true;
  }
  if (!arguments.report.empty()) {
    files.add(arguments.report,
              report::page_of(outcome.result, origin_of(command, arguments, outcome)));
    outcome.result.notes.push_back(
        fmt::format("The report is {}", std::filesystem::absolute(arguments.report).string()));
  }
  for (const std::filesystem::path& path : files.paths()) check_file(path, arguments);
  if (control.stop.stop_requested()) throw Cancelled();
  files.commit();
  return outcome;
}

}  // namespace remelt::commands
