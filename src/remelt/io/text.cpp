#include "remelt/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace remelt::io {

std::string_view trim(std::string_view text) {
  const auto is_solid = [](char c) { return c > ' ' && is_ascii(c); };
  if (text.empty() || (is_solid(text.front()) && is_solid(text.back()))) return text;
  constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\u00A0", "\u202F", "\u3000"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

namespace {

/// The bytes of the non-ASCII sign that starts the text, if it stands where only a degree sign can:
/// alone before a C or an F, or after a lone N. Files garble it, and users type its lookalikes.
std::size_t degree_sign(std::string_view before, std::string_view text) {
  const auto is_letter = [](char c) { return !is_ascii(c) || is_lower(to_lower(c)); };
  const auto ends_word = [&](std::string_view rest) { return rest.empty() || !is_letter(rest[0]); };
  const auto starts_word = [&](std::string_view all) {
    return all.empty() || !is_letter(all.back());
  };
  const std::size_t size =
      std::find_if_not(text.begin() + 1, text.end(), is_continuation) - text.begin();
  const std::string_view after = text.substr(size);
  const bool is_unit = (after.starts_with('C') || after.starts_with('F')) && starts_word(before) &&
                       ends_word(after.substr(1));
  const bool is_number =
      before.ends_with('N') && starts_word(before.substr(0, before.size() - 1)) && ends_word(after);
  return is_unit || is_number ? size : 0;
}

}  // namespace

std::string plain_forms(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 22> forms{{
      {"\u00A0", " "}, {"\u202F", " "},       {"\u2009", " "}, {"\u3000", " "}, {"\u2212", "-"},
      {"\u2013", "-"}, {"\u2014", "-"},       {"\u207B", "-"}, {"\u2019", "'"}, {"°", " "},
      {"º", " "},      {"℃", " C"},           {"℉", " F"},     {"¹", "1"},      {"²", "2"},
      {"³", "3"},      {"\u00B5", "u"},       {"\u03BC", "u"}, {"≤", "<"},      {"≥", ">"},
      {"₂", "2"},      {byte_order_mark, ""},
  }};
  std::string plain;
  while (!text.empty()) {
    std::size_t taken = 1;
    if (is_ascii(text[0])) {
      plain += text[0];
    } else if (const std::string_view next = text.substr(0, 3);
               next.size() == 3 && next >= "\uFF01" && next <= "\uFF5E") {
      plain += static_cast<char>(0x20 + ((next[1] & 1) << 6) + (next[2] & 0x3F));
      taken = 3;
    } else {
      const auto* form =
          std::ranges::find_if(forms, [&](const auto& f) { return text.starts_with(f.first); });
      if (form != forms.end()) {
        taken = form->first.size();
        plain += form->second;
      } else {
        const std::size_t sign = degree_sign(plain, text);
        taken = std::max(taken, sign);
        plain += sign > 0 ? ' ' : text[0];
      }
    }
    text.remove_prefix(taken);
  }
  return plain;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  char previous = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++count;
    previous = c;
  }
  return count;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    const bool is_c1_control = pair >= "\xC2\x80" && pair <= "\xC2\x9F";
    if (is_c1_control) ++i;
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\n' || byte == '\r' || byte == '\t') {
      shown += ' ';
    } else if (is_c1_control || byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string cite(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 60);
  while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  if (first == std::string_view::npos) return false;
  const char c = cell[first];
  if (c != '+' && c != '-') return c == '=' || c == '@' || c == '\t' || c == '\r';
  if (first > 0 || cell.size() == 1 || (!is_digit(cell[1]) && cell[1] != '.')) return true;
  double number = 0;
  const char* end = cell.data() + cell.size();
  return std::from_chars(cell.data() + 1, end, number).ptr != end;
}

}  // namespace remelt::io
