#pragma once

#include <array>
#include <bitset>
#include <string>
#include <string_view>

#include "remelt/wrought/heat.hpp"

namespace remelt::model {

/// An input that gets a typical value when it is absent.
enum class Input : unsigned char {
  fe,
  mn,
  cu,
  cr,
  solution,
  quench,
  storage,
  ramp,
  ageing_temperature,
  ageing_time
};
inline constexpr std::array<std::string_view, 10> input_columns{
    "Fe",     "Mn",       "Cu",      "Cr", "solution_C", "quench_K_s", "natural_ageing_h",
    "ramp_h", "ageing_C", "ageing_h"};

/// The inputs that were absent.
class Assumed {
 public:
  Assumed() = default;
  explicit Assumed(unsigned long bits) : bits_(bits) {}

  void add(Input input) { bits_.set(static_cast<std::size_t>(input)); }
  [[nodiscard]] bool has(Input input) const { return bits_[static_cast<std::size_t>(input)]; }
  [[nodiscard]] unsigned long bits() const { return bits_.to_ulong(); }
  bool operator==(const Assumed&) const = default;

 private:
  std::bitset<input_columns.size()> bits_;
};

/// A heat, and what had to be assumed to complete it.
struct DescribedHeat {
  wrought::Heat heat;
  Assumed assumed;
  std::string name;  ///< by which a model knows a heat that it has tests of; may be empty

  bool operator==(const DescribedHeat&) const = default;
};

}  // namespace remelt::model
