#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "remelt/wrought/heat.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::jobs {

/// A heat in parts that can be exchanged one at a time.
struct HeatParts {
  Composition composition;
  wrought::Recipe recipe;
  ThermalHistory logged;  ///< what follows the recipe, timed from its end
  ThermalHistory whole;   ///< if not empty, it stands for both
};

/// One thing in which two heats differ.
struct Factor {
  std::string name;
  std::string from;  ///< its value in the first heat, in users' units
  std::string to;
  std::function<void(HeatParts& parts, const HeatParts& source)> copy;
};

/// The differences between two heats, at most 16, and the heats that lie between them.
class HeatFactors {
 public:
  HeatFactors(const wrought::Heat& first, const wrought::Heat& second);

  [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
  /// The first heat, with factor i taken from the second wherever bit i is set.
  [[nodiscard]] wrought::Heat mixed(std::size_t bits) const;

 private:
  template <class Part>
  void compare(std::string name, Part part, double unit = 1, double zero = 0);
  void compare_elements();
  void compare_before_ageing();
  void compare_holds();

  HeatParts first_;
  HeatParts second_;
  std::vector<Factor> factors_;
};

}  // namespace remelt::jobs
