#include "remelt/plan/order.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "remelt/core/composition.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/model/heat_table.hpp"
#include "remelt/plan/order_limits.hpp"

namespace remelt::plan {
namespace {

using model::CaseTable;
using model::Limits;

constexpr Limits mass_limits{0.1, 1e8, "kg", ""};
constexpr Limits oven_limits{20, 260, "C", "give degrees Celsius"};
constexpr Limits hold_limits{0, 100, "h", "give hours"};
constexpr std::array<std::pair<std::string_view, Limits>, 9> process_keys{{
    {"solution_C", model::temperature_limits},
    {"quench_K_s", {1e-4, 1e6, "K/s", ""}},
    {"natural_ageing_h", model::time_limits},
    {"prestrain", model::strain_limits},
    {"ramp_h", {0, 12, "h", "give hours"}},
    {"ageing_C", oven_limits},
    {"ageing_h", hold_limits},
    {"ageing2_C", oven_limits},
    {"ageing2_h", hold_limits},
}};

std::optional<double> number(const CaseTable& table, std::string_view key, const Limits& limits) {
  return table.has(key) ? std::optional(table.number(key, limits)) : std::nullopt;
}

std::string text(const CaseTable& table, std::string_view key) {
  return table.has(key) ? table.text(key) : "";
}

/// The place of the key's value among these names; the first if the key is absent.
std::size_t choice(const CaseTable& table, std::string_view key,
                   std::span<const std::string_view> names) {
  if (!table.has(key)) return 0;
  const auto found = std::ranges::find(names, io::lower_case(table.text(key)));
  if (found == names.end()) {
    table.refuse(key, fmt::format("{} must be \"{}\"", key, fmt::join(names, "\" or \"")));
  }
  return found - names.begin();
}

Lot read_heel(const CaseTable& table, const Yard& yard) {
  std::vector<std::string> keys{"kg"};
  for (const std::string& symbol : yard.symbols) keys.insert(keys.end(), {symbol, symbol + "_sd"});
  // A whole analysis may be given; what the yard lacks cannot be checked, and is noted as such.
  for (const Element& element : elements) {
    if (!yard.has(element.symbol)) keys.emplace_back(element.symbol);
  }
  table.allow({keys.begin(), keys.end()});
  const double kg = table.number("kg", mass_limits);
  Lot heel{"heel", Origin::heel, kg, kg, 0, 1, 0};
  constexpr Limits contents{0, 100, "wt%", ""};
  for (const std::string& symbol : yard.symbols) {
    heel.analysis.mean.push_back(number(table, symbol, contents).value_or(no_value));
    heel.analysis.sd.push_back(number(table, symbol + "_sd", contents).value_or(0));
  }
  return heel;
}

void read_masses(Order& order, const CaseTable& file, const Yard& yard) {
  if (file.has("heel")) order.heel = read_heel(file.table("heel"), yard);
  order.metal_kg = number(file, "metal_kg", mass_limits).value_or(no_value);
  order.furnace_kg = number(file, "furnace_kg", mass_limits).value_or(no_value);
  if (!has_value(order.metal_kg) && (!order.heel || order.objective == Objective::post_consumer)) {
    file.refuse("metal_kg", "metal_kg is missing: give the metal to be made, above any [table]");
  }
  const double heel_kg = order.heel ? order.heel->stock_kg : 0;
  if (order.metal_kg < heel_kg) {
    file.refuse("metal_kg", "metal_kg includes the heel, so it cannot be less than it");
  }
  if (order.furnace_kg < value_or(order.metal_kg, heel_kg)) {
    file.refuse("furnace_kg", "the furnace must hold at least metal_kg and the heel");
  }
}

Specification read_product(const CaseTable& file, const Standards& standards) {
  constexpr Limits strengths{least_strength, 600, "MPa", ""};
  SpecRequest request{text(file, "alloy"),
                      number(file, "wall_mm", {0.1, 1000, "mm", ""}),
                      text(file, "edition"),
                      text(file, "form"),
                      number(file, "min_rp02", strengths),
                      number(file, "min_rm", strengths)};
  if (file.has("temper")) {
    if (request.name.empty()) file.refuse("temper", "a temper needs an alloy: add one");
    request.name += "-" + file.text("temper");
  }
  if (request.empty()) return {};
  try {
    return standards.find(request);
  } catch (const InputError& error) {
    file.refuse("alloy", error.what());
  }
}

/// Reads the process as a heat's row, so that it gets the same typical values.
void read_process(Order& order, const CaseTable& file, const std::string& temper,
                  const Yard& yard) {
  TableBuilder row;
  row.text("temper", temper);
  for (const Element& element : elements) {
    if (yard.has(element.symbol)) row.number(element.symbol, 1);
  }
  for (const auto& [key, limits] : process_keys) {
    row.number(key, number(file, key, limits).value_or(no_value));
  }
  if (file.has("ageing2_C") != file.has("ageing2_h")) {
    file.refuse("ageing2_C", "a second hold needs both ageing2_C and ageing2_h");
  }
  const io::Records records{.source = yard.source, .table = row.finish(), .lines = {1}};
  model::HeatRow heat = model::HeatTable(records, std::nullopt).read(0);
  if (!heat.fault.empty()) file.refuse("", heat.fault);
  order.process = std::move(heat.described);
  if (!heat.notes.empty()) order.notes.push_back(fmt::format("The process: {}.", heat.notes));
  if (!heat.assumptions.empty()) {
    order.notes.push_back(fmt::format(
        "Typical values are assumed, which widens the strength's interval: {}.", heat.assumptions));
  }
}

}  // namespace

Order read_order(std::string_view bytes, const std::string& source, const Yard& yard,
                 const Standards& standards) {
  const CaseTable file = CaseTable::parse(bytes, source);
  std::vector<std::string_view> keys{"metal_kg", "furnace_kg",     "objective", "confidence",
                                     "chance",   "additions_only", "alloy",     "temper",
                                     "wall_mm",  "edition",        "form",      "min_rp02",
                                     "min_rm",   "limits",         "heel",      "critical_iron"};
  for (const auto& [key, limits] : process_keys) keys.push_back(key);
  file.allow(keys);

  constexpr std::array<std::string_view, 2> chances{"joint", "per-limit"};
  Order order{.source = source,
              .objective = static_cast<Objective>(choice(file, "objective", objective_names)),
              .joint = choice(file, "chance", chances) == 0,
              .additions_only = file.has("additions_only") && file.flag("additions_only")};
  order.confidence = number(file, "confidence", {0.5, 0.9999, "", "give a share, such as 0.95"})
                         .value_or(order.confidence);
  read_masses(order, file, yard);

  const Specification product = read_product(file, standards);
  order.product = product.name;
  order.strength = product.strength;
  order.notes = product.notes;
  if (!product.strength.standard.empty()) {
    order.notes.push_back(fmt::format("Its strength follows {}.", product.strength.standard));
  }
  if (order.strength.any()) {
    if (product.alloy && product.alloy->is_casting) {
      file.refuse("alloy", "remelt predicts no strength for a casting alloy: leave its minima out");
    }
    read_process(order, file, product.temper, yard);
  } else if (file.has("ageing_h")) {
    order.notes.emplace_back("Strength is not checked: give a temper, min_rp02 or min_rm.");
  }
  read_limits(order, file, product.alloy, yard);
  return order;
}

}  // namespace remelt::plan
