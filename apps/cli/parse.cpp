#include "parse.hpp"

#include <CLI/CLI.hpp>
#include <sstream>
#include <type_traits>

#include "remelt/core/embedded.hpp"

namespace remelt::cli {
namespace {

using commands::Arguments, commands::Command, commands::Option;

/// An empty value is an unset shell variable: taking it for no option would change the result.
template <class Member>
std::string refusal(const std::string& value) {
  if (value.empty()) return "the value is empty";
  const bool is_count = std::is_same_v<Member, int Arguments::*>;
  return is_count && value.starts_with('-') ? "give a positive number" : "";
}

void add(CLI::App& app, const Option& option, Arguments& arguments) {
  std::visit(
      [&](auto member) {
        if constexpr (std::is_same_v<decltype(member), bool Arguments::*>) {
          app.add_flag(option.names, arguments.*member, option.help);
        } else {
          app.add_option(option.names, arguments.*member, option.help)
              ->option_text(option.value)
              ->allow_extra_args(false)
              ->check(refusal<decltype(member)>)
              ->required(option.required);
        }
      },
      option.target);
}

CLI::App& add(CLI::App& app, const Command& command) {
  const std::size_t space = command.name.find(' ');
  if (space == std::string::npos) return *app.add_subcommand(command.name, command.summary);
  const std::string family = command.name.substr(0, space);
  CLI::App* parent = app.get_subcommand_no_throw(family);
  if (parent == nullptr) {
    parent = app.add_subcommand(family, "Repeat the experiments of a paper")->require_subcommand(1);
    parent->footer("Examples:");
  }
  parent->footer(parent->get_footer() + "\n  " + command.example);
  return *parent->add_subcommand(command.name.substr(space + 1), command.summary);
}

constexpr const char* serve_example = "remelt serve --port 0";

void add_serve(CLI::App& app, server::Settings& settings, Invocation& invocation) {
  CLI::App& serve =
      *app.add_subcommand("serve", "Run the workbench, for a browser on this machine");
  serve.footer(std::string("Example:\n  ") + serve_example);
  const auto usual = [](int value) { return " (" + std::to_string(value) + ")"; };
  serve.add_option("--port", settings.port, "0 takes a free one" + usual(settings.port))
      ->option_text("N")
      ->check(CLI::Range(0, 65535));
  serve
      .add_option("--memory-mb", settings.memory_mb,
                  "For holding files and results" + usual(settings.memory_mb))
      ->option_text("MB")
      ->check(CLI::Range(1, 1'000'000));
  serve.callback([&] {
    settings.threads = invocation.arguments.threads;
    invocation.serve = settings;
  });
}

}  // namespace

Invocation parse(std::span<const Command> commands, int argc, char** argv) {
  Invocation invocation;
  CLI::App app("remelt tells what a heat of recycled aluminium will do.", "remelt");
  app.get_formatter()->enable_footer_formatting(false);
  app.set_version_flag("--version", "remelt " + std::string(version()));
  app.require_subcommand(0, 1)->fallthrough();
  std::string examples = "Examples:";
  const std::vector<Option> everywhere{
      {"--json", "", "Write JSON", &Arguments::json},
      {"--threads", "N", "Use at most N threads (all cores)", &Arguments::threads}};
  for (const Command& command : commands) {
    CLI::App& subcommand = add(app, command);
    subcommand.footer("Example:\n  " + command.example);
    subcommand.callback([&] { invocation.command = &command; });
    for (const Option& option : command.options) add(subcommand, option, invocation.arguments);
    const bool has_product = !command.product.empty();
    const std::string to_table =
        command.writes_field ? "A table, a field (.vtu, .vti, .csv) or a folder/ for several"
        : command.fills_folder
            ? "A folder for the fields and every table"
            : "A .csv, .xlsx, .tsv, .json or .txt file, or a folder/ for every table";
    add(subcommand,
        {"-o,--output", command.fills_folder && !command.writes_field ? "DIR" : "FILE",
         has_product ? command.product : to_table, &Arguments::output, has_product},
        invocation.arguments);
    add(subcommand,
        {"--report", "FILE", "Write an HTML page with pictures too", &Arguments::report},
        invocation.arguments);
    for (const Option& option : everywhere) add(subcommand, option, invocation.arguments);
    examples += "\n  " + command.example;
  }
  for (const Option& option : everywhere) add(app, option, invocation.arguments);
  server::Settings settings;
  add_serve(app, settings, invocation);
  app.footer(examples + "\n  " + serve_example);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const int code = app.exit(error, help);
    return {.help = help.str(), .exit_code = code == 0 ? 0 : 2};
  }
  if (invocation.command == nullptr && !invocation.serve) {
    std::cerr << app.help();
    invocation.exit_code = 2;
  }
  return invocation;
}

}  // namespace remelt::cli
