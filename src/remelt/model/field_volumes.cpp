#include "remelt/model/field_volumes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "remelt/core/units.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::model {
namespace {

using Face = std::array<std::uint8_t, 4>;  ///< a triangle repeats its last corner

struct Shape {
  std::size_t corners;
  std::span<const Face> faces;
};

constexpr std::array<Face, 4> tetrahedron{{{0, 1, 3, 3}, {1, 2, 3, 3}, {2, 0, 3, 3}, {0, 2, 1, 1}}};
constexpr std::array<Face, 5> pyramid{
    {{0, 3, 2, 1}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}}};
constexpr std::array<Face, 5> wedge{
    {{0, 1, 2, 2}, {3, 5, 4, 4}, {0, 3, 4, 1}, {1, 4, 5, 2}, {2, 5, 3, 0}}};
constexpr std::array<Face, 6> hexahedron{
    {{0, 4, 7, 3}, {1, 2, 6, 5}, {0, 1, 5, 4}, {3, 7, 6, 2}, {0, 3, 2, 1}, {4, 5, 6, 7}}};
constexpr std::array<Face, 6> voxel{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

/// By VTK's cell type. A curved cell counts by its corners; a surface or a line has no faces.
Shape shape_of(int type) {
  const auto is = [type](std::initializer_list<int> types) {
    return std::ranges::find(types, type) != types.end();
  };
  if (is({12, 25, 29, 33, 72, 79})) return {8, hexahedron};
  if (is({10, 24, 71, 78})) return {4, tetrahedron};
  if (is({11})) return {8, voxel};
  if (is({13, 26, 31, 32, 73, 80})) return {6, wedge};
  if (is({14, 27, 37, 74, 81})) return {5, pyramid};
  return {};
}

/// The divergence theorem: a third of the sum over faces of centre times area vector.
double volume_of(const io::MeshField& field, std::size_t cell) {
  const Shape shape = shape_of(static_cast<int>(io::number_at(field.mesh.types, cell)));
  const auto [begin, end] = field.corners(cell);
  if (end - begin < shape.corners) return 0;
  std::array<io::Position, 8> at{};
  for (std::size_t i = 0; i < shape.corners; ++i) {
    at[i] = field.position(field.point_of(begin + i), false);
  }
  double sum = 0;
  for (const auto [a, b, c, d] : shape.faces) {
    for (std::size_t x = 0; x < 3; ++x) {
      const std::size_t y = (x + 1) % 3;
      const std::size_t z = (x + 2) % 3;
      sum += (at[a][x] + at[b][x] + at[c][x] + at[d][x] - (4 * at[0][x])) *
             (((at[c][y] - at[a][y]) * (at[d][z] - at[b][z])) -
              ((at[c][z] - at[a][z]) * (at[d][y] - at[b][y])));
    }
  }
  return std::abs(sum) / 24;
}

void scale_by_metal(std::vector<float>& weights, const std::vector<io::MeshArray>& arrays,
                    bool cells) {
  for (const io::MeshArray& array : arrays) {
    const bool is_ghost = array.name == "vtkGhostType" && array.components == 1;
    if (!is_ghost && !is_metal_fraction(array)) continue;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const double value = io::number_at(array.values, i);
      // A duplicate point, 1, still carries its share of the cells of its own piece.
      const bool is_hidden = value > (cells ? 0 : 1);
      weights[i] *=
          static_cast<float>(is_ghost ? !is_hidden : (value > 0 ? std::min(value, 100.0) : 0));
    }
  }
}

std::vector<float> shared_among_points(const io::MeshField& field,
                                       const std::vector<float>& volumes) {
  std::vector<float> weights(field.count(false));
  if (!field.lattice) {
    for (std::size_t cell = 0; cell < volumes.size(); ++cell) {
      const auto [begin, end] = field.corners(cell);
      for (std::size_t corner = begin; corner < end; ++corner) {
        weights[field.point_of(corner)] += volumes[cell] / static_cast<float>(end - begin);
      }
    }
    return weights;
  }
  const io::Extent& extent = field.lattice->extent;
  const std::size_t length = extent.along(0, true);
  for (std::size_t first = 0; first < volumes.size(); first += length) {
    const auto [x, y, z] = extent.place(first, true);
    for (std::size_t corner = 0; corner < 8; ++corner) {
      const std::size_t row = y + (corner / 2 % 2) + (extent.along(1, false) * (z + (corner / 4)));
      float* const points = &weights[(row * (length + 1)) + (corner % 2)];
      for (std::size_t i = 0; i < length; ++i) points[i] += volumes[first + i] / 8;
    }
  }
  return weights;
}

/// Empty if no cell has one.
std::vector<float> cell_volumes(const io::MeshField& field) {
  if (field.lattice) {
    const io::Extent& extent = field.lattice->extent;
    if (extent.is_flat(0) || extent.is_flat(1) || extent.is_flat(2)) return {};
    std::vector<float> equal(field.count(true), 1);
    return equal;
  }
  std::vector<float> volumes(field.count(true));
  io::for_stretches(volumes.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) volumes[i] = static_cast<float>(volume_of(field, i));
  });
  if (std::ranges::none_of(volumes, [](float volume) { return volume > 0; })) volumes.clear();
  return volumes;
}

}  // namespace

bool is_metal_fraction(const io::MeshArray& array) {
  return array.components == 1 && io::key_of(array.name) == "metalfraction";
}

FieldWeights metal_weights(const io::MeshField& field, bool cells) {
  FieldWeights weights{cell_volumes(field)};
  weights.by_volume = !weights.values.empty();
  if (!weights.by_volume) {
    weights.values.assign(field.count(cells), 1);
  } else if (!cells) {
    scale_by_metal(weights.values, field.arrays(true), true);
    weights.values = shared_among_points(field, weights.values);
  }
  scale_by_metal(weights.values, field.arrays(cells), cells);
  return weights;
}

}  // namespace remelt::model
