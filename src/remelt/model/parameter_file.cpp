#include "remelt/model/parameter_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/toml_file.hpp"

namespace remelt::model {
namespace {

constexpr std::string_view catalogue_path = "data/strength_parameters.toml";

const toml::table& catalogue() {
  static const toml::table table = toml::parse(embedded_file(catalogue_path));
  return table;
}

[[noreturn]] void refuse(const std::string& source, const toml::source_region& place,
                         std::string_view problem) {
  throw InputError(fmt::format("{}: {}", io::located(source, place), io::printable(problem)));
}

void require_known_names(const toml::table& file, const std::string& source) {
  constexpr std::string_view remedy = "`remelt parameters -o FILE` writes a file with every name";
  for (const auto& [section, entries] : file) {
    if (!entries.is_table() || !catalogue().contains(section)) {
      refuse(source, section.source(),
             fmt::format("there is no section [{}]; {}", section.str(), remedy));
    }
    for (const auto& [name, entry] : *entries.as_table()) {
      if (!catalogue()[section][name]) {
        refuse(source, name.source(),
               fmt::format("[{}] has no parameter '{}'; {}", section.str(), name.str(), remedy));
      }
      if (!entry.is_table()) continue;
      for (const auto& [key, value] : *entry.as_table()) {
        if (!catalogue()[section][name][key]) {
          refuse(source, key.source(),
                 fmt::format("a parameter has no '{}': give its value and unit", key.str()));
        }
      }
    }
  }
}

double checked_value(toml::node_view<const toml::node> given, std::string_view section,
                     std::string_view name, const std::string& source) {
  const auto known = catalogue()[section][name];
  const std::string_view unit = *known["unit"].value<std::string_view>();
  const double low = *known["range"][0].value<double>();
  const double high = *known["range"][1].value<double>();
  const std::optional<double> value = (given.is_table() ? given["value"] : given).value<double>();
  const bool in_range = value && low <= *value && *value <= high;
  if (!in_range || given["unit"].value_or(unit) != unit) {
    refuse(source, given.node()->source(),
           fmt::format("give {}.{} as a number from {:g} to {:g}, in the unit \"{}\"", section,
                       name, low, high, unit));
  }
  return *value;
}

}  // namespace

const wrought::Parameters& built_in_parameters() {
  static const wrought::Parameters parameters = [] {
    wrought::Parameters all;
    for_each_parameter(all, [](std::string_view section, std::string_view name, double& value) {
      value = catalogue()[section][name]["value"].value<double>().value();
    });
    return all;
  }();
  return parameters;
}

wrought::Parameters parse_parameters(std::string_view text, const std::string& source) {
  const toml::table file =
      io::parse_toml(text, source, "it holds no parameters: write them with `remelt parameters`");
  require_known_names(file, source);
  wrought::Parameters all = built_in_parameters();
  for_each_parameter(all, [&](std::string_view section, std::string_view name, double& value) {
    if (const auto given = file[section][name]) {
      value = checked_value(given, section, name, source);
    }
  });
  return all;
}

Prior prior_of(std::string_view section, std::string_view name) {
  const auto entry = catalogue()[section][name];
  return {entry["prior"].value_or(entry["value"].value_or(0.0)), entry["spread"].value_or(0.0),
          entry["range"][0].value_or(0.0), entry["range"][1].value_or(0.0)};
}

// The built-in file with its values replaced, which keeps its order and its comments.
std::string parameter_text(const wrought::Parameters& parameters) {
  std::string text(embedded_file(catalogue_path));
  for_each_parameter(
      parameters, [&](std::string_view section, std::string_view name, double value) {
        const std::string key = fmt::format("\n{} = {{ value = ", name);
        const std::size_t start =
            text.find(key, text.find(fmt::format("\n[{}]", section))) + key.size();
        text.replace(start, text.find(',', start) - start, fmt::format("{:.6g}", value));
      });
  return text;
}

}  // namespace remelt::model
