#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "remelt/core/thermal_history.hpp"
#include "remelt/io/records.hpp"

namespace remelt::model {

/// Thermal histories from a table of heat, time_h, T_C and prestrain.
class HistoryTable {
 public:
  struct Entry {
    ThermalHistory history;
    std::string fault;  ///< the first in this heat's rows
  };

  explicit HistoryTable(const io::Records& records);

  /// nullptr if the table has none for this heat. A table without a heat column serves all.
  [[nodiscard]] const Entry* find(std::string_view heat) const;
  /// A name in the table that differs only in letter case or leading zeros; empty if none does.
  [[nodiscard]] std::string_view similar_name(std::string_view heat) const;
  [[nodiscard]] bool names_heats() const { return names_heats_; }
  [[nodiscard]] const std::string& source() const { return source_; }

 private:
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::string, std::string> names_by_loose_name_;
  bool names_heats_;
  std::string source_;
};

}  // namespace remelt::model
