#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "remelt/io/records.hpp"
#include "remelt/model/described_heat.hpp"
#include "remelt/model/history_table.hpp"
#include "remelt/model/row_reader.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::model {

struct HeatRow {
  DescribedHeat described;
  std::string assumptions;  ///< "ramp_h 0.333, ..."
  std::string notes;
  std::string fault;                      ///< if not empty, the rest means nothing
  std::optional<wrought::Recipe> recipe;  ///< what its history was made from, unless one was given
};

/// The heats in a user's table. Rows can be read on any thread. The records must outlive it.
class HeatTable {
 public:
  /// Throws InputError if a needed column is missing, or there are no rows. A spec for all rows
  /// replaces their own, and its temper tells whether a heat with no cycle is aged at all.
  HeatTable(const io::Records& heats, const std::optional<io::Records>& histories,
            std::string_view spec = {});

  /// For choosing a cycle: the ageing columns are not read, and no recipe has a hold.
  [[nodiscard]] static HeatTable before_ageing(const io::Records& heats);

  [[nodiscard]] const io::Records& records() const { return records_; }
  [[nodiscard]] std::size_t size() const { return records_.table.rows(); }
  [[nodiscard]] std::string_view name(std::size_t row) const {
    return names_ == nullptr ? "" : (*names_)[row];
  }
  [[nodiscard]] HeatRow read(std::size_t row) const;

 private:
  class Row;

  const io::Records& records_;
  std::optional<HistoryTable> histories_;
  const TextCells* names_;
  const TextCells* tempers_;
  const TextCells* specs_;
  std::string spec_;
  const TextCells* quench_media_;
  std::vector<NumberColumn> elements_;
  NumberColumn solution_, quench_, prestrain_, storage_, ramp_;
  NumberColumn first_temperature_, first_time_, second_temperature_, second_time_;
  bool before_ageing_ = false;
};

}  // namespace remelt::model
