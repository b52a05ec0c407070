#include "remelt/plan/conformity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/io/vocabulary.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::plan {
namespace {

constexpr double whole = 100;  // [wt%]

std::string figure(double limit, std::optional<int> decimals) {
  return decimals ? fmt::format("{:.{}f}", limit, *decimals) : fmt::format("{:g}", limit);
}

}  // namespace

double rounded(double content, std::optional<int> decimals) {
  // In whole steps of 1e-9 wt% a typed half is an exact one, and a sum has no error.
  constexpr int finest = 9;
  static constexpr std::array powers{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  const int kept = std::clamp(decimals.value_or(finest), 0, finest);
  const double steps = std::nearbyint(content * powers[finest]);
  return std::nearbyint(steps / powers[finest - kept]) / powers[kept];
}

AnalysisCheck::AnalysisCheck(const Alloy& alloy, const io::Records& analyses) {
  std::vector<std::string> symbols;
  for (const Column& column : analyses.table.columns()) {
    if (analyses.table.numbers(column.name) == nullptr) continue;
    const io::KnownColumn* known = io::meaning_of(column.name).column;
    if (known != nullptr && known->is_element && known->name == column.name) {
      symbols.push_back(column.name);
    }
  }
  for (const ContentLimit& limit : alloy.limits_on(symbols)) {
    Check check{.limit = limit, .named = checks_.size() < alloy.limits.size()};
    for (const std::string& symbol : limit.elements) {
      Element& element = check.elements.emplace_back();
      if (const NumberCells* cells = analyses.table.numbers(symbol)) {
        element.values = &cells->values;
        element.unreadable = &cells->unreadable;
      }
      const auto qualifiers = analyses.qualifiers.find(symbol);
      if (qualifiers != analyses.qualifiers.end()) element.qualifiers = &qualifiers->second;
    }
    checks_.push_back(std::move(check));
  }
}

AnalysisCheck::Finding AnalysisCheck::find(const Check& check, std::size_t row) {
  using Kind = io::Qualifier::Kind;
  Finding found;
  for (const Element& element : check.elements) {
    double least = element.values != nullptr ? (*element.values)[row] : no_value;
    double most = least;
    if (element.qualifiers != nullptr) {
      if (const auto at = element.qualifiers->find(row); at != element.qualifiers->end()) {
        const auto [kind, amount] = at->second;
        if (kind == Kind::below) std::tie(least, most) = std::pair(0.0, amount);
        if (kind == Kind::above) std::tie(least, most) = std::pair(amount, whole);
        if (kind == Kind::range) std::tie(least, most) = std::pair(least - amount, most + amount);
      }
    }
    if (!has_value(least) && !check.named && !element.unreadable->contains(row)) continue;
    found.least += value_or(least, 0);
    found.most += value_or(most, whole);
  }
  const ContentLimit& limit = check.limit;
  const auto breaks = [&](double for_min, double for_max) {
    return (for_min < limit.min && rounded(for_min, limit.min_decimals) < limit.min) ||
           (for_max > limit.max && rounded(for_max, limit.max_decimals) > limit.max);
  };
  if (breaks(found.least, found.most)) {
    found.conformity = breaks(found.most, found.least) ? Conformity::fails : Conformity::incomplete;
  }
  return found;
}

Conformity AnalysisCheck::judge(std::size_t row) const {
  Conformity worst = Conformity::conforms;
  for (const Check& check : checks_) {
    worst = std::max(worst, find(check, row).conformity);
    if (worst == Conformity::fails) break;
  }
  return worst;
}

Conformity AnalysisCheck::judge(std::size_t row, std::string& notes) const {
  Conformity worst = Conformity::conforms;
  std::string absent;
  for (const Check& check : checks_) {
    const auto [least, most, conformity] = find(check, row);
    const ContentLimit& limit = check.limit;
    worst = std::max(worst, conformity);
    if (conformity == Conformity::fails) {
      const bool high = least > limit.max;
      model::append_note(notes, fmt::format("{} {:g} is {} {}", limit.name, high ? least : most,
                                            high ? "above" : "below",
                                            high ? figure(limit.max, limit.max_decimals)
                                                 : figure(limit.min, limit.min_decimals)));
    } else if (conformity == Conformity::incomplete && most >= whole) {
      absent += (absent.empty() ? "no figure for " : ", ") + limit.name;
    } else if (conformity == Conformity::incomplete) {
      model::append_note(
          notes, fmt::format("{} of {:g} to {:g} may be off its limit", limit.name, least, most));
    }
  }
  model::append_note(notes, absent);
  return worst;
}

}  // namespace remelt::plan
