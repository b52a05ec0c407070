#pragma once

#include <array>
#include <cmath>

#include "remelt/learn/dataset.hpp"
#include "remelt/model/melt_sdas.hpp"

namespace remelt::model {

/// What is learned is 100 ln (SDAS / um): a difference of 1 is one per cent, and errors are of the
/// size that the trees' penalties were set for.
[[nodiscard]] inline double to_log_spacing(double sdas_um) { return 100 * std::log(sdas_um); }
[[nodiscard]] inline double from_log_spacing(double learned) { return std::exp(learned / 100); }

/// A melt and a freezing time as the learners see them.
class AssessedSection {
 public:
  static constexpr learn::Layout layout{.material = 7, .treatment = 1};
  static constexpr std::size_t width = layout.material + layout.treatment;

  AssessedSection() = default;
  AssessedSection(const MeltSdas& melt, double freezing_time);

  /// Valid as long as this section is.
  [[nodiscard]] learn::Query query() const;

 private:
  double law_ = 0;
  double scatter_ = 1;
  double extrapolation_ = 0;
  std::array<double, width> coordinates_{};
  std::array<double, width + 1> features_{};
  std::array<double, 6> basis_{};
  std::array<double, 2> titanium_gap_{no_value, no_value};
};

}  // namespace remelt::model
