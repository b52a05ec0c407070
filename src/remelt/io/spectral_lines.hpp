#pragma once

#include <string_view>

#include "remelt/io/vocabulary.hpp"

namespace remelt::io {

/// The element of a header that names a spectrometer's channel (Si1) or line (Si 288.158, Si2881),
/// as a fallback for its plain symbol. No column for any other header.
[[nodiscard]] Meaning meaning_of_line(std::string_view header, std::string_view unit_cell = {});

/// The column of numbers that a cell names, plainly or by a spectral line; or nullptr.
[[nodiscard]] const KnownColumn* quantity_named(std::string_view cell);

}  // namespace remelt::io
