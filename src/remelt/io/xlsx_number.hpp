#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace remelt::io::xlsx {

/// What a cell's format adds to the meaning of its number: a date, a percentage, a unit or leading
/// zeros. It never rounds, and never groups thousands.
class NumberFormat {
 public:
  static constexpr std::size_t longest_code = 255;  ///< that Excel takes

  NumberFormat() = default;
  /// From a format code, as in ECMA-376 part 1, 18.8.31.
  NumberFormat(std::string_view code, bool counts_from_1904);

  /// The code of a format that a workbook names by number alone, or one that reads the same.
  [[nodiscard]] static std::string_view built_in(unsigned id);

  /// Appends the number. Returns false if it came out as a date or a time.
  bool append(std::string& out, double value) const;

 private:
  void read_brackets(std::string_view inside);
  void read_placeholder(char placeholder);
  bool append_moment(std::string& out, double days) const;

  bool from_1904_ = false;
  bool date_ = false;
  bool month_or_minute_ = false;
  bool time_ = false;
  bool elapsed_ = false;
  bool percent_ = false;
  bool bare_ = false;  ///< its text would mislead: it scales, shows fractions or has conditions
  bool past_point_ = false;
  std::size_t places_ = 0;
  std::size_t whole_zeros_ = 0;
  std::size_t decimal_zeros_ = 0;
  std::string prefix_;
  std::string suffix_;
  /// Text amid the digits, as in 00-0000, by the count of places after it.
  std::vector<std::pair<std::size_t, std::string>> infixes_;
};

}  // namespace remelt::io::xlsx
