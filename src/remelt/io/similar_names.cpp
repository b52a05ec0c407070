#include "remelt/io/similar_names.hpp"

#include <algorithm>
#include <span>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_offers = 3;
constexpr std::size_t longest_affix = 2;  // in parts
constexpr unsigned prefix_cut = 1;
constexpr unsigned suffix_cut = 2;

using Parts = std::span<const std::string_view>;

bool is_letter(char c) { return is_lower(c) || is_upper(c) || !is_ascii(c); }

/// The runs of digits and of letters.
std::vector<std::string_view> parts_of(std::string_view name) {
  std::vector<std::string_view> parts;
  while (!name.empty()) {
    const std::size_t size =
        std::ranges::find_if_not(name, is_digit(name[0]) ? is_digit : is_letter) - name.begin();
    if (size > 0) parts.push_back(name.substr(0, size));
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return parts;
}

std::string plain(Parts parts) {
  std::string text;
  for (const std::string_view part : parts) {
    if (!text.empty()) text += '-';
    text += lower_case(part.substr(std::min(part.find_first_not_of('0'), part.size() - 1)));
  }
  return text;
}

std::size_t digits_in(Parts parts) {
  std::size_t digits = 0;
  for (const std::string_view part : parts) digits += is_digit(part[0]) ? part.size() : 0;
  return digits;
}

/// What is cut must not be the heat's number: 417-1 is like 417 and 26-0417 like 0417, but neither
/// is like its other number.
bool keeps_the_number(std::size_t prefix, std::size_t kept, std::size_t suffix) {
  return kept > 0 && suffix <= std::min<std::size_t>(kept, 2) &&
         (prefix == 0 || kept >= std::max<std::size_t>(prefix, 3));
}

struct Core {
  std::string text;
  unsigned cuts;
};

/// The whole name first, then what remains of it without a prefix, a suffix or both.
std::vector<Core> cores_of(std::string_view name) {
  const std::vector<std::string_view> all = parts_of(name);
  const Parts parts(all);
  std::vector<Core> cores;
  for (std::size_t front = 0; front <= longest_affix; ++front) {
    for (std::size_t back = 0; back <= longest_affix && front + back < parts.size(); ++back) {
      const Parts kept = parts.subspan(front, parts.size() - front - back);
      const unsigned cuts = (front > 0 ? prefix_cut : 0) | (back > 0 ? suffix_cut : 0);
      if (cuts == 0 || keeps_the_number(digits_in(parts.first(front)), digits_in(kept),
                                        digits_in(parts.last(back)))) {
        cores.push_back({plain(kept), cuts});
      }
    }
  }
  return cores;
}

void offer(std::vector<std::string_view>& offers, std::string_view name) {
  if (offers.size() < most_offers && std::ranges::find(offers, name) == offers.end()) {
    offers.push_back(name);
  }
}

}  // namespace

std::string series_of(std::string_view name) {
  const std::vector<std::string_view> parts = parts_of(name);
  std::size_t number = 0;
  std::size_t most_digits = 1;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!is_digit(parts[i][0]) || parts[i].size() < most_digits) continue;
    number = i;
    most_digits = parts[i].size();
  }
  return plain(Parts(parts).first(number));
}

void SimilarNames::add(std::string_view name) {
  for (Core& core : cores_of(name)) offer(names_[core.cuts][std::move(core.text)], name);
}

std::vector<std::string_view> SimilarNames::like(std::string_view name) const {
  std::vector<std::string_view> offers;
  for (const Core& core : cores_of(name)) {
    for (unsigned cuts = 0; cuts < names_.size(); ++cuts) {
      if ((cuts & core.cuts) != 0) continue;
      const auto found = names_[cuts].find(core.text);
      if (found == names_[cuts].end()) continue;
      if (cuts == 0 && core.cuts == 0) return found->second;
      for (const std::string_view other : found->second) offer(offers, other);
    }
  }
  return offers;
}

}  // namespace remelt::io
