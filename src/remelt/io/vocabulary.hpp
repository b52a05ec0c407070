#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace remelt::io {

/// A value in its quantity's first unit is (value + shift) * scale.
struct Unit {
  std::string name;
  std::vector<std::string> keys;  ///< its spellings, as key_of gives them
  double shift = 0;
  double scale = 1;
};

/// A column of data/columns.toml.
struct KnownColumn {
  std::string name;
  const std::vector<Unit>* units = nullptr;  ///< those of its quantity; none if it holds text
  const Unit* unit = nullptr;                ///< ours
  bool is_element = false;
  bool name_has_unit = false;              ///< as ageing_C has, and Mg has not
  bool marks_yard = false;                 ///< only a table of scrap lots has it
  bool is_result = false;                  ///< of a test
  const KnownColumn* spread_of = nullptr;  ///< for Mg_sd, Mg
  const Unit* likely_unit = nullptr;       ///< of a number outside the bare range
  const Unit* bare_unit = nullptr;  ///< of a number above bare_high, if only one can be meant
  /// Outside these, a number without a unit is more likely in another unit than in ours.
  double bare_low = -std::numeric_limits<double>::infinity();
  double bare_high = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool is_number() const { return units != nullptr; }

  /// The unit of its quantity that this text names, or nullptr.
  [[nodiscard]] const Unit* find_unit(std::string_view text) const;

  /// "C, F, K".
  [[nodiscard]] std::string unit_names() const;

  /// The value in our unit. A converted one has 12 digits, so that 458.15 K is exactly 185 C.
  [[nodiscard]] double convert(double value, const Unit& from) const;
};

/// What a header says.
struct Meaning {
  const KnownColumn* column = nullptr;  ///< nullptr: the header is not one of ours
  const Unit* unit = nullptr;           ///< nullptr: it states none
  bool bad_unit = false;                ///< it states a unit that is unknown, or two that differ
  /// Of two headers for one column, the lower gives it: 0 our name, 1 an alias, more a fallback.
  std::size_t rank = 0;
};

/// Looks up a header, with the cell under it if the file has a row of units.
[[nodiscard]] Meaning meaning_of(std::string_view header, std::string_view unit_cell = {});

/// The same for the names that mean a column only in a table of scrap lots, such as "Yield".
[[nodiscard]] Meaning meaning_in_yard(std::string_view header, std::string_view unit_cell = {});

/// Whether a header is ours, or would be with a unit.
[[nodiscard]] bool is_known_header(std::string_view header);

/// Text without what never counts: letter case, spaces, punctuation and spelling variants.
[[nodiscard]] std::string key_of(std::string_view text);

/// Whether a cell says "no value".
[[nodiscard]] bool is_blank(std::string_view cell);

enum class Summary : unsigned char { no, perhaps, yes };

/// Whether a cell labels a row that summarises others.
[[nodiscard]] Summary summary_label(std::string_view cell);

enum class Limit : unsigned char { no, aim, bound };

/// Whether a cell labels what a sample should be: "Target"; "Min %", "6060 max". Not "30 min".
[[nodiscard]] Limit limit_label(std::string_view cell);

/// The lists of words in data/columns.toml.
enum class Words : unsigned char {
  qualifiers,
  refused_units,
  summaries,
  lesser_summaries,
  means,
  not_detected,
  below_detection,
  remainders,
  burn_headers,
  moment_headers,
  type_headers,
  control_types,
  control_names,
  corner_headers,
  section_titles,
  date_words,
  traces,
  sample_headers,
  value_headers,
  unit_headers,
  limit_words,
  aim_words,
  limit_fillers,
  standard_bodies
};

/// Whether a text is in a list, as key_of compares them.
[[nodiscard]] bool is_one_of(Words list, std::string_view text);

/// Whether some of a text's words, in a row, are in a list.
[[nodiscard]] bool mentions(Words list, std::string_view text);

}  // namespace remelt::io
