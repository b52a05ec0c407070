#pragma once

#include <cstddef>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Keeps these rows, which are in order, with their lines, faults and qualifiers.
void keep_rows(Records& records, const std::vector<std::size_t>& rows);

/// Leaves out the rows of a certificate that state limits, unless no other row is there. A heat
/// that is named beside its limits passes to the unnamed row below them.
void drop_limits(const FileColumns& columns, Records& records);

/// Leaves out the standards that a spectrometer is checked with.
void drop_control_samples(const FileColumns& columns, Records& records);

/// Where a heat is written once above its specimens, gives each of them its name, and its analysis
/// and cycle if they have none.
void fill_in_specimens(const FileColumns& columns, Records& records);

}  // namespace remelt::io
