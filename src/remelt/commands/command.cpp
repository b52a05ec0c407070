#include "remelt/commands/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "remelt/commands/forms.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"

namespace remelt::commands {
namespace {

template <class Number>
Number number(const Option& option, const std::string& text) {
  Number value{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last) {
    throw InputError(fmt::format("{}: '{}' is not a {}", option.names, text,
                                 std::is_integral_v<Number> ? "whole number" : "number"));
  }
  return value;
}

struct Setter {
  const Option& option;
  const std::string& text;

  void operator()(std::string& target) const { target = text; }
  void operator()(std::vector<std::string>& target) const { target.push_back(text); }
  void operator()(bool& target) const {
    if (text != "true" && text != "false") {
      throw InputError(fmt::format("{}: '{}' is neither true nor false", option.names, text));
    }
    target = text == "true";
  }
  void operator()(int& target) const { target = number<int>(option, text); }
  template <class Number>
  void operator()(std::optional<Number>& target) const {
    target = number<Number>(option, text);
  }
};

struct Getter {
  using Texts = std::vector<std::string>;

  Texts operator()(const Texts& values) const { return values; }
  Texts operator()(const std::string& value) const {
    return value.empty() ? Texts() : Texts{value};
  }
  Texts operator()(bool value) const { return value ? Texts{"yes"} : Texts(); }
  Texts operator()(int value) const { return {std::to_string(value)}; }
  template <class Number>
  Texts operator()(const std::optional<Number>& value) const {
    return value ? Texts{fmt::to_string(*value)} : Texts();
  }
};

}  // namespace

std::string plain_name(std::string_view name) {
  std::string text =
      io::lower_case(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  std::ranges::replace(text, '-', '_');
  return text;
}

const std::vector<Command>& all_commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> commands;
    for (const auto& family :
         {strength_commands(), age_commands(), charge_commands(), physics_commands(),
          read_commands(), melt_commands(), cast_commands(), sdas_commands(), study_commands()}) {
      commands.insert(commands.end(), family.begin(), family.end());
    }
    return commands;
  }();
  return all;
}

const Command& command_named(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &Command::name);
  if (found == all_commands().end()) throw InputError(fmt::format("there is no command {}", name));
  return *found;
}

void assign(const Command& command, Arguments& arguments, std::string_view name,
            const std::string& value) {
  const auto option = std::ranges::find(command.options, plain_name(name), [](const Option& known) {
    return plain_name(known.names);
  });
  if (option == command.options.end()) {
    throw InputError(fmt::format("{} has no option {}", command.name, name));
  }
  std::visit([&](auto member) { Setter{*option, value}(arguments.*member); }, option->target);
}

report::Origin origin_of(const Command& command, const Arguments& arguments, Outcome& outcome) {
  report::Origin origin{.command = command.name, .pictures = std::move(outcome.pictures)};
  for (const Option& option : command.options) {
    const auto get = [&](auto member) { return Getter()(arguments.*member); };
    for (std::string& value : std::visit(get, option.target)) {
      origin.options.emplace_back(option.names, std::move(value));
    }
  }
  return origin;
}

}  // namespace remelt::commands
