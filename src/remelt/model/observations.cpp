#include "remelt/model/observations.hpp"

#include <algorithm>
#include <map>

#include "remelt/core/embedded.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/model/test_columns.hpp"
#include "remelt/model/test_groups.hpp"
#include "remelt/wrought/cycle_summary.hpp"

namespace remelt::model {
namespace {

constexpr std::array<Limits, property_columns.size()> property_limits{
    yield_limits, tensile_limits, Limits{15, 200, "HV", "give Vickers hardness"},
    Limits{1e17, 1e26, "1/m3", "give particles per cubic metre"},
    Limits{0.3, 500, "nm", "give the radius of the sphere of equal volume, in nm"}};

/// A row that can be fitted.
struct Usable {
  std::size_t row = 0;
  Properties values{};
  std::string group;
  Composition alloy;
  double exposure = 0;
};

io::Records shipped(const std::string& name) {
  return io::parse_records(embedded_file("data/measurements/" + name), name);
}

std::size_t index_of(std::vector<wrought::Heat>& heats, const wrought::Heat& heat) {
  const std::size_t index = std::ranges::find(heats, heat) - heats.begin();
  if (index == heats.size()) heats.push_back(heat);
  return index;
}

/// Unaged metal has whatever strength its storage gave it.
bool is_informative(const DescribedHeat& described) {
  return !described.assumed.has(Input::storage) ||
         wrought::summarise(described.heat.history).peak_temperature > wrought::storage_range;
}

void add_typical_values(Observations& observations) {
  const io::Records records = shipped("typical_values.csv");
  const HeatTable table(records, shipped("typical_histories.csv"));
  const TextCells& baselines = *records.table.text("minus");
  const TextCells& doubts = *records.table.text("doubt_MPa");
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::size_t heat = index_of(observations.heats, table.read(row).described.heat);
    by_name[table.name(row)] = heat;
    for (const Property property : {Property::yield, Property::tensile}) {
      const double value =
          records.table.numbers(property_columns[static_cast<std::size_t>(property)])->values[row];
      if (!has_value(value)) continue;
      observations.rows.push_back(
          {heat, property, value, std::string(table.name(row)),
           io::parse_number(doubts[row]).value(),
           baselines[row].empty() ? std::nullopt : std::optional(by_name.at(baselines[row]))});
    }
  }
}

}  // namespace

Properties properties_of(const wrought::Parameters& parameters, const Composition& alloy,
                         const wrought::Microstructure& structure) {
  const wrought::Strength strength = wrought::strength(parameters, alloy, structure);
  const wrought::Particles& precipitates = structure.precipitates;
  return {strength.yield, strength.tensile, strength.hardness, precipitates.moments.number,
          value_or(precipitates.mean_radius() / nanometre, 0)};
}

Observations built_in_observations() {
  Observations observations;
  for (const char* const name : {"tensile_open.csv", "tem.csv"}) {
    add_observations(observations, HeatTable(shipped(name), std::nullopt), "");
  }
  add_typical_values(observations);
  return observations;
}

AddedObservations add_observations(Observations& observations, const HeatTable& table,
                                   const std::string& group_column) {
  const io::Records& records = table.records();
  const bool by_study = group_column.empty() && find_in_any_case(records, "study") != nullptr;
  const Groups groups(records, by_study ? "study" : group_column);
  AddedObservations added;
  std::vector<Usable> usable;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const HeatRow heat = table.read(row);
    RowReader reader(records, row);
    Properties values{};
    for (std::size_t p = 0; p < values.size(); ++p) {
      values[p] = reader.optional({records, property_columns[p], property_limits[p]});
    }
    require_ordered(reader, values[0], values[1]);
    if (!heat.fault.empty() || !reader.fault().empty()) {
      added.faults.push_back(heat.fault.empty() ? reader.fault() : heat.fault);
    } else if (std::ranges::any_of(values, has_value) && is_informative(heat.described)) {
      const wrought::Heat& given = heat.described.heat;
      usable.push_back({row, values, groups.of(row, given.composition), given.composition,
                        wrought::summarise(given.history).scheil_integral});
    }
  }
  const std::size_t kept = std::min(usable.size(), most_fitted_rows);
  if (group_column.empty() && !by_study) {
    std::vector<Specimen> specimens;
    specimens.reserve(usable.size());
    for (Usable& one : usable) specimens.push_back({&one.group, one.alloy, one.exposure});
    added.joined = join_alike_groups(specimens);
  }
  const std::vector<Observation> known = observations.rows;
  for (std::size_t i = 0; i < kept; ++i) {
    const Usable& one = usable[i * usable.size() / kept];
    const Properties& values = one.values;
    const DescribedHeat described = table.read(one.row).described;
    added.assumed.push_back(described.assumed);
    const std::size_t index = index_of(observations.heats, described.heat);
    for (std::size_t p = 0; p < values.size(); ++p) {
      const Observation observation{index, static_cast<Property>(p), values[p], one.group};
      const bool repeated = std::ranges::any_of(known, [&](const Observation& other) {
        return other.heat == index && other.property == observation.property &&
               other.value == observation.value;
      });
      if (has_value(values[p]) && !repeated) observations.rows.push_back(observation);
    }
  }
  return added;
}

}  // namespace remelt::model
