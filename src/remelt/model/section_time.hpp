#pragma once

#include <string>

#include "remelt/model/melt_sdas.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::model {

inline constexpr Limits freezing_time_limits{1e-3, 1e6, "s", "give the local freezing time"};

/// Why a cooling rate gives no freezing time for this freezing range [K]; empty if it gives one.
[[nodiscard]] std::string rate_refusal(double freezing_range);

/// The columns that say how fast a section froze: solidification_s, or else cooling_rate_K_s.
class SectionTime {
 public:
  /// Throws InputError if the table has neither. The records must outlive this.
  explicit SectionTime(const io::Records& records);

  /// [s]; no_value, with a fault, if the row has neither.
  [[nodiscard]] double read(RowReader& reader, const MeltSdas& melt) const;

 private:
  NumberColumn time_;
  NumberColumn rate_;
};

}  // namespace remelt::model
