#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/units.hpp"
#include "remelt/io/records.hpp"

namespace remelt::plan {

enum class Origin : unsigned char { primary, process, post_consumer, addition, heel, other };
inline constexpr std::array<std::string_view, 6> origin_names{
    "primary", "process", "post-consumer", "addition", "heel", "other"};

/// Independent normal contents of the yard's elements [wt% of the metal]; no_value if unknown.
struct Analysis {
  std::vector<double> mean;
  std::vector<double> sd;
};

struct Lot {
  std::string name;
  Origin origin = Origin::other;
  double stock_kg = no_value;
  double charge_kg = 0;  ///< in the yard's own charge
  double price_per_t = no_value;
  double metal_yield = no_value;
  double co2_kg_per_kg = no_value;  ///< of what is charged
  Analysis analysis;
  bool has_spread = false;  ///< stated for some element, or taken from like lots
  std::string fault;        ///< what could not be read
  std::string left_out;     ///< why no plan may use it; empty if one may

  [[nodiscard]] bool is_scrap() const {
    return origin == Origin::process || origin == Origin::post_consumer;
  }
};

struct Yard {
  std::string source;
  std::vector<std::string> symbols;  ///< of the elements for which some lot has a figure
  std::vector<Lot> lots;
  std::vector<std::string> notes;

  /// The element's place among the symbols, or their count if it is absent.
  [[nodiscard]] std::size_t place_of(std::string_view symbol) const;
  [[nodiscard]] bool has(std::string_view symbol) const {
    return place_of(symbol) < symbols.size();
  }
};

/// One lot for each row. Throws InputError if the table is no yard.
[[nodiscard]] Yard read_yard(const io::Records& records);

}  // namespace remelt::plan
