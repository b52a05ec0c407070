#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The lines of a table that is aligned with spaces.
namespace remelt::io {

/// A stretch of a line, and where it stands, counted in characters.
struct Piece {
  std::string_view text;
  std::size_t begin;
  std::size_t end;
};

/// What stands between gaps of two spaces or more.
[[nodiscard]] std::vector<Piece> phrases_in(std::string_view line);

/// What stands between spaces, with "%" or a bracket kept beside the word before it.
[[nodiscard]] std::vector<Piece> words_in(std::string_view line);

struct TextLine {
  std::string text;
  std::uint32_t number;  ///< in the file, from 1
};

/// Lines with no empty one between them.
using Block = std::vector<TextLine>;

/// The blocks of up to this many lines. A table that was too wide for its page goes on in a further
/// block, led by its first column again; such blocks are put side by side.
[[nodiscard]] std::vector<Block> blocks_of(std::string_view text, std::size_t most_lines);

}  // namespace remelt::io
