#include "remelt/model/field_rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/core/control.hpp"
#include "remelt/core/error.hpp"
#include "remelt/model/section_time.hpp"

namespace remelt::model {
namespace {

struct Ranges {
  std::vector<double> ascending;  // of the sound melts [K]
  double widest = 0;              // with any Mg that a melt does not state
};

Ranges ranges_of(const io::Records& melts, cast::SdasLaw law) {
  const MeltColumns columns(melts);
  std::vector<double> ranges(melts.table.rows(), no_value);
  std::vector<double> widest(ranges.size());
  parallel_for(ranges.size(), [&](std::size_t row) {
    RowReader reader(melts, row);
    const Melt melt = columns.read(reader);
    if (!reader.fault().empty()) return;
    const MeltSdas laws(melt, law);
    ranges[row] = laws.freezing_range();
    widest[row] = laws.widest_range();
  });
  std::erase_if(ranges, [](double range) { return !has_value(range); });
  if (ranges.empty()) return {};
  std::ranges::sort(ranges);
  return {std::move(ranges), std::ranges::max(widest)};
}

}  // namespace

// Each melt's own range would not do: a trace of Cu widens it by a quarter, which would pass for
// slower freezing.
void convert_rates(FreezingField& freezing, const std::string& source, double known_range,
                   const io::Records& melts, cast::SdasLaw law) {
  const auto [ranges, widest] =
      has_value(known_range) ? Ranges{{known_range}, known_range} : ranges_of(melts, law);
  if (ranges.empty()) return;  // Reading the melts again reports their faults.
  const double range = (ranges[(ranges.size() - 1) / 2] + ranges[ranges.size() / 2]) / 2;
  if (const std::string refusal = rate_refusal(range); !refusal.empty()) {
    throw InputError(fmt::format("{}: {}", source, refusal));
  }
  const auto shift = static_cast<float>(std::log(range));
  for (float& slowness : freezing.slowness) slowness += shift;
  freezing.from_rate = false;
  freezing.doubt.add(ranges.front() / range);
  freezing.doubt.add(widest / range);
  std::string& note =
      freezing.notes.emplace_back(fmt::format("For every melt that range is {:.1f} K", range));
  if (has_value(known_range) || law == cast::SdasLaw::paper) {
    note += has_value(known_range) ? ", as stated." : ", the paper's.";
    return;
  }
  if (ranges.size() > 1) note += ", the median of theirs";
  if (widest > ranges.front()) {
    note += fmt::format("; the intervals allow for {:.1f} to {:.1f} K", ranges.front(), widest);
  }
  note += ". Give the simulated alloy's with --set range_K=VALUE.";
}

}  // namespace remelt::model
