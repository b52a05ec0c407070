#pragma once

#include <string_view>

namespace remelt::io {

/// A kind of file that remelt does not read.
struct OtherFormat {
  std::string_view sign;  ///< what gives it away
  std::string_view name;
  std::string_view remedy;
};

inline constexpr std::string_view save_as_workbook =
    "open it in a spreadsheet and save it as .xlsx or CSV";
inline constexpr std::string_view copy_to_workbook =
    "copy its table into a spreadsheet and save that as .xlsx or CSV";

/// Throws InputError with the format's name and remedy.
[[noreturn]] void refuse(const OtherFormat& format, std::string_view source);

/// Refuses a file that begins as a known format other than delimited text does.
void refuse_other_formats(std::string_view bytes, std::string_view source);

}  // namespace remelt::io
