#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/model/heat_table.hpp"
#include "remelt/wrought/ageing.hpp"

namespace remelt::model {

/// What the physics can be fitted to, by column.
enum class Property : unsigned char { yield, tensile, hardness, number_density, mean_radius };
inline constexpr std::array<std::string_view, 5> property_columns{
    "Rp02_MPa", "Rm_MPa", "hardness_HV", "number_density_m3", "mean_radius_nm"};

/// The physics' value of each property, in its column's unit.
using Properties = std::array<double, property_columns.size()>;
[[nodiscard]] Properties properties_of(const wrought::Parameters& parameters,
                                       const Composition& alloy,
                                       const wrought::Microstructure& structure);

struct Observation {
  std::size_t heat = 0;
  Property property = Property::yield;
  double value = 0;
  std::string group;
  /// A typical value's standard deviation [MPa]. Measurements have none of their own.
  double doubt = no_value;
  /// If given, the value is a difference from this heat.
  std::optional<std::size_t> baseline;

  [[nodiscard]] bool measured() const { return !has_value(doubt); }
};

/// Observations, and the distinct heats that they were made on.
struct Observations {
  std::vector<wrought::Heat> heats;
  std::vector<Observation> rows;
};

/// The open measurements and the typical values of data/measurements.
[[nodiscard]] Observations built_in_observations();

/// Each heat is solved some thousand times. This many rows still outnumber the parameters fivefold.
inline constexpr std::size_t most_fitted_rows = 250;

struct AddedObservations {
  std::vector<std::string> faults;
  std::vector<Assumed> assumed;  ///< for each row that is used
  std::size_t joined = 0;        ///< heats that were put in another's group
};

/// Adds a table's measurements, but none that is already there. group_column may be empty: the
/// groups are then studies, or else melts.
AddedObservations add_observations(Observations& observations, const HeatTable& table,
                                   const std::string& group_column);

}  // namespace remelt::model
