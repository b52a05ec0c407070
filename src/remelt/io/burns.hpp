#pragma once

#include <cstddef>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// How far two burns of one sample may differ in a content [wt%]. A rule of thumb: some four times
/// the scatter of spark spectrometry, with a floor for traces.
[[nodiscard]] constexpr double burn_tolerance(double content) { return 0.01 + (0.08 * content); }

/// Makes one row of the burns of each sample: rows that follow each other under one name, agree in
/// their contents as burns do, and differ in nothing else but their count and time.
/// closed holds the lines that a summary follows, in order.
void average_burns(const FileColumns& columns, const std::vector<std::size_t>& closed,
                   Records& records);

}  // namespace remelt::io
