#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "remelt/core/composition.hpp"
#include "remelt/model/row_reader.hpp"

/// The columns that a table of tests has beyond those of heats.
namespace remelt::model {

inline constexpr Limits yield_limits{10, 700, "MPa", "give MPa, or name the unit in the header"};
inline constexpr Limits tensile_limits{65, 700, "MPa", "give MPa, or name the unit in the header"};

/// Adds a fault if Rp0.2 is above Rm.
void require_ordered(RowReader& reader, double yield, double tensile);

/// nullptr if there is none.
[[nodiscard]] const Column* find_in_any_case(const io::Records& records, std::string_view name);

/// A cell as text. Empty if the cell is, or there is no such column.
[[nodiscard]] std::string label_of(const Column* column, std::size_t row);

/// Which tests belong together: those that share a column's value or, with none, a composition.
class Groups {
 public:
  /// An empty name means the heat. Throws InputError if a named column is missing.
  Groups(const io::Records& records, const std::string& name);
  [[nodiscard]] std::string of(std::size_t row, const Composition& alloy) const;

 private:
  const Column* column_;
};

}  // namespace remelt::model
