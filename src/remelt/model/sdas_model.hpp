#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "remelt/model/melt_sdas.hpp"

namespace remelt::model {

/// A law, and any correction of it that was learned.
struct SdasModel {
  std::string name = "built-in laws";
  cast::SdasLaw law = cast::SdasLaw::growth_restriction;
  std::string notice;  ///< for every result from this model; usually empty

  /// Of a melt made with this model's law. Thread-safe.
  [[nodiscard]] SdasEstimate predict(const MeltSdas& melt, double freezing_time) const {
    return melt.at(freezing_time);
  }
};

}  // namespace remelt::model
