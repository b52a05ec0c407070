#pragma once

#include <string>
#include <string_view>

#include "remelt/core/result.hpp"

namespace remelt::io {

/// The sheet of the main table. A workbook that begins with it is read from it.
inline constexpr std::string_view main_sheet_name = "remelt results";

/// A workbook with the main table, then each section, then the facts and notes. Throws InputError
/// for a table or a text that is too large for Excel.
[[nodiscard]] std::string to_workbook(const Result& result);

}  // namespace remelt::io
