// An input is a letter for its kind, and then a mapping, an order, a casting case, a file of
// parameters, or a plant's own standards.

#include <cmath>
#include <tuple>

#include "harness.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/mapping.hpp"
#include "remelt/model/cast_case.hpp"
#include "remelt/model/parameter_file.hpp"
#include "remelt/plan/order.hpp"

namespace remelt::fuzz {
namespace {

void check_order(std::string_view text) {
  static const plan::Yard yard =
      plan::read_yard(io::parse_records(embedded_file("examples/yard.csv"), "yard.csv"));
  static const plan::Standards standards;
  const plan::Order order = plan::read_order(text, "f.toml", yard, standards);
  require(order.confidence > 0 && order.confidence < 1, "a confidence is a chance");
  require(!std::isinf(order.metal_kg) && (has_value(order.metal_kg) || order.heel),
          "an order has a mass");
  for (const plan::Limit& limit : order.limits) {
    require(std::isfinite(limit.bound), "a limit is finite");
  }
}

/// Any file that the case names is the last of the input.
void check_case(std::string_view text) {
  const std::vector<std::string_view> files = files_of(text);
  const model::CastCase given = model::parse_cast_case(
      files.front(), "f.toml", [&](const std::string&) { return std::string(files.back()); });
  require(std::isfinite(given.cell + given.survey.volume) && given.cell > 0,
          "a case has a cell size and a volume");
}

void check_parameters(std::string_view text) {
  const wrought::Parameters parameters = model::parse_parameters(text, "f.toml");
  for_each_parameter(parameters, [](auto, auto, double value) {
    require(std::isfinite(value), "a parameter is finite");
  });
}

/// The table is followed by the name of a product to look up.
void check_standards(std::string_view text) {
  static const plan::Standards built_in;
  const std::vector<std::string_view> files = files_of(text);
  plan::Standards standards = built_in;
  standards.override_with(io::parse_grid(std::string(files.front()), "f.csv"), "f.csv");
  const plan::SpecRequest request{.name = std::string(files.back()), .wall_mm = 3};
  const plan::Specification found = standards.find(request);
  for (const double minimum : found.strength.min) {
    require(!std::isinf(minimum), "a minimum is finite");
  }
  if (!found.alloy) return;
  std::ignore = standards.tempers_of(*found.alloy, {});
  std::ignore = found.alloy->limits_on({"Si", "Mg", "Pb"});
}

}  // namespace

void exercise(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string_view text = bytes.substr(1);
  if (bytes[0] == 'm') std::ignore = io::parse_mapping(text, "f.toml");
  if (bytes[0] == 'o') check_order(text);
  if (bytes[0] == 'c') check_case(text);
  if (bytes[0] == 'p') check_parameters(text);
  if (bytes[0] == 's') check_standards(text);
}

}  // namespace remelt::fuzz
