#include "remelt/model/row_reader.hpp"

#include <fmt/format.h>

namespace remelt::model {

RowReader::RowReader(const io::Records& records, std::size_t row) : records_(records), row_(row) {
  take_faults_of("");
  misaligned_ = !fault_.empty();
}

double RowReader::optional(const NumberColumn& column) {
  if (column.cells_ == nullptr || misaligned_) return no_value;
  const double value = column.cells_->values[row_];
  if (!has_value(value)) {
    take_faults_of(column.name_);
    return no_value;
  }
  const Limits& limits = column.limits_;
  if (limits.low <= value && value <= limits.high) return value;
  add_fault(column.name_,
            fmt::format("{:g} is outside {:g} to {:g}{}{}: {}", value, limits.low, limits.high,
                        limits.unit.empty() ? "" : " ", limits.unit, limits.hint));
  return no_value;
}

double RowReader::required(const NumberColumn& column) {
  const std::size_t known_faults = fault_.size();
  const double value = optional(column);
  if (!has_value(value) && fault_.size() == known_faults) {
    add_fault(column.name_, "the cell is empty: give a value");
  }
  return value;
}

void RowReader::add_fault(std::string_view column, std::string_view problem) {
  if (misaligned_) return;
  append_note(fault_, fmt::format("{}: {}", records_.locate(row_, column), problem));
}

void RowReader::take_faults_of(std::string_view column) {
  for (auto [fault, end] = records_.faults.equal_range(row_); fault != end; ++fault) {
    if (fault->second.column == column) append_note(fault_, fault->second.message);
  }
}

}  // namespace remelt::model
