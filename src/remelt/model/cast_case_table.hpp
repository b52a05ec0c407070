#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/cast/voxels.hpp"
#include "remelt/core/piecewise_linear.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::model {

/// One table of a TOML file that a user wrote. Every getter checks the value's kind and range, and
/// throws InputError with its line. A table that the file lacks is empty.
class CaseTable {
 public:
  [[nodiscard]] static CaseTable parse(std::string_view bytes, const std::string& source);

  /// Refuses any other key, naming the nearest of these.
  void allow(const std::vector<std::string_view>& keys) const;

  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] CaseTable table(std::string_view key) const;
  /// The tables of [[key]].
  [[nodiscard]] std::vector<CaseTable> tables(std::string_view key) const;

  /// These refuse a key that is absent.
  [[nodiscard]] double number(std::string_view key, const Limits& limits) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  /// [x, y, z] in mm, as metres.
  [[nodiscard]] cast::Vector point(std::string_view key) const;
  /// Pairs of [C, value] as typed, with the temperature in K.
  [[nodiscard]] std::vector<PiecewiseLinear::Point> pairs(std::string_view key,
                                                          const Limits& limits) const;
  /// A number, or such pairs in any order.
  [[nodiscard]] PiecewiseLinear curve(std::string_view key, const Limits& limits) const;

  /// "case.toml, line 7, column 1": where the key stands, or without it the table.
  [[nodiscard]] std::string place(std::string_view key = {}) const;
  /// "mould.wall_mm".
  [[nodiscard]] std::string name(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const;

 private:
  struct Content;
  explicit CaseTable(std::shared_ptr<const Content> content) : content_(std::move(content)) {}
  void require(std::string_view key) const;

  std::shared_ptr<const Content> content_;
};

inline constexpr Limits case_temperature_limits{-200, 2000, "C", "give degrees Celsius"};

}  // namespace remelt::model
