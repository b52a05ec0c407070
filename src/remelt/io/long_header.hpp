#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// The header of a table that has one value in each row.
struct LongHeader {
  std::size_t row = 0;
  std::size_t name = std::string::npos;
  std::size_t value = std::string::npos;
  std::size_t unit = std::string::npos;
  /// The columns that tell samples apart. A certificate has none, and names its heat in a title.
  std::vector<std::size_t> keys;
};

[[nodiscard]] std::optional<LongHeader> find_long_header(const Grid& grid,
                                                         const ReadOptions& options);

/// Whether a cell names something measured. B alone may be the name of a heat.
[[nodiscard]] bool is_quantity(std::string_view cell);

/// "Value (%)" as "Value" and "(%)".
[[nodiscard]] std::pair<std::string_view, std::string_view> split_unit(std::string_view header);

}  // namespace remelt::io
