#include "pieces.hpp"

#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "convert.hpp"
#include "remelt/core/control.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/vtk_reader.hpp"
#include "remelt/learn/density_weight.hpp"

namespace remelt::python {
namespace {

using learn::DensityWeight;

DensityWeight fit_weight(const Numbers<2>& points, const std::vector<double>& floors,
                         int neighbours, double sharpness, double few_rows, double many_rows,
                         bool as_printed) {
  const nb::gil_scoped_release released;
  const Eigen::Map<const learn::Matrix> matrix(points.data(),
                                               static_cast<Eigen::Index>(points.shape(0)),
                                               static_cast<Eigen::Index>(points.shape(1)));
  return DensityWeight::fit(matrix, floors,
                            {.neighbours = neighbours,
                             .sharpness = sharpness,
                             .few_rows = few_rows,
                             .many_rows = many_rows,
                             .as_printed = as_printed});
}

nb::object weights_at(const DensityWeight& fitted, const Numbers<2>& points) {
  const std::size_t width = points.shape(1);
  if (width != fitted.feature_count()) {
    throw InputError(fmt::format("the points have {} columns, and the weight was fitted to {}",
                                 width, fitted.feature_count()));
  }
  std::vector<double> weights(points.shape(0));
  {
    const nb::gil_scoped_release released;
    parallel_for(weights.size(), [&](std::size_t row) {
      const std::span point(points.data() + (row * width), width);
      weights[row] = learn::as_vector(point).allFinite() ? fitted.weight(point) : std::nan("");
    });
  }
  return to_array(std::move(weights));
}

nb::object take_values(io::MeshValues& values) {
  return std::visit([](auto& numbers) { return to_array(std::move(numbers)); }, values);
}

nb::dict take_arrays(std::vector<io::MeshArray>& arrays) {
  nb::dict by_name;
  for (io::MeshArray& array : arrays) {
    const nb::object flat = take_values(array.values);
    by_name[array.name.c_str()] =
        array.components == 1 ? flat : flat.attr("reshape")(-1, array.components);
  }
  return by_name;
}

std::vector<double> positions_in(const io::MeshField& field, bool cells) {
  std::vector<double> positions;
  for (std::size_t i = 0; i < field.count(cells); ++i) {
    const io::Position position = field.position(i, cells);
    positions.insert(positions.end(), position.begin(), position.end());
  }
  return positions;
}

/// The points and the cells' centres, both flat, and the arrays on each.
nb::tuple read_field(const nb::str& name) {
  const std::string path = to_text(name);
  io::MeshField field;
  std::vector<double> points;
  std::vector<double> centres;
  {
    const nb::gil_scoped_release released;
    field = io::read_vtk(io::read_file(path), path);
    points = positions_in(field, false);
    centres = positions_in(field, true);
  }
  return nb::make_tuple(to_array(std::move(points)), to_array(std::move(centres)),
                        take_arrays(field.mesh.point_arrays), take_arrays(field.mesh.cell_arrays));
}

}  // namespace

void bind_pieces(nb::module_& module) {
  nb::class_<DensityWeight>(module, "DensityWeight")
      .def_static("fit", fit_weight)
      .def("weights", weights_at);
  module.def("read_field", read_field);
}

}  // namespace remelt::python
