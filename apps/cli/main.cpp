#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <limits>
#include <stop_token>

#include "command.hpp"
#include "parse.hpp"
#include "progress_bar.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/render.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/cast_folder.hpp"

namespace remelt::cli {
namespace {

std::stop_source stop_source;

/// The first Ctrl-C stops the job at its next report; a second ends the program at once.
void request_stop(int signal) {
  std::signal(signal, SIG_DFL);
  stop_source.request_stop();
}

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
  return extension != ".csv" && extension != ".tsv" && extension != ".json" && extension != ".txt";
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

io::Format table_format(const Command& command, const Arguments& arguments) {
  if (arguments.json) return io::Format::json;
  if (tables_go_to_folder(command, arguments)) return io::Format::csv;
  if (table_goes_to_file(command, arguments)) return io::format_of(arguments.output);
  return command.prose || isatty(STDOUT_FILENO) != 0 ? io::Format::text : io::Format::csv;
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
  if ((extension == ".csv" || extension == ".tsv") &&
      (arguments.json || !command.product.empty())) {
    throw InputError(fmt::format("-o {}: {} is not a table of that kind: choose another extension",
                                 arguments.output,
                                 command.product.empty() ? "JSON" : "what this command writes"));
  }
}

void write(const std::string& path, std::string_view bytes) {
  if (path != "-") {
    io::write_file(path, bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
             std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output: is the disk full?");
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

std::size_t page_width(const std::string& path) {
  winsize terminal{};
  const bool known = path == "-" && ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0;
  return known && terminal.ws_col > 0 ? terminal.ws_col : std::numeric_limits<std::size_t>::max();
}

Outcome run_job(const Command& command, const Arguments& arguments) {
  ProgressBar bar;
  const Control control{[&](std::string_view stage, double share) { bar.show(stage, share); },
                        stop_source.get_token()};
  Outcome outcome;
  with_threads(arguments.threads, [&] { outcome = command.run(arguments, control); });
  if (control.stop.stop_requested()) throw Cancelled();
  return outcome;
}

int run(const Command& command, Arguments arguments) {
  // Only the job knows whether -o gets a field or the table.
  const auto checked_format = [&] {
    check_output(command, arguments);
    return table_format(command, arguments);
  };
  if (!command.writes_field) checked_format();
  if (arguments.input == "-" && arguments.history == "-") {
    throw InputError("only one table can come from standard input: give --history a file");
  }
  if (arguments.input != "-") std::signal(SIGINT, request_stop);  // Typing can be broken off.
  std::optional<jobs::ResultFolder> folder;
  if (fills_folder(command, arguments)) arguments.folder = &folder.emplace(arguments.output);
  const auto [result, product, wrote_output] = run_job(command, arguments);
  if (wrote_output) arguments.output.clear();
  const io::Format format = checked_format();
  if (folder) {
    write_folder(result, arguments);
    folder->commit();
  }
  if (product) write(arguments.output, *product);
  if (tables_go_to_folder(command, arguments)) {
    write_folder(result, arguments);
  } else if (!result.rows.columns().empty() && !(product && arguments.output == "-")) {
    const std::string path = table_goes_to_file(command, arguments) ? arguments.output : "-";
    write(path, render(result, format, page_width(path)));
  }
  for (const std::string& note : result.notes) fmt::print(stderr, "{}\n", note);
  return result.failed_rows == 0 ? 0 : 1;
}

}  // namespace

void check_file(const std::filesystem::path& path, const Arguments& arguments) {
  io::require_writable(path);
  for (const std::string& input : {arguments.input, arguments.history, arguments.model,
                                   arguments.parameters, arguments.curve, arguments.melts}) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, path, missing)) {
      throw InputError(fmt::format("-o would overwrite the input {}: choose another name", input));
    }
  }
}

}  // namespace remelt::cli

int main(int argc, char** argv) {
  using namespace remelt::cli;
  try {
    std::vector<Command> commands;
    for (const auto& family : {strength_commands(), physics_commands(), melt_commands(),
                               cast_commands(), sdas_commands(), study_commands()}) {
      commands.insert(commands.end(), family.begin(), family.end());
    }
    const Invocation invocation = parse(commands, argc, argv);
    if (invocation.command == nullptr) return invocation.exit_code;
    return run(*invocation.command, invocation.arguments);
  } catch (const remelt::Cancelled&) {
    std::fputs("remelt: stopped; nothing was written\n", stderr);
    return 128 + SIGINT;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "remelt: %s\n", error.what());
    return 2;
  }
}
