#include "remelt/plan/order_limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

#include "remelt/core/composition.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/model/solved_heat.hpp"

namespace remelt::plan {
namespace {

// Rules of thumb, seen second-hand [wt%]: Fe + 2 Mn + 3 Cr <= 1.8 and Fe <= 0.075 Si - 0.05.
constexpr double usual_sludge = 1.8;
constexpr double iron_per_silicon = 0.075;
constexpr double iron_offset = -0.05;
constexpr double richest = 2;  // the most of an element that goes to the strength model [wt%]

/// Both sides of a limit on a weighted sum.
struct Window {
  std::string name;
  std::vector<std::pair<std::string, double>> terms;
  double min = no_value;
  double max = no_value;
  bool own = false;  ///< the order itself asks for it, and does not just move the alloy's sum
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
    window.own = window.terms.size() == 1 || !(has_value(window.min) || has_value(window.max));
    if (sides.has("min")) window.min = sides.number("min", contents);
    if (sides.has("max")) window.max = sides.number("max", contents);
    if (window.min > window.max) {
      table.refuse(window.name, fmt::format("the minimum of {}, {:g}, is above its maximum, {:g}: "
                                            "give both, in order",
                                            window.name, window.min, window.max));
    }
  }
}

/// The interval stops widening far from the data, so a cheap lot could draw a plan anywhere. Each
/// side that is left open therefore stops where the strength model was last checked.
void keep_to_validated_range(std::vector<Window>& windows, const model::CaseTable& table,
                             const Yard& yard, std::vector<std::string>& notes) {
  constexpr double room = 0.2;  // beyond a given side that lies outside the range [wt%]
  const toml::table ranges = toml::parse(embedded_file("data/strength_range.toml"));
  std::vector<std::string> kept;
  for (Window& window : windows) {
    const auto range = ranges[window.name]["range"];
    if (!range || !yard.has(window.name)) continue;
    if (window.min > richest - room || window.max > richest) {
      table.refuse(window.name, fmt::format("strength is not predicted with so much {}: keep it "
                                            "below {:g} wt%, or ask for no strength",
                                            window.name, richest - room));
    }
    const double low = range[0].value_or(0.0);
    const double high = range[1].value_or(richest);
    if (!has_value(window.max) || (!has_value(window.min) && low > 0)) kept.push_back(window.name);
    window.min = value_or(window.min, window.max <= low ? window.max / 2 : low);
    window.max = value_or(window.max, window.min >= high ? window.min + room : high);
  }
  if (kept.empty()) return;
  notes.push_back(
      fmt::format("With no limits of their own, these are kept to the strength "
                  "model's validated range: {}.",
                  fmt::join(kept, ", ")));
}

/// Whether the charge may hold old scrap, which commonly brings this element to an alloy's maximum.
bool comes_with_scrap(std::string_view symbol, const Order& order, const Yard& yard) {
  constexpr std::array<std::string_view, 6> tramps{"Si", "Fe", "Cu", "Mn", "Mg", "Zn"};
  return std::ranges::count(tramps, symbol) > 0 && !order.additions_only &&
         std::ranges::count(yard.lots, Origin::post_consumer, &Lot::origin) > 0;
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
  if (order.strength.any()) keep_to_validated_range(windows, table, yard, order.notes);
  std::set<std::string> unchecked;
  for (Window& window : windows) {
    if (!(window.min > 0) && !has_value(window.max)) continue;
    std::vector<double> weights(yard.symbols.size());
    std::vector<std::string> missing;
    for (const auto& [symbol, weight] : window.terms) {
      if (yard.has(symbol)) {
        weights[yard.place_of(symbol)] = weight;
      } else if (window.own || (window.min > 0 && window.terms.size() == 1) ||
                 comes_with_scrap(symbol, order, yard)) {
        table.refuse(window.name,
                     fmt::format("{0} is limited, but {1} has no figure for {2}: add "
                                 "the column, or give every lot one with --set {2}=...",
                                 window.name, yard.source, symbol));
      } else {
        unchecked.insert(symbol);
        missing.push_back(symbol);
      }
    }
    if (std::ranges::all_of(weights, [](double weight) { return weight == 0; })) continue;
    // Part of a sum must not pass for the whole.
    if (!missing.empty()) window.name += fmt::format(" without {}", fmt::join(missing, ", "));
    if (window.min > 0) order.limits.push_back({window.name, false, window.min, weights});
    if (has_value(window.max)) order.limits.push_back({window.name, true, window.max, weights});
  }
  order.unchecked.assign(unchecked.begin(), unchecked.end());
  add_strength_limits(order);
  if (order.limits.empty()) file.refuse("limits", "nothing is limited: give an alloy or [limits]");
}

}  // namespace remelt::plan
