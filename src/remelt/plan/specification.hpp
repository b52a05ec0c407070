#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "remelt/core/units.hpp"

/// What a product must meet.
namespace remelt::plan {

/// A limit on one element or on a sum of them [wt%].
struct ContentLimit {
  std::string name;                   ///< "Mg", "Mn+Cr" or "others total"
  std::vector<std::string> elements;  ///< the symbols that are summed
  double min = no_value;
  double max = no_value;
  /// A content is rounded to this many decimals before it is judged; if none, it is not rounded.
  std::optional<int> min_decimals;
  std::optional<int> max_decimals;
};

struct Alloy {
  std::string name;
  std::string standard;  ///< with its edition
  bool is_casting = false;
  std::vector<ContentLimit> limits;  ///< on the elements that the standard names
  ContentLimit others_each;          ///< with no elements, and perhaps no maximum
  ContentLimit others_total;         ///< likewise
  std::vector<std::string> notes;    ///< on the evidence for the figures

  /// The named limits, then those on the others among these symbols.
  [[nodiscard]] std::vector<ContentLimit> limits_on(const std::vector<std::string>& symbols) const;
};

/// Rp0.2, then Rm [MPa].
struct StrengthLimits {
  std::array<double, 2> min{no_value, no_value};
  std::array<double, 2> max{no_value, no_value};
  std::string standard;  ///< with its edition, form and band of thickness; empty for a user's own

  [[nodiscard]] bool any() const {
    return has_value(min[0]) || has_value(min[1]) || has_value(max[0]) || has_value(max[1]);
  }
};

struct Specification {
  std::string name;  ///< "6060-T66", or the minima if there is no more to it
  std::optional<Alloy> alloy;
  std::string temper;
  StrengthLimits strength;
  std::vector<std::string> notes;  ///< on what was chosen for the user, such as the edition
};

}  // namespace remelt::plan
