#include <fmt/format.h>

#include "remelt/commands/spec_arguments.hpp"
#include "remelt/commands/strength_arguments.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/jobs/age.hpp"

namespace remelt::commands {
namespace {

/// LOW:HIGH, or one number for both.
plan::Span read_span(std::string_view option, std::string_view text, plan::Span typical) {
  if (text.empty()) return typical;
  const std::size_t colon = text.find(':');
  const std::optional<double> low = io::parse_number(text.substr(0, colon));
  const std::optional<double> high =
      colon == std::string_view::npos ? low : io::parse_number(text.substr(colon + 1));
  if (low && high) return {*low, *high};
  throw InputError(fmt::format("{} {}: give LOW:HIGH, such as {:g}:{:g}, or one number", option,
                               text, typical.low, typical.high));
}

Outcome age(const Arguments& arguments, const Control& control) {
  jobs::AgeOptions options{.spec = read_spec(arguments),
                           .one_load = arguments.one_load,
                           .method = predict_options(arguments).method};
  plan::AgeingLimits& limits = options.limits;
  limits.celsius = read_span("--temperature-C", arguments.temperatures, limits.celsius);
  limits.hours = read_span("--hours", arguments.hours, limits.hours);
  if (limits.hours.low == 0) limits.hours.low = plan::AgeingLimits::shortest_hold;
  limits.confidence = arguments.confidence.value_or(limits.confidence);
  return {jobs::age(read_input(arguments), *read_model(arguments, control), options, control)};
}

}  // namespace

std::vector<Command> age_commands() {
  std::vector<Option> options = with_spec_options({});
  options.insert(
      options.end(),
      {{"--confidence", "P", "The least chance of passing, for each heat (0.95)",
        &Arguments::confidence},
       {"--temperature-C", "LOW:HIGH", "The oven's temperatures, or a fixed one (160:200)",
        &Arguments::temperatures},
       {"--hours", "LOW:HIGH", "The shortest and longest hold (0.5:24)", &Arguments::hours},
       {"--one-load", "", "One cycle for all heats, instead of one for each heat or load",
        &Arguments::one_load},
       option::model,
       option::method,
       option::parameters});
  return {{"age", "Find the shortest ageing cycle that safely meets a spec",
           "remelt age examples/heats.csv --min-rp02 120", joined_options(option::heats, options),
           age}};
}

}  // namespace remelt::commands
