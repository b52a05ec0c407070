#pragma once

#include <string>
#include <utility>
#include <vector>

#include "remelt/io/field.hpp"
#include "remelt/model/field_volumes.hpp"
#include "remelt/model/time_doubt.hpp"

namespace remelt::model {

struct ArrayChoice {
  std::string array;  ///< empty: find it by its name
  /// An array, and the name that says what it holds.
  std::vector<std::pair<std::string, std::string>> renamed;
};

/// How slowly each place of a field froze, whatever the melt.
struct FreezingField {
  /// ln of the freezing time in s, or -ln of the cooling rate in K/s. NaN where masked.
  std::vector<float> slowness;
  bool from_rate = false;
  bool cells = false;  ///< else points
  TimeDoubt doubt;
  FieldWeights weights;
  std::size_t masked = 0;
  double unfrozen_share = 0;  ///< of the metal, if a metal_fraction tells it from the mould
  std::vector<std::string> notes;
};

/// A single number among the field data, as a result of cast has them; else no_value.
[[nodiscard]] double stated_number(const io::MeshField& field, std::string_view name);
/// The freezing range that a result of cast states [K]; else no_value.
[[nodiscard]] double stated_range(const io::MeshField& field);

/// Throws InputError, listing the arrays, if several fit or none does, or if all is masked.
[[nodiscard]] FreezingField freezing_field(const io::MeshField& field, const ArrayChoice& choice);

}  // namespace remelt::model
