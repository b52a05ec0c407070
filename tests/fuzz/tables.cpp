// An input is a table of delimited text under any options, and any tables to join to it.

#include <cmath>
#include <optional>
#include <tuple>

#include "harness.hpp"
#include "remelt/io/doubts.hpp"
#include "remelt/io/join.hpp"
#include "remelt/io/mapping.hpp"
#include "remelt/model/melt_table.hpp"
#include "remelt/model/tensile_test.hpp"
#include "remelt/plan/yard.hpp"

namespace remelt::fuzz {
namespace {

void check_composition(const Composition& composition) {
  for (const Element& element : elements) {
    const double content = composition.*element.content;
    require(content >= 0 && content <= 100, "a content is a percentage");
  }
}

void check_heats(const io::Records& records, const std::optional<io::Records>& histories) {
  const model::HeatTable table(records, histories);
  for (std::size_t row = 0; row < table.size(); ++row) {
    const model::HeatRow heat = table.read(row);
    if (!heat.fault.empty()) continue;
    check_composition(heat.described.heat.composition);
    double before = 0;
    for (const auto& [time, temperature, strain] : heat.described.heat.history) {
      require(std::isfinite(time + temperature + strain) && time >= before && temperature > 0,
              "a history is finite, and its time never falls");
      before = time;
    }
  }
  std::ignore = model::read_tests(table, "");
}

void check_melts(const io::Records& records) {
  const model::MeltColumns columns(records);
  for (std::size_t row = 0; row < records.table.rows(); ++row) {
    model::RowReader reader(records, row);
    const model::Melt melt = columns.read(reader);
    if (reader.fault().empty()) check_composition(melt.composition);
  }
}

void check_yard(const plan::Yard& yard) {
  for (const plan::Lot& lot : yard.lots) {
    if (!lot.fault.empty()) continue;
    const bool impossible = lot.metal_yield <= 0 || lot.metal_yield > 1;
    require(!impossible, "a yield is a share");
    for (std::size_t i = 0; i < yard.symbols.size(); ++i) {
      const double mean = lot.analysis.mean.at(i);
      require(!has_value(mean) || std::isfinite(mean + lot.analysis.sd.at(i)),
              "a known content and its spread are finite");
    }
  }
}

void check_mapping(const io::Records& records, const io::ReadOptions& options) {
  attempt([&] { std::ignore = io::parse_mapping(io::to_mapping(records.headers, options), "m"); });
}

}  // namespace

void exercise(std::string_view bytes) {
  const io::ReadOptions options = take_options(bytes);
  const std::vector<std::string_view> files = files_of(bytes);
  io::Records records = io::parse_records(files.front(), "f.csv", options);
  std::vector<io::Records> others;
  std::optional<io::Records> histories;
  for (std::size_t i = 1; i < files.size(); ++i) {
    io::Records other = io::parse_records(files[i], "other.csv");
    if (other.table.find("time_h") != nullptr) {
      histories = std::move(other);
    } else {
      others.push_back(std::move(other));
    }
  }
  records = io::join(std::move(records), others, {.loose = bytes.size() % 2 == 0});
  check_records(records);
  std::ignore = io::doubts(records);
  if (!options.renamed.empty()) check_mapping(records, options);
  attempt([&] { check_heats(records, histories); });
  attempt([&] { check_melts(records); });
  attempt([&] { check_yard(plan::read_yard(records)); });
}

}  // namespace remelt::fuzz
