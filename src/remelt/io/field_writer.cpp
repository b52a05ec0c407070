#include "remelt/io/field_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <pugixml.hpp>
#include <sstream>

#include "remelt/core/control.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/render.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vtk_array.hpp"

namespace remelt::io {
namespace {

/// Vertices, lines, quadrilaterals or hexahedra, as the lattice has dimensions.
void add_lattice_cells(MeshField& field, const Extent& extent) {
  std::vector<double> points;
  points.reserve(3 * extent.count(false));
  for (std::size_t i = 0; i < extent.count(false); ++i) {
    for (const double coordinate : field.position(i, false)) points.push_back(coordinate);
  }
  const std::array<std::size_t, 3> strides{1, extent.along(0, false),
                                           extent.along(0, false) * extent.along(1, false)};
  std::vector<std::size_t> steps{0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (extent.is_flat(axis)) continue;
    for (const std::size_t step : std::vector(steps)) steps.push_back(step + strides[axis]);
    if (steps.size() == 4) std::swap(steps[2], steps[3]);
  }
  std::vector<std::int64_t> connectivity;
  std::vector<std::int64_t> offsets;
  connectivity.reserve(steps.size() * extent.count(true));
  for (std::size_t i = 0; i < extent.count(true); ++i) {
    const auto [x, y, z] = extent.place(i, true);
    for (const std::size_t step : steps) {
      connectivity.push_back(
          static_cast<std::int64_t>(x + (y * strides[1]) + (z * strides[2]) + step));
    }
    offsets.push_back(std::ssize(connectivity));
  }
  constexpr std::array<std::uint8_t, 4> shapes{1, 3, 9, vtk_hexahedron};
  field.mesh.types = std::vector(offsets.size(), shapes[std::countr_zero(steps.size())]);
  field.mesh.points = std::move(points);
  field.mesh.connectivity = std::move(connectivity);
  field.mesh.offsets = std::move(offsets);
}

void add_vertices(FieldMesh& mesh) {
  std::vector<std::int32_t> numbers(mesh.point_count());
  std::iota(numbers.begin(), numbers.end(), 0);
  mesh.connectivity = numbers;
  std::iota(numbers.begin(), numbers.end(), 1);
  mesh.offsets = std::move(numbers);
  mesh.types = std::vector<std::uint8_t>(mesh.point_count(), 1);
  mesh.cell_arrays.clear();
}

void write_vti(const FieldMesh& mesh, const Lattice& lattice, const ByteSink& sink) {
  const auto set = [](pugi::xml_node node, const char* name, const auto& numbers) {
    node.append_attribute(name) = fmt::format("{}", fmt::join(numbers, " ")).c_str();
  };
  pugi::xml_document document;
  const pugi::xml_node image = document.append_child("ImageData");
  set(image, "WholeExtent", lattice.extent.bounds);
  set(image, "Origin", lattice.origin);
  set(image, "Spacing", lattice.spacing);
  set(image, "Direction", lattice.direction);
  std::vector<std::string_view> blocks;
  std::size_t offset = 0;
  const auto describe = [&](pugi::xml_node parent, const char* tag, const auto& arrays) {
    pugi::xml_node group = parent.append_child(tag);
    for (const MeshArray& array : arrays) {
      pugi::xml_node node = group.append_child("DataArray");
      node.append_attribute("type") = std::string(vtk_type_names[array.values.index()]).c_str();
      node.append_attribute("Name") = array.name.c_str();
      node.append_attribute("NumberOfComponents") = array.components;
      node.append_attribute("NumberOfTuples") = size_of(array.values) / array.components;
      node.append_attribute("format") = "appended";
      node.append_attribute("offset") = offset;
      const auto bytes = std::visit(
          [](const auto& numbers) { return std::as_bytes(std::span(numbers)); }, array.values);
      blocks.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      offset += sizeof(std::uint64_t) + bytes.size();
    }
  };
  describe(image, "FieldData", mesh.field_arrays);
  const pugi::xml_node piece = document.first_child().append_child("Piece");
  set(piece, "Extent", lattice.extent.bounds);
  describe(piece, "PointData", mesh.point_arrays);
  describe(piece, "CellData", mesh.cell_arrays);
  std::ostringstream xml;
  image.print(xml, "");
  sink(fmt::format(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"ImageData\" version=\"1.0\" "
      "byte_order=\"{}Endian\" header_type=\"UInt64\">\n{}<AppendedData encoding=\"raw\">\n_",
      std::endian::native == std::endian::little ? "Little" : "Big", xml.str()));
  for (const std::string_view block : blocks) {
    const auto size = std::bit_cast<std::array<char, 8>>(std::uint64_t{block.size()});
    sink({size.data(), size.size()});
    sink(block);
  }
  sink("\n</AppendedData>\n</VTKFile>\n");
}

std::string csv_rows(const MeshField& field, bool cells, std::size_t begin, std::size_t end) {
  std::vector<std::size_t> rows(end - begin);
  std::iota(rows.begin(), rows.end(), begin);
  Table table;
  const auto add = [&](Column column) {
    while (table.find(column.name) != nullptr) column.name += '_';
    table.set(std::move(column));
  };
  const auto digits = [](const MeshValues& values) {
    return std::holds_alternative<std::vector<float>>(values) ? Digits::significant(7) : Digits();
  };
  std::array<std::vector<double>, 3> axes;
  for (const std::size_t row : rows) {
    const Position at = field.position(row, cells);
    for (std::size_t k = 0; k < 3; ++k) axes[k].push_back(at[k]);
  }
  for (std::size_t k = 0; k < 3; ++k) {
    add({field.axes[k],
         NumberCells{std::move(axes[k]),
                     field.lattice ? Digits::significant(12) : digits(field.mesh.points)}});
  }
  const Table labels = field.labels.take(rows);
  for (const Column& label : labels.columns()) add(label);
  for (const MeshArray& array : field.arrays(cells)) {
    for (std::size_t k = 0; k < array.components; ++k) {
      NumberCells numbers{.digits = digits(array.values)};
      for (const std::size_t row : rows) {
        numbers.values.push_back(number_at(array.values, (row * array.components) + k));
      }
      add({array.components == 1 ? array.name : fmt::format("{}:{}", array.name, k),
           std::move(numbers)});
    }
  }
  return to_csv(table);
}

void write_csv(const MeshField& field, bool cells, const ByteSink& sink) {
  constexpr std::size_t length = 4096;
  const std::string header = csv_rows(field, cells, 0, 0);
  sink(header);
  const std::size_t count = field.count(cells);
  std::vector<std::string> texts(64);
  for (std::size_t first = 0; first < count; first += texts.size() * length) {
    parallel_for(texts.size(), [&](std::size_t i) {
      const std::size_t begin = std::min(count, first + (i * length));
      texts[i] = csv_rows(field, cells, begin, std::min(count, begin + length));
    });
    for (const std::string_view text : texts) sink(text.substr(header.size()));
  }
}

}  // namespace

std::optional<FieldFormat> field_format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".vtu") return FieldFormat::vtu;
  if (extension == ".vti") return FieldFormat::vti;
  if (extension == ".csv") return FieldFormat::csv;
  return {};
}

void prepare_for(MeshField& field, FieldFormat format, bool cells) {
  if (format == FieldFormat::vti && !field.lattice) {
    throw InputError(field.source + " is no regular lattice, so -o needs .vtu or .csv, not .vti");
  }
  if (format == FieldFormat::csv && !field.arrays(!cells).empty()) {
    field.notes.push_back(fmt::format("CSV leaves out the arrays on {}: .vtu keeps them.",
                                      cells ? "points" : "cells"));
  }
  if (format != FieldFormat::vtu) return;
  if (!field.labels.columns().empty()) {
    field.notes.emplace_back(".vtu leaves out the columns of text: .csv keeps them.");
  }
  if (field.lattice) {
    add_lattice_cells(field, field.lattice->extent);
  } else if (field.mesh.cell_count() == 0) {
    add_vertices(field.mesh);
  }
}

void write_field(const MeshField& field, FieldFormat format, bool cells, const ByteSink& sink) {
  if (format == FieldFormat::csv) {
    write_csv(field, cells, sink);
  } else if (format == FieldFormat::vti && field.lattice) {
    write_vti(field.mesh, *field.lattice, sink);
  } else {
    write_vtu(field.mesh, sink);
  }
}

}  // namespace remelt::io
