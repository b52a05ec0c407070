#include "remelt/model/cast_case_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "remelt/cast/mesh_check.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/stl.hpp"
#include "remelt/io/text.hpp"

namespace remelt::model {
namespace {

constexpr std::array<std::string_view, 4> kinds{"stl", "box", "cylinder", "sphere"};
constexpr Limits diameter_limits{0.01, 1e5, "mm", ""};

cast::Box read_box(const CaseTable& box) {
  box.allow({"from_mm", "to_mm"});
  const cast::Vector from = box.point("from_mm");
  const cast::Vector to = box.point("to_mm");
  cast::Box shape;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis]) box.refuse("to_mm", "the box is flat: give two opposite corners");
    shape.low[axis] = std::min(from[axis], to[axis]);
    shape.high[axis] = std::max(from[axis], to[axis]);
  }
  return shape;
}

double radius_of(const CaseTable& table) {
  return table.number("diameter_mm", diameter_limits) / 2e3;
}

cast::Cylinder read_cylinder(const CaseTable& cylinder) {
  cylinder.allow({"from_mm", "to_mm", "diameter_mm"});
  const cast::Cylinder shape{cylinder.point("from_mm"), cylinder.point("to_mm"),
                             radius_of(cylinder)};
  if (shape.from == shape.to) {
    cylinder.refuse("to_mm", "the cylinder has no length: give the two ends of its axis");
  }
  return shape;
}

cast::Sphere read_sphere(const CaseTable& sphere) {
  sphere.allow({"centre_mm", "diameter_mm"});
  return {sphere.point("centre_mm"), radius_of(sphere)};
}

double metres_per_unit(const CaseTable& table) {
  constexpr std::array<std::pair<std::string_view, double>, 6> units{
      {{"mm", 1e-3}, {"cm", 1e-2}, {"m", 1}, {"in", 0.0254}, {"inch", 0.0254}, {"inches", 0.0254}}};
  const std::string name = table.has("unit") ? io::lower_case(table.text("unit")) : "";
  for (const auto& [known, metres] : units) {
    if (name == known) return metres;
  }
  table.refuse(table.has("unit") ? "unit" : "stl",
               R"(an STL file does not say its unit: give unit = "mm", "cm", "m" or "in")");
}

cast::Mesh read_mesh(const CaseTable& table, const FileSource& files) {
  const std::string name = table.text("stl");
  const double scale = metres_per_unit(table);
  if (!files) table.refuse("stl", "no file can be read here: use a box, a cylinder or a sphere");
  try {
    cast::Mesh mesh{io::parse_stl(files(name), io::printable(name))};
    for (auto& triangle : mesh.triangles) {
      for (cast::Vector& corner : triangle) {
        for (double& coordinate : corner) coordinate *= scale;
      }
    }
    cast::require_closed(mesh, io::printable(name));
    return mesh;
  } catch (const InputError& error) {
    table.refuse("stl", error.what());
  }
}

}  // namespace

cast::Shape read_shape(const CaseTable& table, std::vector<std::string_view> others,
                       const FileSource& files) {
  others.insert(others.end(), kinds.begin(), kinds.end());
  others.emplace_back("unit");
  table.allow(others);
  if (std::ranges::count_if(kinds, [&](std::string_view kind) { return table.has(kind); }) != 1) {
    table.refuse({},
                 "give exactly one of stl, box, cylinder and sphere; repeat the heading for more");
  }
  if (table.has("stl")) return read_mesh(table, files);
  if (table.has("unit") && table.text("unit") != "mm") {
    table.refuse("unit", "unit belongs to an stl: other shapes are in mm");
  }
  if (table.has("box")) return read_box(table.table("box"));
  if (table.has("cylinder")) return read_cylinder(table.table("cylinder"));
  return read_sphere(table.table("sphere"));
}

}  // namespace remelt::model
