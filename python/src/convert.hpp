#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/result.hpp"

/// Tables and results to and from Python's objects.
namespace remelt::python {

namespace nb = nanobind;

template <std::size_t dimensions>
using Numbers = nb::ndarray<const double, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;

/// A NumPy array that owns these values.
template <class Number>
[[nodiscard]] nb::object to_array(std::vector<Number> values) {
  auto* held = new std::vector<Number>(std::move(values));
  const nb::capsule owner(
      held, [](void* vector) noexcept { delete static_cast<std::vector<Number>*>(vector); });
  return nb::ndarray<nb::numpy, Number>(held->data(), {held->size()}, owner).cast();
}

/// A str as UTF-8. Python's escapes for the bytes of a file's name become those bytes again.
/// Throws InputError for any other lone surrogate.
[[nodiscard]] std::string to_text(nb::handle text);

/// Bytes that are not UTF-8, as a file's name in a note may hold, become U+FFFD.
[[nodiscard]] nb::object to_python(std::string_view text);

/// From columns of equal length by name: arrays of float64, or lists of str.
[[nodiscard]] Table to_table(const nb::dict& columns);

/// Title, columns, notes, facts, failed rows, and sections as key, title and columns.
[[nodiscard]] nb::tuple to_python(const Result& result);

}  // namespace remelt::python
