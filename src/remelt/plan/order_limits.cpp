#include "remelt/plan/order_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "remelt/core/composition.hpp"
#include "remelt/model/solved_heat.hpp"

namespace remelt::plan {
namespace {

// Rules of thumb, seen second-hand [wt%]: Fe + 2 Mn + 3 Cr <= 1.8 and Fe <= 0.075 Si - 0.05.
constexpr double usual_sludge = 1.8;
constexpr double iron_per_silicon = 0.075;
constexpr double iron_offset = -0.05;
// Where the search keeps Mg and Si if only strength bounds them [wt%]; judgement.
constexpr double leanest = 0.2;
constexpr double richest = 1.5;

/// Both sides of a limit on a weighted sum.
struct Window {
  std::string name;
  std::vector<std::pair<std::string, double>> terms;
  double min = no_value;
  double max = no_value;
  bool own = false;  ///< the order itself asks for it
};

Window& window_of(std::vector<Window>& windows, const Window& fresh) {
  const auto found = std::ranges::find(windows, fresh.name, &Window::name);
  return found == windows.end() ? windows.emplace_back(fresh) : *found;
}

/// All that an order may limit, with the alloy's bounds.
std::vector<Window> windows_of(const std::optional<Alloy>& alloy, const Yard& yard) {
  std::vector<Window> windows;
  if (alloy) {
    for (const ContentLimit& limit : alloy->limits_on(yard.symbols)) {
      Window& window = windows.emplace_back(Window{limit.name, {}, limit.min, limit.max});
      for (const std::string& symbol : limit.elements) window.terms.emplace_back(symbol, 1);
    }
  }
  for (const std::string& symbol : yard.symbols) window_of(windows, {symbol, {{symbol, 1}}});
  for (const Element& element : elements) {
    const std::string symbol(element.symbol);
    window_of(windows, {symbol, {{symbol, 1}}});
  }
  window_of(windows, {"Mn+Cr", {{"Mn", 1}, {"Cr", 1}}});
  window_of(windows, {.name = "sludge",
                      .terms = {{"Fe", 1}, {"Mn", 2}, {"Cr", 3}},
                      .max = alloy && alloy->is_casting ? usual_sludge : no_value});
  return windows;
}

void take_own_limits(std::vector<Window>& windows, const model::CaseTable& table) {
  constexpr model::Limits contents{0, 100, "wt%", ""};
  std::vector<std::string_view> names;
  names.reserve(windows.size());
  for (const Window& window : windows) names.emplace_back(window.name);
  table.allow(names);
  for (Window& window : windows) {
    if (!table.has(window.name)) continue;
    const model::CaseTable sides = table.table(window.name);
    sides.allow({"min", "max"});
    if (sides.has("min")) window.min = sides.number("min", contents);
    if (sides.has("max")) window.max = sides.number("max", contents);
    window.own = true;
    if (window.min > window.max) {
      table.refuse(window.name, fmt::format("the minimum of {}, {:g}, is above its maximum, {:g}: "
                                            "give both, in order",
                                            window.name, window.min, window.max));
    }
  }
}

void add_strength_limits(Order& order) {
  for (std::size_t strength = 0; strength < model::strength_names.size(); ++strength) {
    for (const bool is_max : {false, true}) {
      const double bound = (is_max ? order.strength.max : order.strength.min)[strength];
      if (!has_value(bound)) continue;
      order.limits.push_back(
          {std::string(model::strength_names[strength]), is_max, bound, {}, strength});
    }
  }
}

}  // namespace

void read_limits(Order& order, const model::CaseTable& file, const std::optional<Alloy>& alloy,
                 const Yard& yard) {
  std::vector<Window> windows = windows_of(alloy, yard);
  const model::CaseTable table = file.table("limits");
  take_own_limits(windows, table);
  if (file.has("critical_iron") && file.flag("critical_iron")) {
    windows.push_back({fmt::format("Fe-{:g}Si", iron_per_silicon),
                       {{"Fe", 1}, {"Si", -iron_per_silicon}},
                       no_value,
                       iron_offset,
                       true});
  }
  std::set<std::string> unchecked;
  for (Window& window : windows) {
    if (order.strength.any() && (window.name == "Mg" || window.name == "Si")) {
      window.min = value_or(window.min, std::min(leanest, value_or(window.max, richest) / 2));
      window.max = value_or(window.max, std::max(richest, window.min + leanest));
    }
    if (!(window.min > 0) && !has_value(window.max)) continue;
    std::vector<double> weights(yard.symbols.size());
    for (const auto& [symbol, weight] : window.terms) {
      if (yard.has(symbol)) {
        weights[yard.place_of(symbol)] = weight;
      } else if (window.own || (window.min > 0 && window.terms.size() == 1)) {
        table.refuse(window.name,
                     fmt::format("{0} is limited, but {1} has no figure for {2}: add "
                                 "the column, or give every lot one with --set {2}=...",
                                 window.name, yard.source, symbol));
      } else {
        unchecked.insert(symbol);
      }
    }
    if (std::ranges::all_of(weights, [](double weight) { return weight == 0; })) continue;
    if (window.min > 0) order.limits.push_back({window.name, false, window.min, weights});
    if (has_value(window.max)) order.limits.push_back({window.name, true, window.max, weights});
  }
  order.unchecked.assign(unchecked.begin(), unchecked.end());
  add_strength_limits(order);
  if (order.limits.empty()) file.refuse("limits", "nothing is limited: give an alloy or [limits]");
}

}  // namespace remelt::plan
