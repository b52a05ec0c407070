#include "remelt/cast/mesh_check.hpp"

#include <fmt/format.h>

#include "remelt/cast/surface.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {

void require_closed(const Mesh& mesh, std::string_view name) {
  const geometry::Surface surface = geometry::weld(mesh);
  if (surface.faces.empty()) {
    throw InputError(fmt::format("{}: no triangle has an area; export the solid again", name));
  }
  if (surface.open_edges == 0) return;
  const Vector& place = surface.open_place;
  throw InputError(fmt::format(
      "{}: the mesh is not closed: it has {} open edges, one at ({:.6g}, {:.6g}, {:.6g}) mm; "
      "export it again as a solid, or fill its holes and remove doubled faces in a mesh editor",
      name, surface.open_edges, 1e3 * place[0], 1e3 * place[1], 1e3 * place[2]));
}

}  // namespace remelt::cast
