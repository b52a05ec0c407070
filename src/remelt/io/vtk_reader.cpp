#include "remelt/io/vtk_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <pugixml.hpp>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vtk_array.hpp"
#include "remelt/io/vtk_pieces.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_unpacked_bytes = 8'000'000'000;
constexpr std::string_view what_to_export =
    "open it in ParaView, apply Merge Blocks, and save it as .vtu, or as CSV points";

/// A sound file that holds something which is not read.
class Unsupported : public InputError {
 public:
  using InputError::InputError;
};

void require_coordinates(const MeshValues& values, std::string_view name) {
  const auto all_sound = [](const auto& numbers) {
    return std::ranges::all_of(numbers, is_coordinate);
  };
  if (std::visit(all_sound, values)) return;
  throw InputError(fmt::format("{} holds a number that is missing or absurdly large", name));
}

template <class Number, std::size_t count>
void read_attribute(pugi::xml_node node, const char* name, std::array<Number, count>& out) {
  const std::string_view text = node.attribute(name).value();
  if (text.empty()) return;
  MeshValues values = std::vector<Number>();
  std::size_t allowance = most_unpacked_bytes;
  read_ascii_array(text, values, allowance);
  if (size_of(values) != count) throw InputError(fmt::format("{} needs {} numbers", name, count));
  require_coordinates(values, name);
  std::ranges::copy(std::get<std::vector<Number>>(values), out.begin());
}

Extent extent_of(pugi::xml_node node, const char* name) {
  Extent extent{{0, -1}};
  read_attribute(node, name, extent.bounds);
  constexpr std::int64_t farthest = 1'000'000;
  for (std::size_t i = 0; i < 6; i += 2) {
    const std::int64_t first = extent.bounds[i];
    const std::int64_t last = extent.bounds[i + 1];
    if (first < -farthest || last > farthest || last < first) {
      throw InputError(fmt::format("{} is empty or beyond {} points", name, farthest));
    }
  }
  return extent;
}

void require_sound_cells(const MeshField& piece) {
  const FieldMesh& mesh = piece.mesh;
  const auto all_within = [](const MeshValues& values, std::size_t end, bool sorted) {
    return std::visit(
        [&]<class Number>(const std::vector<Number>& numbers) {
          const auto is_within = [&](Number n) {
            return static_cast<double>(n) >= 0 && static_cast<double>(n) < static_cast<double>(end);
          };
          return std::ranges::all_of(numbers, is_within) &&
                 (!sorted || std::ranges::is_sorted(numbers));
        },
        values);
  };
  const std::size_t corners = size_of(mesh.connectivity);
  if (!all_within(mesh.offsets, corners + 1, true) ||
      corners != (mesh.cell_count() == 0 ? 0 : piece.corners(mesh.cell_count() - 1)[1])) {
    throw InputError("the cells' offsets do not suit their connectivity");
  }
  if (!all_within(mesh.connectivity, mesh.point_count(), false) ||
      !all_within(mesh.types, 256, false)) {
    throw InputError("a cell names a point or a shape that does not exist");
  }
}

class Reader {
 public:
  explicit Reader(std::string& bytes) {
    // Appended data need not be XML, so the parser never sees them.
    const std::size_t tag = bytes.find("<AppendedData");
    const std::size_t size = bytes.size();
    std::string* xml = &bytes;
    if (tag != std::string::npos) {
      const std::size_t mark = bytes.find('_', bytes.find('>', tag));
      const std::size_t end = bytes.rfind("</AppendedData>");
      if (end == std::string::npos || mark > end ||
          bytes.find("</VTKFile>", end) == std::string::npos) {
        throw InputError("the appended data end early");
      }
      appended_ = std::string_view(bytes).substr(mark + 1, end - mark - 1);
      head_ = bytes.substr(0, mark) + "</AppendedData></VTKFile>";
      xml = &head_;
    }
    const auto parsed = document_.load_buffer_inplace(xml->data(), xml->size(),
                                                      pugi::parse_escapes | pugi::parse_cdata);
    if (!parsed) {
      throw InputError(fmt::format("the XML breaks off or is wrong at byte {}", parsed.offset));
    }
    file_ = document_.child("VTKFile");
    if (file_.empty()) throw Unsupported(fmt::format("not a VTK file: {}", what_to_export));
    const std::string_view compressor = file_.attribute("compressor").value();
    if (!compressor.empty() && compressor != "vtkZLibDataCompressor") {
      throw Unsupported(cite(compressor) + " is not read: save it with ZLib or no compression");
    }
    encoding_ = {.zlib = !compressor.empty(),
                 .wide_headers = says(file_, "header_type", "UInt64"),
                 .swapped = says(file_, "byte_order", "BigEndian") !=
                            (std::endian::native == std::endian::big)};
    allowance_ = std::min(most_unpacked_bytes, size * (encoding_.zlib ? deflate_ratio : 4));
  }

  MeshField read() {
    const std::string type = file_.attribute("type").value();
    const bool is_image = type == "ImageData";
    if (!is_image && type != "UnstructuredGrid") {
      throw Unsupported(fmt::format("VTK's {} is not read: {}", cite(type), what_to_export));
    }
    const pugi::xml_node data = file_.child(type.c_str());
    std::vector<MeshField> pieces;
    for (const pugi::xml_node piece : data.children("Piece")) {
      MeshField field =
          is_image ? MeshField{.lattice = Lattice{extent_of(piece, "Extent")}} : cells_of(piece);
      field.mesh.point_arrays = group(piece.child("PointData"), field.count(false));
      field.mesh.cell_arrays = group(piece.child("CellData"), field.count(true));
      if (field.count(false) > 0) pieces.push_back(std::move(field));
    }
    if (pieces.empty()) throw InputError("it holds no points");
    MeshField field;
    if (is_image) {
      Lattice lattice{extent_of(data, "WholeExtent")};
      read_attribute(data, "Origin", lattice.origin);
      read_attribute(data, "Spacing", lattice.spacing);
      read_attribute(data, "Direction", lattice.direction);
      field = join_lattices(pieces, lattice);
    } else {
      field = join_meshes(std::move(pieces));
    }
    field.mesh.field_arrays = group(data.child("FieldData"), std::nullopt);
    field.notes = std::move(notes_);
    return field;
  }

 private:
  static bool says(pugi::xml_node node, const char* attribute, std::string_view value) {
    return node.attribute(attribute).value() == value;
  }

  MeshValues values_of(pugi::xml_node node, std::string_view name,
                       std::optional<std::size_t> tuples, std::size_t components = 1) try {
    if (node.empty() && tuples.value_or(0) == 0) return {};
    std::optional<MeshValues> values = values_of_type(node.attribute("type").value());
    if (!values) throw InputError("it is missing or holds no numbers");
    VtkEncoding encoding = encoding_;
    if (says(node, "format", "appended")) {
      encoding.base64 = !says(file_.child("AppendedData"), "encoding", "raw");
      const std::size_t offset = node.attribute("offset").as_ullong();
      read_binary_array(appended_.substr(std::min(offset, appended_.size())), encoding, *values,
                        allowance_);
    } else if (says(node, "format", "binary")) {
      read_binary_array(node.child_value(), encoding, *values, allowance_);
    } else {
      read_ascii_array(node.child_value(), *values, allowance_);
    }
    const std::size_t size = size_of(*values);
    if (size % components != 0 || size / components != tuples.value_or(size / components)) {
      throw InputError(fmt::format("its {} numbers do not suit the mesh", size));
    }
    return std::move(*values);
  } catch (const InputError& error) {
    throw InputError(fmt::format("array {}: {}", cite(name), error.what()));
  }

  std::vector<MeshArray> group(pugi::xml_node parent, std::optional<std::size_t> tuples) {
    std::vector<MeshArray> arrays;
    std::size_t columns = 0;
    for (const pugi::xml_node node : parent.children()) {
      const std::string name = node.attribute("Name").value();
      if (!values_of_type(node.attribute("type").value())) {
        notes_.push_back(fmt::format("The array {} holds no numbers and is left out.", cite(name)));
        continue;
      }
      const std::size_t components = std::max(1U, node.attribute("NumberOfComponents").as_uint());
      arrays.push_back({name, values_of(node, name, tuples, components), components});
      columns += components;
      if (tuples && columns > max_columns) {
        throw Unsupported(fmt::format(
            "more than the limit of {} values for each point or cell: export fewer arrays",
            max_columns));
      }
    }
    return arrays;
  }

  MeshField cells_of(pugi::xml_node piece) {
    const std::size_t cells = piece.attribute("NumberOfCells").as_ullong();
    const auto of_cells = [&](const char* name, std::optional<std::size_t> count) {
      return values_of(piece.child("Cells").find_child_by_attribute("Name", name), name, count);
    };
    MeshField field{.mesh = {values_of(piece.child("Points").child("DataArray"), "Points",
                                       piece.attribute("NumberOfPoints").as_ullong(), 3),
                             of_cells("connectivity", std::nullopt), of_cells("offsets", cells),
                             of_cells("types", cells)}};
    require_coordinates(field.mesh.points, "Points");
    require_sound_cells(field);
    constexpr double polyhedron = 42;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (number_at(field.mesh.types, cell) != polyhedron) continue;
      throw Unsupported("polyhedra are not read: apply Tetrahedralize in ParaView, and save that");
    }
    return field;
  }

  std::string head_;
  std::string_view appended_;
  pugi::xml_document document_;
  pugi::xml_node file_;
  VtkEncoding encoding_;
  std::size_t allowance_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace

bool is_vtk_xml(std::string_view bytes, const std::string& source) {
  const std::string extension = lower_case(std::filesystem::path(source).extension().string());
  if (bytes.starts_with("# vtk DataFile")) {
    throw InputError(fmt::format("{}: legacy VTK is not read: {}", source, what_to_export));
  }
  if (extension == ".vtu" || extension == ".vti" ||
      bytes.substr(0, 1000).find("<VTKFile") != std::string_view::npos) {
    return true;
  }
  for (const std::string_view other : {".vtk", ".vtkhdf", ".case", ".cgns", ".h5", ".xdmf", ".xmf",
                                       ".exo", ".e", ".foam", ".plt", ".msh", ".med", ".unv"}) {
    if (extension != other) continue;
    throw InputError(fmt::format("{}: {} files are not read: {}", source, other, what_to_export));
  }
  return false;
}

MeshField read_vtk(std::string bytes, std::string source) {
  try {
    MeshField field = Reader(bytes).read();
    field.source = std::move(source);
    return field;
  } catch (const Unsupported& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "{}: {}. The file is truncated or damaged: copy or export it again", source, error.what()));
  }
}

}  // namespace remelt::io
