#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "remelt/cast/scheil.hpp"

namespace remelt::cast {
namespace {

/// In wt%.
struct Range {
  std::string_view symbol;
  double most_checked;  // or, of an element that is left out, the most that passes without a note
  double most_accepted;
  bool modelled = true;
  double least_checked = 0;
  double least_accepted = 0;
};

constexpr std::array<Range, elements.size()> ranges{{
    {"Mg", 1, 2},
    {"Si", 11, 13.5, true, 4, 3},
    {"Fe", 1, 2},
    {"Mn", 0.6, 1.5},
    {"Cu", 4.5, 6},
    {"Cr", 0.1, 1, false},
    {"Zn", 3, 4},
    {"Ti", 0.25, 1, false},
    {"Ni", 0.3, 3, false},
    {"V", 0.1, 1, false},
    {"Zr", 0.1, 1, false},
}};
static_assert(std::ranges::equal(ranges, elements, {}, &Range::symbol, &Element::symbol));

}  // namespace

std::pair<double, double> accepted_content(const Element& element) {
  const Range& range = *std::ranges::find(ranges, element.symbol, &Range::symbol);
  return {range.least_accepted, range.most_accepted};
}

std::string scheil_refusal(const Composition& melt) {
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Range& range = ranges[i];
    const double content = melt.*elements[i].content;
    if (range.least_accepted <= content && content <= range.most_accepted) continue;
    return fmt::format(
        "{} {:g} is outside {:g} to {:g} wt%: give wt% of a hypoeutectic Al-Si casting alloy",
        range.symbol, content, range.least_accepted, range.most_accepted);
  }
  return {};
}

double scheil_excess(const Composition& melt) {
  double excess = 0;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Range& range = ranges[i];
    const double content = melt.*elements[i].content;
    if (range.symbol == "Ti") continue;
    excess = std::max(excess,
                      (content - range.most_checked) / (range.most_accepted - range.most_checked));
    if (content >= range.least_checked) continue;
    excess = std::max(
        excess, (range.least_checked - content) / (range.least_checked - range.least_accepted));
  }
  return excess;
}

std::string scheil_note(const Composition& melt) {
  std::vector<std::string> clauses;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Range& range = ranges[i];
    const double content = melt.*elements[i].content;
    if (range.least_checked <= content && content <= range.most_checked) continue;
    clauses.push_back(
        range.modelled
            ? fmt::format("{} {:g} is outside the freezing model's range of {:g} to {:g} wt%",
                          range.symbol, content, range.least_checked, range.most_checked)
            : fmt::format("the freezing model leaves out {} {:g} wt%", range.symbol, content));
  }
  return fmt::to_string(fmt::join(clauses, "; "));
}

}  // namespace remelt::cast
