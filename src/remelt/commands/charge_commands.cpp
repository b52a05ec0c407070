#include "remelt/commands/spec_arguments.hpp"
#include "remelt/commands/strength_arguments.hpp"
#include "remelt/jobs/charge.hpp"
#include "remelt/jobs/charge_pictures.hpp"

namespace remelt::commands {
namespace {

Outcome charge(const Arguments& arguments, const Control& control) {
  Outcome outcome{jobs::charge(
      {read_input(arguments), arguments.inputs.read(arguments.order), source_name(arguments.order)},
      *read_model(arguments, control), {read_standards(arguments), arguments.confidence}, control)};
  if (arguments.pictures) outcome.pictures = jobs::charge_pictures(outcome.result);
  return outcome;
}

}  // namespace

std::vector<Command> charge_commands() {
  return {
      {"charge", "Plan the cheapest or greenest charge that meets an order",
       "remelt charge examples/yard.csv examples/order.toml",
       table_options(
           {"YARD", "FILE", "A table of lots with analysis, stock, price and metal yield",
            &Arguments::input, true},
           {{"ORDER", "FILE", "The metal wanted and its limits, in TOML", &Arguments::order, true},
            {"--confidence", "P", "The chance to plan for, in place of the order's",
             &Arguments::confidence},
            option::model,
            option::standards}),
       charge}};
}

}  // namespace remelt::commands
