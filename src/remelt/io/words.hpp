#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace remelt::io {

/// The usual spelling of each word that has several.
using Spellings = std::map<std::string, std::string, std::less<>>;

struct Word {
  std::string text;  ///< in lower case and without accents
  bool bracketed = false;
};

/// Splits at punctuation, around a percent sign and where camelCase turns to a capital.
[[nodiscard]] std::vector<Word> words_of(std::string_view text, const Spellings& spellings);

/// The words end to end.
[[nodiscard]] std::string joined(std::span<const Word> words);

}  // namespace remelt::io
