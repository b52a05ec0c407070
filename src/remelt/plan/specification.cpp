#include "remelt/plan/specification.hpp"

#include <algorithm>

namespace remelt::plan {

std::vector<ContentLimit> Alloy::limits_on(const std::vector<std::string>& symbols) const {
  std::vector<ContentLimit> all = limits;
  ContentLimit total = others_total;
  for (const std::string& symbol : symbols) {
    const auto names_it = [&](const ContentLimit& limit) {
      return std::ranges::find(limit.elements, symbol) != limit.elements.end();
    };
    if (symbol == "Al" || std::ranges::any_of(limits, names_it)) continue;
    total.elements.push_back(symbol);
    if (!has_value(others_each.max)) continue;
    ContentLimit& each = all.emplace_back(others_each);
    each.name = symbol;
    each.elements = {symbol};
  }
  if (has_value(total.max) && !total.elements.empty()) all.push_back(total);
  return all;
}

}  // namespace remelt::plan
