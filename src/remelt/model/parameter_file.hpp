#pragma once

#include <string>
#include <string_view>

#include "remelt/wrought/parameters.hpp"

namespace remelt::model {

/// Those of data/strength_parameters.toml.
[[nodiscard]] const wrought::Parameters& built_in_parameters();

/// A user's TOML file, which may give any of the parameters, each as a number or as a table with a
/// value. Throws InputError for an unknown name, another unit or a value out of range.
[[nodiscard]] wrought::Parameters parse_parameters(std::string_view text,
                                                   const std::string& source);

}  // namespace remelt::model
