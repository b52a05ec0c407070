#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <limits>
#include <stop_token>

#include "parse.hpp"
#include "progress_bar.hpp"
#include "remelt/commands/execute.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/render.hpp"
#include "serve.hpp"

namespace remelt::cli {
namespace {

using commands::Arguments, commands::Command;

std::stop_source stop_source;

/// The first Ctrl-C stops the job at its next report; a second ends the program at once.
void request_stop(int signal) {
  std::signal(signal, SIG_DFL);
  stop_source.request_stop();
}

io::Format screen_format(const Command& command, const Arguments& arguments) {
  if (arguments.json) return io::Format::json;
  return command.prose || isatty(STDOUT_FILENO) != 0 ? io::Format::text : io::Format::csv;
}

std::size_t page_width() {
  winsize terminal{};
  const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0;
  return known && terminal.ws_col > 0 ? terminal.ws_col : std::numeric_limits<std::size_t>::max();
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output: is the disk full?");
  }
}

commands::Outcome execute_with_bar(const Command& command, const Arguments& arguments) {
  ProgressBar bar;
  return execute(command, arguments,
                 {[&](std::string_view stage, double share) { bar.show(stage, share); },
                  stop_source.get_token()});
}

int run(const Command& command, const Arguments& arguments) {
  if (arguments.input != "-") std::signal(SIGINT, request_stop);  // Typing can be broken off.
  const commands::Outcome outcome = execute_with_bar(command, arguments);
  const Result& result = outcome.result;
  if (outcome.product) {
    print(*outcome.product);
  } else if (!outcome.wrote_table && !result.rows.columns().empty()) {
    print(render(result, screen_format(command, arguments), page_width()));
  }
  for (const std::string& note : result.notes) fmt::print(stderr, "{}\n", note);
  return result.failed_rows == 0 ? 0 : 1;
}

}  // namespace
}  // namespace remelt::cli

int main(int argc, char** argv) {
  using namespace remelt::cli;
  try {
    const Invocation invocation = parse(remelt::commands::all_commands(), argc, argv);
    if (invocation.serve) serve(*invocation.serve);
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
