#include "remelt/io/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/decode.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t max_settings_bytes = 1'000'000;
constexpr std::size_t max_key_parts = 16;
constexpr std::size_t none = std::string_view::npos;

/// Refuses what toml++ 3.3 has no guard against: a key so deep that the stack overflows, and a
/// letter beyond ASCII where it looks for white space, which is undefined behaviour.
class Screen {
 public:
  Screen(std::string_view text, const std::string& source) : text_(text), source_(source) {}

  void run() {
    for (std::size_t parts = 1; at_ < text_.size();) {
      const char c = text_[at_];
      if (c == '"' || c == '\'') {
        skip_string(c);
      } else if (c == '#') {
        at_ = text_.find('\n', at_);
      } else {
        require_ascii(at_, "remove it, or put text between plain quotes");
        follow_values(c);
        if (c == '=' || c == ',' || c == '\n') parts = 1;
        if (c == '.' && ++parts > max_key_parts) refuse(at_, "a name has too many dots");
        ++at_;
      }
    }
  }

 private:
  /// From the start of a number the parser looks ahead to the end of the word, even past a quote.
  void follow_values(char c) {
    brackets_ += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
    in_value_ = c == '=' || (in_value_ && (c != '\n' || brackets_ > 0));
    if (!in_value_ || (!is_digit(c) && c != '+' && c != '-')) return;
    if (text_.substr(at_ - 1, 1).find_first_of("=[, \t\n") == none) return;
    constexpr std::size_t farthest = 256;
    const std::string_view ahead = text_.substr(at_, farthest);
    const std::size_t length = std::min(ahead.find_first_of(" \t\r\n]},#"), ahead.size());
    for (std::size_t i = 0; i < length; ++i) require_ascii(at_ + i, "give the number alone");
  }

  void skip_string(char quote) {
    const bool is_long = text_.substr(at_, 3) == std::string(3, quote);
    const std::string mark(is_long ? 3 : 1, quote);
    for (at_ += mark.size(); at_ < text_.size() && !text_.substr(at_).starts_with(mark); ++at_) {
      if (text_[at_] == '\n' && !is_long) return;
      if (text_[at_] != '\\' || quote != '"') continue;
      require_ascii(text_.find_first_not_of(" \t\r\n", ++at_),
                    "write the backslash before it twice");
    }
    // A long string may end in quotes of its own.
    at_ = is_long ? text_.find_first_not_of(quote, at_) : at_ + 1;
  }

  void require_ascii(std::size_t at, std::string_view remedy) const {
    if (at == none || is_ascii(text_[at])) return;
    const std::string_view rest = text_.substr(at);
    const auto end = std::find_if_not(rest.begin() + 1, rest.end(), is_continuation);
    refuse(at, fmt::format("{} is out of place: {}", cite({rest.begin(), end}), remedy));
  }

  [[noreturn]] void refuse(std::size_t at, std::string_view problem) const {
    const std::string_view before = text_.substr(0, at);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    throw InputError(fmt::format("{}, line {}, column {}: this is not TOML: {}", source_,
                                 std::ranges::count(before, '\n') + 1,
                                 line.size() - std::ranges::count_if(line, is_continuation) + 1,
                                 problem));
  }

  std::string_view text_;
  const std::string& source_;
  std::size_t at_ = 0;
  int brackets_ = 0;
  bool in_value_ = false;
};

}  // namespace

std::string located(const std::string& source, const toml::source_region& region) {
  return fmt::format("{}, line {}, column {}", source, region.begin.line, region.begin.column);
}

toml::table parse_toml(std::string_view bytes, const std::string& source, std::string_view advice) {
  if (bytes.size() > max_settings_bytes) {
    throw InputError(fmt::format("{}: more than 1 MB, so {}", source, advice));
  }
  const std::string text = decode(std::string(bytes), source);
  Screen(text, source).run();
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: this is not TOML: {}", located(source, error.source()),
                                 printable(error.description())));
  }
}

}  // namespace remelt::io
