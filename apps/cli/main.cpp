#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <system_error>

#include "parse.hpp"
#include "progress_bar.hpp"
#include "remelt/commands/execute.hpp"
#include "remelt/commands/failure.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/render.hpp"
#include "serve.hpp"
#include "stopping.hpp"

namespace remelt::cli {
namespace {

using commands::Arguments, commands::Command;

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
    throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

commands::Outcome execute_with_bar(const Command& command, const Arguments& arguments) {
  ProgressBar bar;
  return execute(
      command, arguments,
      {[&](std::string_view stage, double share) { bar.show(stage, share); }, stop_on_signals()});
}

int run(const Command& command, const Arguments& arguments) {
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

/// Also for what a library's own thread throws, as when it cannot start another for lack of memory.
[[noreturn]] void end_on_uncaught() {
  if (!std::current_exception()) std::abort();
  std::fprintf(stderr, "remelt: %s\n", commands::current_failure());
  std::_Exit(2);
}

}  // namespace
}  // namespace remelt::cli

int main(int argc, char** argv) {
  using namespace remelt::cli;
  std::set_terminate(end_on_uncaught);
  try {
    const Invocation invocation = parse(remelt::commands::all_commands(), argc, argv);
    if (!invocation.help.empty()) print(invocation.help);
    if (invocation.serve) serve(*invocation.serve);
    if (invocation.command == nullptr) return invocation.exit_code;
    return run(*invocation.command, invocation.arguments);
  } catch (const remelt::Cancelled&) {
    std::fputs("remelt: stopped; nothing was written\n", stderr);
    return stopped_code();
  } catch (...) {
    std::fprintf(stderr, "remelt: %s\n", remelt::commands::current_failure());
    return 2;
  }
}
