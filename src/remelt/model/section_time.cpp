#include "remelt/model/section_time.hpp"

namespace remelt::model {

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
  return melt.freezing_range() / rate;
}

}  // namespace remelt::model
