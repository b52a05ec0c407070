#include "convert.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

namespace remelt::python {
namespace {

/// A file's name in a note need not be UTF-8.
nb::object to_python(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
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

Table to_table(const nb::dict& columns) {
  Table table;
  for (const auto [name, cells] : columns) {
    if (nb::isinstance<nb::list>(cells)) {
      TextCells texts;
      for (const nb::handle cell : nb::borrow<nb::list>(cells)) {
        texts.push_back(nb::cast<std::string_view>(cell));
      }
      table.set({nb::cast<std::string>(name), std::move(texts)});
    } else {
      const auto numbers = nb::cast<Numbers<1>>(cells);
      table.set_numbers(nb::cast<std::string>(name),
                        {numbers.data(), numbers.data() + numbers.size()});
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
