#include "convert.hpp"

#include <fmt/format.h>
#include <nanobind/stl/string_view.h>

#include "remelt/core/error.hpp"

namespace remelt::python {

nb::object to_python(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

namespace {

using python::to_python;

[[noreturn]] void refuse_surrogate(std::string_view place, nb::handle text) {
  throw InputError(fmt::format(
      "{}{:.80} holds a lone surrogate, which is no text: read the data with its true encoding",
      place, nb::repr(text).c_str()));
}

nb::object to_python(double number) { return nb::float_(number); }

nb::object to_python(const NumberCells& cells) { return to_array(cells.values); }

/// Equal neighbours, as most notes are, share one string.
nb::object to_python(const TextCells& cells) {
  nb::list texts;
  nb::object text;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (row == 0 || cells[row] != cells[row - 1]) text = to_python(cells[row]);
    texts.append(text);
  }
  return texts;
}

template <class... Kinds>
nb::object to_python(const std::variant<Kinds...>& either) {
  return std::visit([](const auto& value) { return to_python(value); }, either);
}

nb::dict to_python(const Table& table) {
  nb::dict columns;
  for (const Column& column : table.columns()) {
    columns[to_python(column.name)] = to_python(column.cells);
  }
  return columns;
}

}  // namespace

std::string to_text(nb::handle text) {
  const nb::object bytes =
      nb::steal(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
  if (!bytes.is_valid()) {
    PyErr_Clear();
    refuse_surrogate("", text);
  }
  const auto encoded = nb::borrow<nb::bytes>(bytes);
  return {encoded.c_str(), encoded.size()};
}

Table to_table(const nb::dict& columns) {
  Table table;
  for (const auto [key, cells] : columns) {
    std::string_view name;
    if (!nb::try_cast(key, name)) refuse_surrogate("the header ", key);
    if (nb::isinstance<nb::list>(cells)) {
      TextCells texts;
      for (const nb::handle cell : nb::borrow<nb::list>(cells)) {
        std::string_view text;
        if (!nb::try_cast(cell, text)) {
          refuse_surrogate(fmt::format("line {}, column {}: ", texts.size() + 2, name), cell);
        }
        texts.push_back(text);
      }
      table.set({std::string(name), std::move(texts)});
    } else {
      const auto numbers = nb::cast<Numbers<1>>(cells);
      table.set_numbers(std::string(name), {numbers.data(), numbers.data() + numbers.size()});
    }
  }
  return table;
}

nb::tuple to_python(const Result& result) {
  nb::list notes;
  for (const std::string& note : result.notes) notes.append(to_python(note));
  nb::dict facts;
  for (const auto& [name, value] : result.facts) facts[to_python(name)] = to_python(value);
  nb::list sections;
  for (const Section& section : result.sections) {
    sections.append(
        nb::make_tuple(to_python(section.key), to_python(section.title), to_python(section.table)));
  }
  return nb::make_tuple(to_python(result.title), to_python(result.rows), notes, facts,
                        result.failed_rows, sections);
}

}  // namespace remelt::python
