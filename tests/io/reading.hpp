#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

inline Records parsed(std::string_view bytes, const ReadOptions& options = {}) {
  return parse_records(bytes, "f.csv", options);
}

inline std::vector<double> numbers(const Records& records, std::string_view column) {
  const NumberCells* cells = records.table.numbers(column);
  return cells == nullptr ? std::vector<double>() : cells->values;
}

inline std::vector<std::string> texts(const Records& records, std::string_view column) {
  std::vector<std::string> all;
  const TextCells* cells = records.table.text(column);
  for (std::size_t row = 0; cells != nullptr && row < cells->size(); ++row) {
    all.emplace_back((*cells)[row]);
  }
  return all;
}

inline std::string names(const Records& records) {
  std::string all;
  for (const Column& column : records.table.columns()) all += column.name + '|';
  return all;
}

/// Every fault and note, one a line.
inline std::string remarks(const Records& records) {
  std::string all;
  for (const auto& [row, fault] : records.faults) all += fault.message + '\n';
  for (const std::string& note : records.notes) all += note + '\n';
  return all;
}

/// The message of the InputError that an action throws.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string refusal(std::string_view bytes, const ReadOptions& options = {}) {
  return error_of([&] { parsed(bytes, options); });
}

}  // namespace remelt::io
