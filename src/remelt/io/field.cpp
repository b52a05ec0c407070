#include "remelt/io/field.hpp"

#include <algorithm>

#include "remelt/core/control.hpp"

namespace remelt::io {

Position MeshField::position(std::size_t i, bool cells) const {
  Position at{};
  if (lattice) {
    const Extent& extent = lattice->extent;
    const auto place = extent.place(i, cells);
    at = lattice->origin;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double steps = static_cast<double>(extent.bounds[2 * axis]) +
                           static_cast<double>(place[axis]) +
                           (cells && !extent.is_flat(axis) ? 0.5 : 0);
      for (std::size_t k = 0; k < 3; ++k) {
        at[k] += lattice->direction[(3 * k) + axis] * lattice->spacing[axis] * steps;
      }
    }
  } else if (cells) {
    const auto [begin, end] = corners(i);
    for (std::size_t corner = begin; corner < end; ++corner) {
      for (std::size_t k = 0; k < 3; ++k) {
        at[k] += number_at(mesh.points, (3 * point_of(corner)) + k);
      }
    }
    for (double& sum : at) sum /= static_cast<double>(end - begin);
  } else {
    for (std::size_t k = 0; k < 3; ++k) at[k] = number_at(mesh.points, (3 * i) + k);
  }
  return at;
}

void for_stretches(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t length = 1 << 16;
  parallel_for((count + length - 1) / length,
               [&](std::size_t i) { work(i * length, std::min(count, (i + 1) * length)); });
}

}  // namespace remelt::io
