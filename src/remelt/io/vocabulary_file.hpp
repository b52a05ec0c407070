#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/vocabulary.hpp"
#include "remelt/io/words.hpp"

namespace remelt::io {

struct Name {
  enum class Kind : unsigned char { with_unit, alias, stem };
  const KnownColumn* column;
  Kind kind;
  std::size_t rank;
};
using Names = std::multimap<std::string, Name, std::less<>>;

/// data/columns.toml, with every name and word as its key.
struct Vocabulary {
  Spellings spellings;
  std::map<std::string, std::vector<Unit>, std::less<>> quantities;
  std::deque<KnownColumn> columns;
  Names names, yard_names;
  std::vector<std::vector<std::string>> lists;  ///< in the order of Words
  std::vector<std::string> blanks;

  [[nodiscard]] std::string key(std::string_view text) const {
    return joined(words_of(text, spellings));
  }

  [[nodiscard]] bool has(Words list, std::string_view word) const {
    const std::vector<std::string>& words = lists[static_cast<std::size_t>(list)];
    return std::ranges::find(words, word) != words.end();
  }
};

/// Loaded on first use.
[[nodiscard]] const Vocabulary& vocabulary();

/// The unit of a column's quantity that has this key, or nullptr.
[[nodiscard]] const Unit* unit_by_key(const KnownColumn& column, std::string_view key);

}  // namespace remelt::io
