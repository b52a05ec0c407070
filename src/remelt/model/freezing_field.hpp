#pragma once

#include <string>
#include <utility>
#include <vector>

#include "remelt/io/field.hpp"
#include "remelt/model/field_volumes.hpp"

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
  FieldWeights weights;
  std::size_t masked = 0;
  double unfrozen_share = 0;  ///< of the metal, if a metal_fraction tells it from the mould
  std::vector<std::string> notes;
};

/// Throws InputError, listing the arrays, if several fit or none does, or if all is masked.
[[nodiscard]] FreezingField freezing_field(const io::MeshField& field, const ArrayChoice& choice);

}  // namespace remelt::model
