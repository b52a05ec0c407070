#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "remelt/io/vtk_mesh.hpp"

/// The numbers of one VTK XML array, in any of its encodings.
namespace remelt::io {

/// In the order of MeshValues.
inline constexpr std::array<std::string_view, std::variant_size_v<MeshValues>> vtk_type_names{
    "Float32", "Float64", "Int8", "UInt8", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64"};

/// No numbers, of this type; nothing for a type that is not a number's.
[[nodiscard]] std::optional<MeshValues> values_of_type(std::string_view type);

inline constexpr std::size_t deflate_ratio = 1032;  ///< the most that zlib can achieve

struct VtkEncoding {
  bool base64 = true;
  bool zlib = false;
  bool wide_headers = false;  ///< sizes have 64 bits, not 32
  bool swapped = false;       ///< the byte order is not this machine's
};

/// Both fill values, keeping its type, and take the bytes that they allocate from the allowance.
/// They throw InputError with a clause on what is wrong.
void read_ascii_array(std::string_view text, MeshValues& values, std::size_t& allowance);
/// Data may go on past the array's end.
void read_binary_array(std::string_view data, VtkEncoding encoding, MeshValues& values,
                       std::size_t& allowance);

}  // namespace remelt::io
