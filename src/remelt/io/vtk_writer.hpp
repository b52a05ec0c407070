#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "remelt/io/vtk_mesh.hpp"

namespace remelt::io {

/// Takes a file's bytes, piece by piece.
using ByteSink = std::function<void(std::string_view)>;

/// VTK XML, in small pieces, so that the file is never in memory. The data are inline base64: on
/// recent Python versions meshio fails on appended data.
/// Throws std::invalid_argument if an array's length does not suit the mesh.
void write_vtu(const FieldMesh& mesh, const ByteSink& sink);

struct TimedFile {
  double time = 0;
  std::string name;  ///< relative to the collection
};

/// A .pvd file, which ParaView plays as a time series.
[[nodiscard]] std::string pvd_text(std::span<const TimedFile> files);

}  // namespace remelt::io
