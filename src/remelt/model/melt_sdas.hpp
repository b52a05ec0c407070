#pragma once

#include <array>
#include <string>

#include "remelt/cast/sdas_laws.hpp"
#include "remelt/model/melt_table.hpp"

namespace remelt::model {

/// A spacing and its 90 % interval [um].
struct SdasEstimate {
  double value = no_value;
  double low = no_value;
  double high = no_value;
};

/// What the laws say of one melt, at any freezing time. Making one solves the freezing path.
class MeltSdas {
 public:
  /// An absent Ti is taken as the reference melt's, and widens the interval to cover none.
  MeltSdas(const Melt& melt, cast::SdasLaw law);

  /// The interval spans the scatter between laboratories and the disagreement between laws.
  [[nodiscard]] SdasEstimate at(double freezing_time) const;

  [[nodiscard]] const Composition& composition() const { return composition_; }
  [[nodiscard]] cast::SdasLaw law() const { return law_; }
  /// A law's spacing over the baseline's.
  [[nodiscard]] double factor(cast::SdasLaw law) const {
    return factors_[static_cast<std::size_t>(law)];
  }
  [[nodiscard]] double growth_restriction() const {
    return cast::growth_restriction(composition_, law_);
  }
  /// The melt's own, or under the paper's law the paper's [K].
  [[nodiscard]] double liquidus() const { return liquidus_; }
  [[nodiscard]] double solidus() const { return solidus_; }
  /// A cooling rate is this over the freezing time [K].
  [[nodiscard]] double freezing_range() const { return liquidus_ - solidus_; }
  /// The same with the reference melt's Mg, if the melt does not state its own.
  [[nodiscard]] double widest_range() const;
  /// The flags on Ti, Fe and sludge, and what lies outside the checked range; may be empty.
  [[nodiscard]] const std::string& notes() const { return notes_; }

 private:
  Composition composition_;
  cast::SdasLaw law_;
  std::array<double, cast::sdas_law_names.size()> factors_{};
  double lowest_factor_;
  double highest_factor_;
  double excess_;
  bool lacks_magnesium_;
  double liquidus_;
  double solidus_;
  std::string notes_;
};

/// Says so if a freezing time [s] lies beyond those of the measured laws; else empty.
[[nodiscard]] std::string freezing_time_note(double freezing_time);

}  // namespace remelt::model
