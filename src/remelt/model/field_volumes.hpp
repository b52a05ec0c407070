#pragma once

#include <vector>

#include "remelt/io/field.hpp"

namespace remelt::model {

struct FieldWeights {
  std::vector<float> values;  ///< of each cell or point, in any unit
  bool by_volume = false;     ///< else each counts once
};

[[nodiscard]] bool is_metal_fraction(const io::MeshArray& array);

/// The metal that each cell or point stands for. A cell shares its volume equally among its points.
/// Arrays named metal_fraction scale it, and VTK's duplicate or hidden cells have none.
[[nodiscard]] FieldWeights metal_weights(const io::MeshField& field, bool cells);

}  // namespace remelt::model
