#pragma once

#include <string>
#include <string_view>

#include "remelt/io/field.hpp"

namespace remelt::io {

/// Whether a file is, by its name or its first bytes, for read_vtk. Throws InputError, saying what
/// to export, if it is a mesh of another format.
[[nodiscard]] bool is_vtk_xml(std::string_view bytes, const std::string& source);

/// A .vtu or .vti file, with its pieces joined. Throws InputError if it is cut or inconsistent.
[[nodiscard]] MeshField read_vtk(std::string bytes, std::string source);

}  // namespace remelt::io
