#pragma once

#include <vector>

#include "remelt/model/freezing_field.hpp"
#include "remelt/model/sdas_model.hpp"

namespace remelt::model {

/// A field reduced to what any melt's summary needs.
struct SlownessHistogram {
  struct Bin {
    double slowness = 0;  ///< the mean within it, so that a field of few values stays exact
    double share = 0;
  };
  std::vector<Bin> bins;  ///< none is empty, and there are none if no place holds metal
  double least;
  double greatest;
  TimeDoubt doubt;

  /// Of a field of freezing times, not of rates.
  explicit SlownessHistogram(const FreezingField& field);
};

struct SdasSummary {
  SdasEstimate mean;
  double baseline = no_value;  ///< its mean
  double least = no_value;
  double greatest = no_value;
  /// The share above the limit, for the spacing and for each end of its interval.
  SdasEstimate share_above;
};

/// One melt's spacing over the whole span of a field, interpolated from a table.
class FieldSdas {
 public:
  struct Local {
    SdasEstimate spacing;
    double baseline = no_value;  ///< [um]
  };

  /// The histogram must outlive this.
  FieldSdas(const SlownessHistogram& field, const SdasModel& model, const MeltSdas& melt);

  /// No values for a masked place.
  [[nodiscard]] Local at(double slowness) const;
  [[nodiscard]] SdasSummary summary(double limit_um) const;

 private:
  const SlownessHistogram& field_;
  std::vector<SdasEstimate> over_baseline_;
};

}  // namespace remelt::model
