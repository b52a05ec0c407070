#include "remelt/io/aligned_lines.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t widest_page = 4000;  // characters; every line is padded to the longest

std::size_t characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

std::vector<Piece> cut(std::string_view line, std::string_view gap) {
  std::vector<Piece> pieces;
  std::size_t at = 0;
  for (std::size_t spaces = 0; (spaces = line.find_first_not_of(' ')) != std::string_view::npos;) {
    line.remove_prefix(spaces);
    const std::size_t quote = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    const std::size_t end = line.find(gap, quote == std::string_view::npos ? 0 : quote);
    const std::string_view text = line.substr(0, end);
    const std::size_t begin = at + spaces;
    at = begin + characters(text);
    pieces.push_back({text, begin, at});
    line.remove_prefix(text.size());
  }
  return pieces;
}

/// A header may have a digit in its first name or numbered samples after it, but hardly both.
bool is_data(const TextLine& line) {
  const std::vector<Piece> phrases = phrases_in(line.text);
  return std::ranges::any_of(phrases.front().text, is_digit) &&
         std::ranges::any_of(std::span(phrases).subspan(1),
                             [](const Piece& phrase) { return is_digit(phrase.text.front()); });
}

/// Puts a block beside the last lines of the one before it, if it goes on with their table.
bool put_beside(Block& before, const Block& block) {
  if (block.size() < 2 || block.size() > before.size() || is_data(block.front())) return false;
  const std::span<TextLine> table = std::span(before).last(block.size());
  if (table.front().text == block.front().text) return false;
  std::size_t width = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (phrases_in(table[i].text).front().text != phrases_in(block[i].text).front().text) {
      return false;
    }
    width = std::max(width, characters(table[i].text));
  }
  if (width > widest_page) return false;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Piece lead = phrases_in(block[i].text).front();
    std::string& text = table[i].text;
    text.append(width - characters(text) + lead.end, ' ');
    text.append(block[i].text, lead.begin + lead.text.size());
  }
  return true;
}

}  // namespace

std::vector<Piece> phrases_in(std::string_view line) { return cut(line, "  "); }

std::vector<Piece> words_in(std::string_view line) {
  std::vector<Piece> words;
  for (const Piece& word : cut(line, " ")) {
    const bool follows = word.text == "%" || word.text.starts_with('(') ||
                         word.text.starts_with('[') || word.text.starts_with("°");
    if (follows && !words.empty() && words.back().end + 1 == word.begin) {
      words.back().text = {words.back().text.begin(), word.text.end()};
      words.back().end = word.end;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

std::vector<Block> blocks_of(std::string_view text, std::size_t most_lines) {
  std::vector<Block> blocks;
  Block block;
  const auto close = [&] {
    if (!block.empty() && (blocks.empty() || !put_beside(blocks.back(), block))) {
      blocks.push_back(std::move(block));
    }
    block.clear();
  };
  for (std::uint32_t number = 1; !text.empty() && most_lines > 0; ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view solid = trim(text.substr(0, end));
    if (solid.empty()) {
      close();
    } else {
      block.push_back({std::string(text.begin(), solid.end()), number});
      --most_lines;
    }
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  close();
  return blocks;
}

}  // namespace remelt::io
