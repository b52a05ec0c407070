#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "remelt/cast/skin.hpp"
#include "remelt/core/result.hpp"

namespace remelt::jobs {

inline constexpr std::size_t most_faces = 60'000;
inline constexpr std::size_t most_slice_pixels = 8000;  ///< that hold metal
inline constexpr std::size_t most_shades = 3;

/// A column that colours the pictures.
struct Shade {
  std::string name;
  std::size_t quantity = 0;  ///< which of the blocks' values it follows from
  std::function<double(double)> of = [](double value) { return value; };
};

/// The table "axes": a name for each, with its unit if that is known.
[[nodiscard]] Section axes_picture(const std::array<std::string, 3>& names);

/// The surface as "corners" and "faces", and "slices" with their "pixels". Along each axis the
/// first slice goes through the greatest of the first quantity.
[[nodiscard]] std::vector<Section> block_pictures(const cast::Blocks& blocks,
                                                  std::span<const Shade> shades);

/// Places as x, y and z, to a 10,000th of their extent or finer, and the shades of their values.
[[nodiscard]] Table shaded_places(std::span<const cast::Vector> places,
                                  std::span<const std::vector<double>> values,
                                  std::span<const Shade> shades);

}  // namespace remelt::jobs
