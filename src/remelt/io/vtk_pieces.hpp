#pragma once

#include <vector>

#include "remelt/io/field.hpp"

/// Both take at least one piece, and throw InputError if the pieces do not belong together.
namespace remelt::io {

[[nodiscard]] MeshField join_meshes(std::vector<MeshField> pieces);

/// Each piece's lattice gives its extent within the whole.
[[nodiscard]] MeshField join_lattices(const std::vector<MeshField>& pieces, const Lattice& whole);

}  // namespace remelt::io
