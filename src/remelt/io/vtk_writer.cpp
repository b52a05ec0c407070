#include "remelt/io/vtk_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <stdexcept>

#include "remelt/io/vtk_array.hpp"

namespace remelt::io {
namespace {

std::string opening(std::string_view type) {
  return fmt::format(
      "<?xml version=\"1.0\"?>\n"
      "<VTKFile type=\"{}\" version=\"1.0\" byte_order=\"{}Endian\" header_type=\"UInt64\">\n",
      type, std::endian::native == std::endian::little ? "Little" : "Big");
}

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("&<>\"\t\n\r").find(c) == std::string_view::npos) {
      out += c;
    } else {
      out += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return out;
}

std::string_view bytes_of(const MeshValues& values) {
  return std::visit(
      [](const auto& numbers) {
        return std::string_view(reinterpret_cast<const char*>(numbers.data()),
                                std::span(numbers).size_bytes());
      },
      values);
}

void write_base64(std::string_view bytes, const ByteSink& sink) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::size_t piece_bytes = 3 << 16;
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += piece_bytes) {
    std::string piece(bytes.substr(start, piece_bytes));
    const std::size_t padding = (3 - (piece.size() % 3)) % 3;
    piece.append(padding, '\0');
    text.resize(piece.size() / 3 * 4);
    char* out = text.data();
    const auto* in = reinterpret_cast<const unsigned char*>(piece.data());
    for (const auto* const end = in + piece.size(); in != end; in += 3) {
      const unsigned group = in[0] << 16 | in[1] << 8 | in[2];
      for (const int shift : {18, 12, 6, 0}) *out++ = digits[(group >> shift) & 63];
    }
    sink(text.replace(text.size() - padding, padding, padding, '='));
  }
}

void write_array(std::string_view name, const MeshValues& values, std::size_t components,
                 const ByteSink& sink) {
  sink(fmt::format(R"(<DataArray type="{}" Name="{}"{} NumberOfTuples="{}" format="binary">)",
                   vtk_type_names[values.index()], escaped(name),
                   components == 1 ? "" : fmt::format(R"( NumberOfComponents="{}")", components),
                   size_of(values) / components));
  // The size and the first byte make nine, so that no padding falls between size and data.
  const std::string_view bytes = bytes_of(values);
  const std::string_view first = bytes.substr(0, 1);
  const auto size = std::bit_cast<std::array<char, 8>>(std::uint64_t{bytes.size()});
  write_base64(std::string(size.begin(), size.end()).append(first), sink);
  write_base64(bytes.substr(first.size()), sink);
  sink("</DataArray>\n");
}

void write_group(std::string_view tag, const std::vector<MeshArray>& arrays, const ByteSink& sink) {
  if (arrays.empty()) return;
  sink(fmt::format("<{}>\n", tag));
  for (const MeshArray& array : arrays)
    write_array(array.name, array.values, array.components, sink);
  sink(fmt::format("</{}>\n", tag));
}

void require_length(const std::vector<MeshArray>& arrays, std::size_t count) {
  for (const MeshArray& array : arrays) {
    if (size_of(array.values) == count * array.components) continue;
    throw std::invalid_argument(fmt::format("the array {} does not suit its mesh", array.name));
  }
}

}  // namespace

void write_vtu(const FieldMesh& mesh, const ByteSink& sink) {
  require_length(mesh.point_arrays, mesh.point_count());
  require_length(mesh.cell_arrays, mesh.cell_count());
  sink(opening("UnstructuredGrid") + "<UnstructuredGrid>\n");
  write_group("FieldData", mesh.field_arrays, sink);
  sink(fmt::format("<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n<Points>\n",
                   mesh.point_count(), mesh.cell_count()));
  write_array("Points", mesh.points, 3, sink);
  sink("</Points>\n<Cells>\n");
  write_array("connectivity", mesh.connectivity, 1, sink);
  write_array("offsets", mesh.offsets, 1, sink);
  write_array("types", mesh.types, 1, sink);
  sink("</Cells>\n");
  write_group("PointData", mesh.point_arrays, sink);
  write_group("CellData", mesh.cell_arrays, sink);
  sink("</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
}

std::string pvd_text(std::span<const TimedFile> files) {
  std::string xml = opening("Collection") + "<Collection>\n";
  for (const TimedFile& file : files) {
    xml +=
        fmt::format("<DataSet timestep=\"{:.9g}\" file=\"{}\"/>\n", file.time, escaped(file.name));
  }
  return xml + "</Collection>\n</VTKFile>\n";
}

}  // namespace remelt::io
