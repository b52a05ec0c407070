#pragma once

#include <string>

#include "remelt/core/result.hpp"

namespace remelt::io {

/// A result as one JSON object, with each row on a line of its own.
[[nodiscard]] std::string to_json(const Result& result);

}  // namespace remelt::io
