#include "remelt/jobs/read_part.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "remelt/cast/mesh_check.hpp"
#include "remelt/cast/survey.hpp"
#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/stl.hpp"

namespace remelt::jobs {
namespace {

/// Each with its length [mm].
constexpr std::array<std::pair<std::string_view, double>, 4> units{
    {{"mm", 1}, {"cm", 10}, {"m", 1000}, {"in", 25.4}}};

/// Whether a casting is commonly this long [mm].
bool is_usual(double length) { return length >= 15 && length <= 2500; }

cast::Vector size_of(const cast::Mesh& mesh) {
  cast::Vector size{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::ranges::minmax(
        mesh.triangles | std::views::join |
        std::views::transform([&](const cast::Vector& corner) { return corner[axis]; }));
    size[axis] = high - low;
  }
  return size;
}

std::string unit_note(double length) {
  if (is_usual(length)) {
    return "An STL file does not say its unit: give the one whose row has the part's size.";
  }
  std::vector<std::string> others;
  for (const auto& [name, millimetres] : units) {
    if (is_usual(length * millimetres)) {
      others.push_back(fmt::format(" Drawn in {} it is {:.4g} mm long.",
                                   name == "in" ? "inches" : name, length * millimetres));
    }
  }
  return fmt::format(
      "An STL file does not say its unit. Taken as millimetres the part is {:.4g} mm long: is that "
      "right?{}",
      length, fmt::join(others, ""));
}

}  // namespace

Result read_part(std::string_view bytes, const std::string& source) {
  std::vector<cast::Solid> solids(1);
  cast::Mesh& mesh = solids[0].shape.emplace<cast::Mesh>(io::parse_stl(bytes, source));
  for (auto& triangle : mesh.triangles) {
    for (cast::Vector& corner : triangle) {
      for (double& coordinate : corner) coordinate *= 1e-3;  // as if drawn in mm
    }
  }
  Result result{.title = fmt::format("A part of {} triangles, in each unit that it may be drawn in",
                                     mesh.triangles.size())};
  result.facts.emplace_back("kind", "part");
  result.facts.emplace_back("triangles", static_cast<double>(mesh.triangles.size()));
  cast::Survey part{.volume = no_value, .area = no_value};
  try {
    cast::require_closed(mesh, source);
    part = cast::survey(solids);
  } catch (const InputError& error) {
    result.notes.emplace_back(error.what());
    result.failed_rows = units.size();
  }
  const cast::Vector size = size_of(mesh);
  const double wall = part.walls.empty() ? no_value : part.walls.front().thickness;
  constexpr Digits digits = Digits::significant(6);
  TableBuilder rows;
  for (const auto& [name, millimetres] : units) {
    const double scale = 1e3 * millimetres;
    rows.text("unit", name)
        .number("x_mm", scale * size[0], digits)
        .number("y_mm", scale * size[1], digits)
        .number("z_mm", scale * size[2], digits)
        .number("volume_mm3", cube(scale) * part.volume, digits)
        .number("area_mm2", square(scale) * part.area, Digits::significant(4))
        .number("thinnest_wall_mm", scale * wall, Digits::significant(4));
  }
  result.rows = rows.finish();
  result.notes.push_back(unit_note(1e3 * std::ranges::max(size)));
  return result;
}

}  // namespace remelt::jobs
