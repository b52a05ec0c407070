#pragma once

#include <span>
#include <string>

#include "remelt/plan/standards.hpp"
#include "remelt/plan/standards_sheet.hpp"

/// Choosing among the bands of one temper.
namespace remelt::plan {

/// "6060-T66".
[[nodiscard]] std::string name_of(const TemperBand& band);

/// "EN 755-2:2008, profile up to 3 mm: 160/215 MPa; ...".
[[nodiscard]] std::string listed(std::span<const TemperBand> bands);

/// The temper with the strictest limits of the bands that fit the request's wall, edition and form,
/// and notes on that choice. Nothing if none fits.
[[nodiscard]] std::optional<Specification> strictest_fitting(std::span<const TemperBand> bands,
                                                             const SpecRequest& request);

}  // namespace remelt::plan
