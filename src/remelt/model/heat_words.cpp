#include "remelt/model/heat_words.hpp"

#include <array>
#include <limits>
#include <utility>

#include "remelt/core/units.hpp"

namespace remelt::model {

bool is_naturally_aged(std::string_view temper) {
  const std::size_t letter = temper.rfind('t');
  if (letter == std::string_view::npos) return false;
  const std::string_view digits = temper.substr(letter + 1);
  return digits == "1" || digits.starts_with('4');
}

double quench_rate_of(std::string_view medium) {
  constexpr double instant = std::numeric_limits<double>::infinity();
  // Unverified rates for a wall of a few millimetres, on the slow side. The first match counts.
  constexpr std::array<std::pair<std::string_view, double>, 12> rates{{{"mist", 10},
                                                                       {"fog", 10},
                                                                       {"nebel", 10},
                                                                       {"fan", 3},
                                                                       {"forced", 3},
                                                                       {"gebläse", 3},
                                                                       {"air", 1},
                                                                       {"luft", 1},
                                                                       {"water", instant},
                                                                       {"wasser", instant},
                                                                       {"spray", instant},
                                                                       {"wq", instant}}};
  for (const auto& [word, rate] : rates) {
    if (medium.find(word) != std::string_view::npos) return rate;
  }
  return no_value;
}

}  // namespace remelt::model
