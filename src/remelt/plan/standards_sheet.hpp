#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/plan/specification.hpp"

/// Tables of limits and of minima, built in or as a plant keeps them.
namespace remelt::plan {

/// A designation without what never counts: EN AW-6060 [AlMgSi] T66 gives 6060t66.
[[nodiscard]] std::string designation_key(std::string_view name);

/// 6060 and T66 from 6060-T66. The temper is empty if the name ends in none.
[[nodiscard]] std::pair<std::string, std::string> split_temper(const std::string& name);

/// A grid with a row of headers, one of which is "alloy". It must outlive the sheet.
class StandardsSheet {
 public:
  using Place = std::optional<std::size_t>;

  struct Header {
    std::string text;
    std::string key;   ///< in lower case, without the rest below; min(Rp0.2) in MPa gives rp02
    std::string side;  ///< "min", "max" or neither
    std::string unit;
    bool used = false;
  };

  /// Throws InputError if there is no such row, or none under it.
  StandardsSheet(const io::Grid& grid, std::string source);

  [[nodiscard]] static Header header_of(std::string_view text);

  /// The column with one of these keys, which then counts as used. Throws InputError for two.
  Place take(std::initializer_list<std::string_view> keys, std::string_view side = {});

  [[nodiscard]] std::vector<Header>& headers() { return headers_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  /// The rows under the headers that hold more than a heading or a footnote.
  [[nodiscard]] const std::vector<std::size_t>& rows() const { return rows_; }
  /// Empty for a blank, and if there is no such column.
  [[nodiscard]] std::string_view at(std::size_t row, Place column) const;
  /// An empty cell repeats the one above it.
  [[nodiscard]] const std::string& alloy(std::size_t row) const { return alloys_[row]; }
  /// On the row's evidence, and on the columns that nothing has used.
  [[nodiscard]] std::vector<std::string> notes(std::size_t row, std::string_view subject) const;
  [[nodiscard]] std::string standard(std::size_t row) const;

  [[noreturn]] void refuse(std::size_t row, Place column, std::string_view problem) const;

 private:
  const io::Grid& grid_;
  std::string source_;
  std::size_t header_row_ = 0;
  std::vector<Header> headers_;
  std::vector<std::size_t> rows_;
  std::vector<std::string> alloys_;  ///< by row of the grid
  Place standard_, edition_, evidence_, note_;
};

/// The strengths of a temper in one band of thickness.
struct TemperBand {
  std::string alloy;
  std::string temper;
  std::string key;  ///< of both
  std::string form;
  std::string standard;
  double from = no_value;  ///< [mm], and included
  double over = no_value;
  double up_to = no_value;
  StrengthLimits strength;
  std::vector<std::string> notes;
  bool built_in = false;
};

/// None if the sheet has no column of strengths.
[[nodiscard]] std::vector<TemperBand> read_minima(StandardsSheet& sheet);

/// Adds the sheet's alloys. For one that is there already, each figure given replaces its own.
/// Returns whether the sheet has any column of limits.
bool read_limits(StandardsSheet& sheet, std::vector<Alloy>& alloys);

}  // namespace remelt::plan
