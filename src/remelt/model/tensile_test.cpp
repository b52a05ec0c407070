#include "remelt/model/tensile_test.hpp"

#include "remelt/io/doubts.hpp"
#include "remelt/model/test_columns.hpp"
#include "remelt/model/test_groups.hpp"
#include "remelt/wrought/cycle_summary.hpp"

namespace remelt::model {

TensileTests read_tests(const HeatTable& table, const std::string& group_column) {
  const io::Records& records = table.records();
  if (records.table.find("Rm_MPa") == nullptr) records.require({"Rp02_MPa"});
  const Groups groups(records, group_column);
  const Column* const alloys = find_in_any_case(records, "alloy");
  const NumberColumn yields(records, "Rp02_MPa", yield_limits);
  const NumberColumn tensiles(records, "Rm_MPa", tensile_limits);
  const auto clashes = io::second_analyses(records);
  TensileTests found;
  for (std::size_t row = 0; row < table.size(); ++row) {
    HeatRow heat = table.read(row);
    RowReader reader(records, row);
    const double yield = reader.optional(yields);
    const double tensile = reader.optional(tensiles);
    require_ordered(reader, yield, tensile);
    if (reader.fault() != heat.fault) append_note(heat.fault, reader.fault());
    if (clashes.contains(row)) append_note(heat.fault, clashes.at(row));
    if (!heat.fault.empty()) {
      found.faults.push_back(std::move(heat.fault));
    } else if (!has_value(yield) && !has_value(tensile)) {
      ++found.unmeasured;
    } else {
      if (heat.described.name.empty()) heat.described.name = records.locate(row, "");
      found.tests.push_back({heat.described.name,
                             groups.of(row, heat.described.heat.composition),
                             std::move(heat.described),
                             {yield, tensile},
                             label_of(alloys, row)});
    }
  }
  if (!group_column.empty()) return found;
  std::vector<Specimen> specimens;
  specimens.reserve(found.tests.size());
  for (TensileTest& test : found.tests) {
    const wrought::Heat& heat = test.described.heat;
    specimens.push_back(
        {&test.group, heat.composition, wrought::summarise(heat.history).scheil_integral});
  }
  found.joined = join_alike_groups(specimens);
  return found;
}

}  // namespace remelt::model
