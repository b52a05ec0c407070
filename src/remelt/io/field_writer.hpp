#pragma once

#include <filesystem>
#include <optional>

#include "remelt/io/field.hpp"
#include "remelt/io/vtk_writer.hpp"

namespace remelt::io {

enum class FieldFormat : unsigned char { vtu, vti, csv };

[[nodiscard]] std::optional<FieldFormat> field_format_of(const std::filesystem::path& path);

/// Gives a lattice or bare points the cells that .vtu needs, and notes what the format leaves out.
/// CSV has a row for each cell or else each point. Throws InputError for .vti without a lattice.
void prepare_for(MeshField& field, FieldFormat format, bool cells);

/// Of a prepared field.
void write_field(const MeshField& field, FieldFormat format, bool cells, const ByteSink& sink);

}  // namespace remelt::io
