#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace remelt::io {

using Triangle = std::array<std::array<double, 3>, 3>;  ///< three corners, in the file's unit

inline constexpr std::size_t most_triangles = 10'000'000;

/// The triangles of an ASCII or binary STL file; its normals are ignored. Throws InputError, naming
/// `source`, if it is empty, truncated, not finite or beyond most_triangles.
[[nodiscard]] std::vector<Triangle> parse_stl(std::string_view bytes, std::string_view source);

}  // namespace remelt::io
