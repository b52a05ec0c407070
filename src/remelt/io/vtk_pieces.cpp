#include "remelt/io/vtk_pieces.hpp"

#include <algorithm>
#include <tuple>

#include "remelt/core/error.hpp"

namespace remelt::io {
namespace {

void require_same_arrays(const std::vector<MeshField>& pieces) {
  const auto form = [](const MeshArray& array) {
    return std::tuple(std::string_view(array.name), array.components, array.values.index());
  };
  for (const MeshField& piece : pieces) {
    for (const bool cells : {false, true}) {
      if (!std::ranges::equal(piece.arrays(cells), pieces.front().arrays(cells), {}, form, form)) {
        throw InputError("its pieces hold different arrays");
      }
    }
  }
}

void append(MeshValues& to, const MeshValues& from, std::size_t shift = 0) {
  std::visit(
      [&]<class Number>(std::vector<Number>& numbers) {
        const auto* same = std::get_if<std::vector<Number>>(&from);
        if (same != nullptr && shift == 0) {
          numbers.insert(numbers.end(), same->begin(), same->end());
          return;
        }
        for (std::size_t i = 0, size = size_of(from); i < size; ++i) {
          numbers.push_back(static_cast<Number>(number_at(from, i) + static_cast<double>(shift)));
        }
      },
      to);
}

template <class Number>
void convert(MeshValues& values) {
  MeshValues converted = std::vector<Number>();
  append(converted, values);
  values = std::move(converted);
}

/// Where each row of a piece, along x, starts in the whole.
std::vector<std::size_t> row_starts(const Extent& piece, const Extent& whole, bool cells) {
  std::array<std::size_t, 3> shift{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t first = piece.bounds[2 * axis] - whole.bounds[2 * axis];
    shift[axis] = static_cast<std::size_t>(first);
    if (first < 0 || shift[axis] + piece.along(axis, cells) > whole.along(axis, cells)) {
      throw InputError("a piece lies outside WholeExtent");
    }
  }
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < piece.count(cells); i += piece.along(0, cells)) {
    const auto [x, y, z] = piece.place(i, cells);
    const std::size_t row = shift[1] + y + (whole.along(1, cells) * (shift[2] + z));
    starts.push_back(shift[0] + (whole.along(0, cells) * row));
  }
  return starts;
}

std::vector<MeshArray> laid_out(const std::vector<MeshField>& pieces, const Extent& whole,
                                bool cells) {
  std::vector<MeshArray> arrays = pieces.front().arrays(cells);
  if (arrays.empty()) return arrays;
  constexpr const char* gaps = "its pieces do not fill WholeExtent";
  std::size_t given = 0;
  for (const MeshField& piece : pieces) given += piece.count(cells);
  if (given < whole.count(cells)) throw InputError(gaps);
  std::vector<char> filled(whole.count(cells));
  for (const MeshField& piece : pieces) {
    const Extent extent = piece.lattice.value_or(Lattice()).extent;
    const std::size_t length = extent.along(0, cells);
    const std::vector<std::size_t> starts = row_starts(extent, whole, cells);
    for (const std::size_t start : starts) std::fill_n(&filled[start], length, 1);
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      const std::size_t width = arrays[i].components;
      std::visit(
          [&]<class Numbers>(Numbers& to) {
            to.resize(filled.size() * width);
            const auto& from = std::get<Numbers>(piece.arrays(cells)[i].values);
            for (std::size_t row = 0; row < starts.size(); ++row) {
              std::copy_n(&from[row * length * width], length * width, &to[starts[row] * width]);
            }
          },
          arrays[i].values);
    }
  }
  if (std::ranges::find(filled, 0) != filled.end()) throw InputError(gaps);
  return arrays;
}

}  // namespace

MeshField join_meshes(std::vector<MeshField> pieces) {
  require_same_arrays(pieces);
  MeshField field = std::move(pieces.front());
  FieldMesh& mesh = field.mesh;
  if (pieces.size() == 1) return field;
  convert<std::int64_t>(mesh.connectivity);
  convert<std::int64_t>(mesh.offsets);
  convert<std::uint8_t>(mesh.types);
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const FieldMesh piece = std::move(pieces[i].mesh);
    append(mesh.offsets, piece.offsets, size_of(mesh.connectivity));
    append(mesh.connectivity, piece.connectivity, mesh.point_count());
    if (piece.points.index() != mesh.points.index() &&
        !std::holds_alternative<std::vector<double>>(mesh.points)) {
      convert<double>(mesh.points);
    }
    append(mesh.points, piece.points);
    append(mesh.types, piece.types);
    for (const auto group : {&FieldMesh::point_arrays, &FieldMesh::cell_arrays}) {
      for (std::size_t k = 0; k < (mesh.*group).size(); ++k) {
        append((mesh.*group)[k].values, (piece.*group)[k].values);
      }
    }
  }
  return field;
}

MeshField join_lattices(const std::vector<MeshField>& pieces, const Lattice& whole) {
  require_same_arrays(pieces);
  return {.mesh = {.point_arrays = laid_out(pieces, whole.extent, false),
                   .cell_arrays = laid_out(pieces, whole.extent, true)},
          .lattice = whole};
}

}  // namespace remelt::io
