#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "remelt/core/composition.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::model {

struct Melt {
  Composition composition;
  std::bitset<elements.size()> absent;  ///< the elements not given, which count as 0
};

/// The element columns of a table of Al-Si melts. Only Si is required.
class MeltColumns {
 public:
  /// Throws InputError if the table has no Si. The records must outlive this.
  explicit MeltColumns(const io::Records& records);

  /// Unreadable cells and contents that cast::scheil_path would refuse are the reader's faults.
  [[nodiscard]] Melt read(RowReader& reader) const;

 private:
  std::vector<NumberColumn> columns_;
};

/// A sentence on which of Mg, Fe, Cu, Mn and Zn these melts lack, if they lack any.
[[nodiscard]] std::optional<std::string> absence_note(std::span<const Melt> melts);

}  // namespace remelt::model
