#include "remelt/model/test_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>
#include <ranges>

#include "remelt/core/error.hpp"
#include "remelt/model/test_groups.hpp"

namespace remelt::model {

void require_ordered(RowReader& reader, double yield, double tensile) {
  if (yield > tensile) {
    reader.add_fault("Rp02_MPa", fmt::format("{:g} is above Rm_MPa, {:g}: are the two swapped?",
                                             yield, tensile));
  }
}

const Column* find_in_any_case(const io::Records& records, std::string_view name) {
  for (const Column& column : records.table.columns()) {
    if (boost::iequals(column.name, name)) return &column;
  }
  return nullptr;
}

std::string label_of(const Column* column, std::size_t row) {
  if (column == nullptr) return {};
  if (const auto* const numbers = std::get_if<NumberCells>(&column->cells)) {
    if (numbers->unreadable.contains(row)) return numbers->unreadable.at(row);
    return has_value(numbers->values[row]) ? fmt::to_string(numbers->values[row]) : "";
  }
  return std::string(std::get<TextCells>(column->cells)[row]);
}

Groups::Groups(const io::Records& records, const std::string& name)
    : column_(find_in_any_case(records, name.empty() ? "heat" : name)) {
  if (column_ != nullptr || name.empty()) return;
  throw InputError(
      fmt::format("{}, line {}: there is no column '{}' to group by: choose from {}",
                  records.source, records.header_line, name,
                  fmt::join(records.table.columns() | std::views::transform(&Column::name), ", ")));
}

std::string Groups::of(std::size_t row, const Composition& alloy) const {
  if (std::string label = label_of(column_, row); !label.empty()) return label;
  return unnamed_group(alloy);
}

}  // namespace remelt::model
