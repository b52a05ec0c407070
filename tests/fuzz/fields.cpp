// An input is a VTK file, an STL part, or points as delimited text.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "harness.hpp"
#include "remelt/cast/mesh_check.hpp"
#include "remelt/io/csv_points.hpp"
#include "remelt/io/field_writer.hpp"
#include "remelt/io/stl.hpp"
#include "remelt/io/vtk_reader.hpp"
#include "remelt/model/freezing_field.hpp"

namespace remelt::fuzz {
namespace {

bool is_finite(const io::Position& point) {
  return std::ranges::all_of(point, [](double x) { return std::isfinite(x); });
}

void check_part(std::string_view bytes) {
  const cast::Mesh mesh{io::parse_stl(bytes, "f.stl")};
  for (const io::Triangle& triangle : mesh.triangles) {
    require(std::ranges::all_of(triangle, is_finite), "corners are finite");
  }
  cast::require_closed(mesh, "f.stl");
}

void check_written(io::MeshField field, io::FieldFormat format, bool cells) {
  io::prepare_for(field, format, cells);
  std::string bytes;
  io::write_field(field, format, cells, [&](std::string_view piece) { bytes += piece; });
  if (format == io::FieldFormat::csv) return;
  for (std::size_t i = 0; field.lattice && i < field.count(false); ++i) {
    // The far points of a lattice may lie beyond what a list of points may hold.
    if (!std::ranges::all_of(field.position(i, false), io::is_coordinate)) return;
  }
  try {
    require(io::read_vtk(bytes, "written").count(cells) == field.count(cells), "all is written");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

void check_field(const io::MeshField& field, const io::ReadOptions& options) {
  const model::FreezingField freezing =
      model::freezing_field(field, {.array = options.sheet, .renamed = options.renamed});
  for (std::size_t i = 0; i < freezing.slowness.size(); ++i) {
    if (std::isnan(freezing.slowness[i])) continue;
    require(std::isfinite(freezing.slowness[i]), "a freezing time is finite");
    require(std::isfinite(freezing.weights.values.at(i)), "a weight is finite");
    const bool is_empty_cell =
        freezing.cells && !field.lattice && field.corners(i)[0] == field.corners(i)[1];
    require(is_empty_cell || is_finite(field.position(i, freezing.cells)), "a position is finite");
  }
  require(std::isfinite(freezing.unfrozen_share), "the unfrozen share is finite");
  check_written(field, static_cast<io::FieldFormat>(field.count(false) % 3), freezing.cells);
}

}  // namespace

void exercise(std::string_view bytes) {
  const io::ReadOptions options = take_options(bytes);
  if (io::is_vtk_xml(bytes, "f")) {
    check_field(io::read_vtk(std::string(bytes), "f"), options);
  } else if (bytes.starts_with("solid")) {
    check_part(bytes);
  } else {
    const io::Grid grid = io::parse_grid(std::string(bytes), "f");
    if (const auto header = io::points_header(grid)) {
      check_field(io::read_points(grid, *header, "f"), options);
    }
  }
}

}  // namespace remelt::fuzz
