#include "remelt/model/tensile_test.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>
#include <ranges>

#include "remelt/core/error.hpp"

namespace remelt::model {
namespace {

constexpr Limits yield_limits{10, 700, "MPa", "give MPa, or name the unit in the header"};
constexpr Limits tensile_limits{65, 700, "MPa", "give MPa, or name the unit in the header"};

const Column* find_in_any_case(const io::Records& records, std::string_view name) {
  for (const Column& column : records.table.columns()) {
    if (boost::iequals(column.name, name)) return &column;
  }
  return nullptr;
}

const Column* find_group_column(const io::Records& records, const std::string& name) {
  if (name.empty()) return records.table.find("heat");
  if (const Column* const column = find_in_any_case(records, name)) return column;
  throw InputError(
      fmt::format("{}, line {}: there is no column '{}' to group by: choose from {}",
                  records.source, records.header_line, name,
                  fmt::join(records.table.columns() | std::views::transform(&Column::name), ", ")));
}

/// Empty if the cell is, or there is no such column.
std::string label_of(const Column* column, std::size_t row) {
  if (column == nullptr) return {};
  if (const auto* const numbers = std::get_if<NumberCells>(&column->cells)) {
    if (numbers->unreadable.contains(row)) return numbers->unreadable.at(row);
    return has_value(numbers->values[row]) ? fmt::to_string(numbers->values[row]) : "";
  }
  return std::string(std::get<TextCells>(column->cells)[row]);
}

std::string group_of(const Column* column, std::size_t row, const Composition& alloy) {
  if (std::string label = label_of(column, row); !label.empty()) return label;
  return fmt::format("Mg {} Si {} Fe {} Mn {} Cu {} Cr {}", alloy.mg, alloy.si, alloy.fe, alloy.mn,
                     alloy.cu, alloy.cr);
}

}  // namespace

TensileTests read_tests(const HeatTable& table, const std::string& group_column) {
  const io::Records& records = table.records();
  if (records.table.find("Rm_MPa") == nullptr) records.require({"Rp02_MPa"});
  const Column* const groups = find_group_column(records, group_column);
  const Column* const alloys = find_in_any_case(records, "alloy");
  const NumberColumn yields(records, "Rp02_MPa", yield_limits);
  const NumberColumn tensiles(records, "Rm_MPa", tensile_limits);
  TensileTests found;
  for (std::size_t row = 0; row < table.size(); ++row) {
    HeatRow heat = table.read(row);
    RowReader reader(records, row);
    const double yield = reader.optional(yields);
    const double tensile = reader.optional(tensiles);
    if (yield > tensile) {
      reader.add_fault("Rp02_MPa", fmt::format("{:g} is above Rm_MPa, {:g}: are the two swapped?",
                                               yield, tensile));
    }
    if (!heat.fault.empty() || !reader.fault().empty()) {
      found.faults.push_back(heat.fault.empty() ? reader.fault() : heat.fault);
    } else if (!has_value(yield) && !has_value(tensile)) {
      ++found.unmeasured;
    } else {
      const std::string_view name = table.name(row);
      found.tests.push_back(
          {name.empty() ? fmt::format("line {}", records.lines[row]) : std::string(name),
           group_of(groups, row, heat.described.heat.composition),
           std::move(heat.described),
           {yield, tensile},
           label_of(alloys, row)});
    }
  }
  return found;
}

}  // namespace remelt::model
