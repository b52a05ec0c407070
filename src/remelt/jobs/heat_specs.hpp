#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"
#include "remelt/plan/standards.hpp"

namespace remelt::jobs {

struct SpecOptions {
  plan::SpecRequest request;  ///< what it gives goes before a row's spec and wall_mm
  plan::Standards standards;
};

/// What one heat must meet, and whether its analysis does.
struct HeatSpec {
  enum class Chemistry : unsigned char { not_judged, conforms, incomplete, fails };

  std::shared_ptr<const plan::Specification> specification;  ///< none if the row has no spec
  Chemistry chemistry = Chemistry::not_judged;
  std::string notes;  ///< the limits that are broken, and the limited elements with no figure
  std::string fault;  ///< why the row's spec is not understood
  std::optional<double> wall_mm;
  std::optional<std::size_t> band;  ///< of that wall, as Standards numbers them
};

[[nodiscard]] std::string_view name_of(HeatSpec::Chemistry chemistry);

/// One for each row, or none at all if neither the options nor the table name a spec. Adds the
/// facts "spec" and "standard" and the specifications' notes to the result.
[[nodiscard]] std::vector<HeatSpec> heat_specs(Result& result, const io::Records& heats,
                                               const SpecOptions& options);

}  // namespace remelt::jobs
