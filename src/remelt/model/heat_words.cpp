#include "remelt/model/heat_words.hpp"

#include <array>
#include <limits>
#include <utility>

#include "remelt/core/units.hpp"
#include "remelt/io/text.hpp"

namespace remelt::model {

bool is_naturally_aged(std::string_view temper) {
  // The last T before a digit counts, unless it ends a word: 6005AT4 is a temper, and part4 is not.
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  for (std::size_t at = temper.size(); at-- > 0;) {
    const std::string_view rest = temper.substr(at + 1);
    if (temper[at] != 't' || rest.empty() || !io::is_digit(rest[0])) continue;
    if (at >= 2 && is_letter(temper[at - 1]) && is_letter(temper[at - 2])) continue;
    return rest[0] == '4' || (rest[0] == '1' && (rest.size() == 1 || !io::is_digit(rest[1])));
  }
  return false;
}

double quench_rate_of(std::string_view medium) {
  const auto says = [&](std::string_view word) {
    return medium.find(word) != std::string_view::npos;
  };
  // Unverified rates for a wall of a few millimetres, on the slow side. The first match counts.
  constexpr double mist = 10;
  constexpr std::array<std::pair<std::string_view, double>, 8> rates{{{"mist", mist},
                                                                      {"fog", mist},
                                                                      {"nebel", mist},
                                                                      {"fan", 3},
                                                                      {"forced", 3},
                                                                      {"gebläse", 3},
                                                                      {"air", 1},
                                                                      {"luft", 1}}};
  const bool wet = says("water") || says("wasser") || says("spray") || says("wq");
  for (const auto& [word, rate] : rates) {
    // Water with air, or forced water, may be anything between the two.
    if (says(word)) return wet && rate < mist ? no_value : rate;
  }
  return wet ? std::numeric_limits<double>::infinity() : no_value;
}

}  // namespace remelt::model
