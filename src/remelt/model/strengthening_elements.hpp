#pragma once

#include <span>

#include "remelt/core/composition.hpp"

namespace remelt::model {

/// Mg, Si, Fe, Mn, Cu and Cr. The other elements do not enter the strength.
inline constexpr auto strengthening_elements = std::span(elements).first<6>();

}  // namespace remelt::model
