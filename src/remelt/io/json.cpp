#include "remelt/io/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/core/embedded.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::io {
namespace {

void append_string(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    out.append(1, '"').append(text).push_back('"');
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void append_value(std::string& out, double value, Digits digits = {}) {
  if (std::isfinite(value)) {
    append_number(out, value, digits);
  } else {
    out += "null";
  }
}

void append_key(std::string& out, std::string_view key) {
  out += ",\n";
  append_string(out, key);
  out += ": ";
}

void append_rows(std::string& out, const Table& table) {
  const std::vector<Column>& columns = table.columns();
  std::vector<std::string> keys(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    keys[i] = i == 0 ? "{" : ", ";
    append_string(keys[i], columns[i].name);
    keys[i] += ": ";
  }
  out += '[';
  for (std::size_t row = 0, rows = table.rows(); row < rows; ++row) {
    out += row == 0 ? "\n  " : ",\n  ";
    for (std::size_t i = 0; i < columns.size(); ++i) {
      out += keys[i];
      if (const auto* numbers = std::get_if<NumberCells>(&columns[i].cells)) {
        append_value(out, numbers->values[row], numbers->digits);
      } else {
        append_string(out, std::get<TextCells>(columns[i].cells)[row]);
      }
    }
    out += '}';
  }
  out += ']';
}

}  // namespace

std::string to_json(const Result& result) {
  std::string out = "{\"version\": ";
  append_string(out, version());
  for (const auto& [key, fact] : result.facts) {
    append_key(out, key);
    if (const double* number = std::get_if<double>(&fact)) {
      append_value(out, *number);
    } else {
      append_string(out, std::get<std::string>(fact));
    }
  }
  append_key(out, "rows");
  append_rows(out, result.rows);
  for (const Section& section : result.sections) {
    append_key(out, section.key);
    append_rows(out, section.table);
  }
  append_key(out, "notes");
  out += '[';
  for (std::size_t i = 0; i < result.notes.size(); ++i) {
    out += i == 0 ? "\n  " : ",\n  ";
    append_string(out, result.notes[i]);
  }
  out += "]}\n";
  return out;
}

}  // namespace remelt::io
