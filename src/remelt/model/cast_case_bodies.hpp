#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "remelt/model/cast_case.hpp"
#include "remelt/model/cast_case_table.hpp"

namespace remelt::model {

/// What a case left out, and what was taken for it.
class Assumptions {
 public:
  void add(const CaseTable& table, std::string_view key, std::string_view value);
  /// The table's number, or else the typical one, which is remembered.
  double number(const CaseTable& table, std::string_view key, const Limits& limits, double typical);
  void append_to(std::vector<std::string>& notes) const;

 private:
  std::vector<std::string> values_;
};

inline constexpr double room_celsius = 20;
inline constexpr Limits coefficient_limits{0, 1e9, "W/m2/K", ""};

/// [melt]: sets the case's analysis and fill time, and adds to its notes.
[[nodiscard]] cast::Body read_melt(const CaseTable& melt, CastCase& given, Assumptions& assumed);

/// The keys that a mould, a chill and a core share.
[[nodiscard]] std::vector<std::string_view> body_keys();

/// The typical temperature holds for a metal; anything else starts at room temperature.
[[nodiscard]] cast::Body read_body(const CaseTable& table, std::string_view typical_material,
                                   double typical_celsius, Assumptions& assumed);

/// For each value that the body's table leaves out, the ends of its range. other_material is what
/// an unnamed one might also be; it may be empty.
[[nodiscard]] std::vector<Guess> guesses_about(const CaseTable& table, const cast::Body& body,
                                               cast::BodyIndex index,
                                               std::string_view other_material);

}  // namespace remelt::model
