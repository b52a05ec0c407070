#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/model/described_heat.hpp"
#include "remelt/plan/standards.hpp"
#include "remelt/plan/yard.hpp"

namespace remelt::plan {

enum class Objective : unsigned char { cost, co2, post_consumer };
inline constexpr std::array<std::string_view, 3> objective_names{"cost", "co2", "post-consumer"};

/// The lowest minimum that an order may give [MPa].
inline constexpr double least_strength = 20;

/// One side of a limit, on a weighted sum of contents [wt%] or on a strength [MPa].
struct Limit {
  std::string name;
  bool is_max = false;
  double bound = no_value;
  std::vector<double> weights;  ///< of the yard's elements; none for a strength
  std::optional<std::size_t> strength;

  /// +1 for a maximum and -1 for a minimum.
  [[nodiscard]] double sign() const { return is_max ? 1 : -1; }
  [[nodiscard]] std::string_view side() const { return is_max ? "max" : "min"; }
  [[nodiscard]] std::string_view unit() const { return strength ? "MPa" : "wt%"; }
  /// The size against which a change of the bound is small or large.
  [[nodiscard]] double scale() const { return std::max(std::abs(bound), 1e-4); }
};

struct Order {
  std::string source;
  double metal_kg = no_value;    ///< with the heel; no_value if the heel is only to be corrected
  double furnace_kg = no_value;  ///< the most metal that the furnace holds
  Objective objective = Objective::cost;
  double confidence = 0.95;
  bool joint = true;  ///< whether the confidence is that of meeting all limits together
  bool additions_only = false;
  std::optional<Lot> heel;

  std::string product;  ///< "6060-T66 (EN 755-2:2016 ...)"; may be empty
  std::vector<Limit> limits;
  std::vector<std::string> unchecked;  ///< limited by the alloy, but analysed in no lot
  StrengthLimits strength;
  model::DescribedHeat process;  ///< with strength limits; its composition means nothing
  std::vector<std::string> notes;
};

/// Reads an order for a melt from this yard. Throws InputError with the line and the remedy.
[[nodiscard]] Order read_order(std::string_view bytes, const std::string& source, const Yard& yard,
                               const Standards& standards);

}  // namespace remelt::plan
