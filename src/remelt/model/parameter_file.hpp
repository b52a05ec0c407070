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

/// A complete parameter file with these values, to six figures.
[[nodiscard]] std::string parameter_text(const wrought::Parameters& parameters);

/// What was believed of a parameter before any fit: it is log-normal.
struct Prior {
  double median = 0;
  double spread = 0;  ///< standard deviation of the logarithm; 0 if the parameter is not fitted
  double low = 0;
  double high = 0;
};

[[nodiscard]] Prior prior_of(std::string_view section, std::string_view name);

}  // namespace remelt::model
