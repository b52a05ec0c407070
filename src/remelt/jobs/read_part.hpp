#pragma once

#include <string>
#include <string_view>

#include "remelt/core/result.hpp"

namespace remelt::jobs {

/// An STL part's size, volume and thinnest wall in each unit that it may be drawn in. A mesh that
/// is not closed has only a size, and its rows count as failed.
[[nodiscard]] Result read_part(std::string_view bytes, const std::string& source);

}  // namespace remelt::jobs
