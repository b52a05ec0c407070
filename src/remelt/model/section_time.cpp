#include "remelt/model/section_time.hpp"

#include <fmt/format.h>

namespace remelt::model {

std::string rate_refusal(double freezing_range) {
  // By judgement: the eutectic's undercooling, of up to 12 K, would be most of a narrower range.
  constexpr double narrowest = 20;
  if (freezing_range >= narrowest) return {};
  return fmt::format(
      "the melt freezes over only {:.1f} K, so a cooling rate says little of its freezing time: "
      "give solidification_s",
      freezing_range);
}

SectionTime::SectionTime(const io::Records& records)
    : time_(records, "solidification_s", freezing_time_limits),
      rate_(records, "cooling_rate_K_s",
            {1e-4, 1e4, "K/s",
             "give the freezing range over the freezing time, as a positive rate"}) {
  if (records.table.find("cooling_rate_K_s") == nullptr) records.require({"solidification_s"});
}

double SectionTime::read(RowReader& reader, const MeltSdas& melt) const {
  const double time = reader.optional(time_);
  if (has_value(time) || !reader.fault().empty()) return time;
  const double rate = reader.optional(rate_);
  if (!has_value(rate) && reader.fault().empty()) {
    reader.add_fault("solidification_s", "the cell is empty: give it, or cooling_rate_K_s");
  }
  if (const std::string refusal = rate_refusal(melt.freezing_range());
      has_value(rate) && !refusal.empty()) {
    reader.add_fault("cooling_rate_K_s", refusal);
    return no_value;
  }
  return melt.freezing_range() / rate;
}

}  // namespace remelt::model
