#pragma once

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
};

/// Looks up a header, with the cell under it if the file has a row of units.
[[nodiscard]] Meaning meaning_of(std::string_view header, std::string_view unit_cell = {});

/// Whether a header is ours, or would be with a unit.
[[nodiscard]] bool is_known_header(std::string_view header);

/// Text without what never counts: letter case, spaces, punctuation and spelling variants.
[[nodiscard]] std::string key_of(std::string_view text);

/// Whether a cell says "no value".
[[nodiscard]] bool is_blank(std::string_view cell);

enum class Summary : unsigned char { no, perhaps, yes };

/// Whether a cell labels a row that summarises others.
[[nodiscard]] Summary summary_label(std::string_view cell);

}  // namespace remelt::io
