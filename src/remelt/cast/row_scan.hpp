#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "remelt/cast/column_scan.hpp"
#include "remelt/cast/scene.hpp"

namespace remelt::cast::geometry {

/// Casts the rays along one axis of a grid, a row of columns at a time.
class RowScan {
 public:
  RowScan(const Scene& scene, const Grid& grid, Axes axes);

  /// Adds to `found`. `whole`, unless empty, holds the row's cells column by column, and gets the
  /// body of those that have no share. Rows may be scanned at once.
  void scan(std::size_t row, Findings& found, std::span<BodyIndex> whole = {}) const;

 private:
  using Lists = std::vector<std::vector<std::uint32_t>>;

  [[nodiscard]] Lists facets_by_column(std::size_t row) const;

  const Scene& scene_;
  const Grid& grid_;
  Axes axes_;
  double snap_;
  Lists facets_by_row_;
};

}  // namespace remelt::cast::geometry
