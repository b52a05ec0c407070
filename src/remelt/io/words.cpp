#include "remelt/io/words.hpp"

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// The letter under the accent of U+00C0 to U+017F; a dot where there is none.
constexpr std::string_view base_letters =
    "AAAAAA.CEEEEIIII.NOOOOO..UUUUY..aaaaaa.ceeeeiiii.nooooo..uuuuy.y"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHh..IiIiIiIiIi..JjKk.LlLlLl."
    ".LlNnNnNn...OoOoOo..RrRrRrSsSsSsSsTtTt..UuUuUuUuUuUuWwYyYZzZzZz.";

/// The small form of a capital that has no ASCII base: Latin-1, Greek or Cyrillic.
constexpr unsigned small_letter(unsigned code) {
  const bool is_capital = (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
                          (code >= 0x391 && code <= 0x3A9) || (code >= 0x410 && code <= 0x42F);
  return is_capital ? code + 0x20 : code;
}

std::string without_accents(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("+/-")) {
      plain += "±";
      i += 2;
    } else if ((text[i] & 0xE0) != 0xC0 || i + 1 == text.size()) {
      plain += text[i];
    } else {
      const unsigned code = ((text[i] & 0x1FU) << 6U) | (text[i + 1] & 0x3FU);
      ++i;
      if (code == 0xDF) {
        plain += "ss";
      } else if (code >= 0xC0 && code < 0x180 && base_letters[code - 0xC0] != '.') {
        plain += base_letters[code - 0xC0];
      } else if (code < 0x300 || code >= 0x370) {  // between them are the combining accents
        plain += static_cast<char>(0xC0U | (small_letter(code) >> 6U));
        plain += static_cast<char>(0x80U | (small_letter(code) & 0x3FU));
      }
    }
  }
  return plain;
}

}  // namespace

std::vector<Word> words_of(std::string_view text, const Spellings& spellings) {
  std::vector<Word> words;
  bool bracketed = false;
  char previous = 0;  // within a word
  for (const char c : without_accents(plain_forms(text))) {
    if (!is_lower(c) && !is_upper(c) && !is_digit(c) && c != '%' && is_ascii(c)) {
      bracketed = c == '(' || c == '[' || (bracketed && c != ')' && c != ']');
      previous = 0;
      continue;
    }
    if (previous == 0 || previous == '%' || c == '%' || (is_upper(c) && !is_upper(previous))) {
      words.push_back({.bracketed = bracketed});
    }
    words.back().text += to_lower(c);
    previous = c;
  }
  if (trim(text).ends_with('#')) words.push_back({"no"});
  for (Word& word : words) {
    if (const auto usual = spellings.find(word.text); usual != spellings.end()) {
      word.text = usual->second;
    }
  }
  return words;
}

std::string joined(std::span<const Word> words) {
  std::string key;
  for (const Word& word : words) key += word.text;
  return key;
}

}  // namespace remelt::io
