#include "remelt/report/view.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "remelt/core/embedded.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_rows_to_read = 2000;
constexpr std::size_t most_bytes_to_read = 1'000'000;
constexpr std::size_t most_bytes_to_plot = 6'000'000;
constexpr std::size_t bytes_of_number = 8;
constexpr std::size_t longest_text = 2000;  // of one cell
constexpr std::size_t bins = 40;

/// As it is written in a table, which is shorter.
Json rounded(double value, Digits digits) {
  if (!std::isfinite(value)) return nullptr;
  std::string text;
  io::append_number(text, value, digits);
  return Json::parse(text);
}

Json summary_of(const std::vector<double>& all) {
  std::vector<double> values;
  std::ranges::copy_if(all, std::back_inserter(values), [](double x) { return std::isfinite(x); });
  if (values.empty()) return nullptr;
  const auto [low, high] = std::ranges::minmax(values);
  std::vector<std::size_t> counts(bins);
  for (const double value : values) {
    const double share = high > low ? ((value / 2) - (low / 2)) / ((high / 2) - (low / 2)) : 0;
    ++counts[std::min(static_cast<std::size_t>(share * bins), bins - 1)];
  }
  const auto middle = values.begin() + (std::ssize(values) / 2);
  std::ranges::nth_element(values, middle);
  const double below = values.size() % 2 == 1 ? *middle : *std::max_element(values.begin(), middle);
  return {{"count", values.size()},
          {"min", low},
          {"median", (below / 2) + (*middle / 2)},
          {"max", high},
          {"histogram", counts}};
}

std::size_t rows_that_fit(const Table& table, bool for_plotting) {
  const std::size_t rows = for_plotting ? table.rows() : std::min(table.rows(), most_rows_to_read);
  std::size_t bytes = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Column& column : table.columns()) {
      const auto* text = std::get_if<TextCells>(&column.cells);
      bytes += text == nullptr ? bytes_of_number : std::min((*text)[row].size(), longest_text) + 3;
    }
    if (bytes > (for_plotting ? most_bytes_to_plot : most_bytes_to_read)) return row;
  }
  return rows;
}

Json column_of(const Column& column, std::size_t rows) {
  Json json{{"name", column.name}, {"values", Json::array()}};
  Json& values = json["values"];
  if (const auto* text = std::get_if<TextCells>(&column.cells)) {
    for (std::size_t row = 0; row < rows; ++row) {
      values.push_back((*text)[row].substr(0, longest_text));
    }
    return json;
  }
  const auto& numbers = std::get<NumberCells>(column.cells);
  for (std::size_t row = 0; row < rows; ++row) {
    values.push_back(rounded(numbers.values[row], numbers.digits));
  }
  json["summary"] = summary_of(numbers.values);
  if (numbers.digits.kind == Digits::Kind::decimals) json["decimals"] = numbers.digits.count;
  for (const auto& [row, text] : numbers.unreadable) {
    if (row < rows) json["unreadable"][std::to_string(row)] = text.substr(0, longest_text);
  }
  return json;
}

Json table_of(std::string_view key, std::string_view title, const Table& table, bool for_plotting) {
  const std::size_t rows = rows_that_fit(table, for_plotting);
  Json columns = Json::array();
  for (const Column& column : table.columns()) columns.push_back(column_of(column, rows));
  return {{"key", key},
          {"title", title},
          {"forPlotting", for_plotting},
          {"total", table.rows()},
          {"columns", std::move(columns)}};
}

}  // namespace

std::string view_of(const Result& result, const Origin& origin) {
  Json view{{"command", origin.command}, {"options", Json::array()},
            {"version", version()},      {"facts", Json::object()},
            {"notes", result.notes},     {"failedRows", result.failed_rows}};
  for (const auto& [name, value] : origin.options) {
    view["options"].push_back(Json::array({name, value}));
  }
  for (const auto& [name, fact] : result.facts) {
    std::visit([&](const auto& value) { view["facts"][name] = value; }, fact);
  }
  view["tables"].push_back(table_of("rows", result.title, result.rows, false));
  for (const Section& section : result.sections) {
    view["tables"].push_back(
        table_of(section.key, section.title, section.table, section.for_plotting));
  }
  for (const Section& section : origin.pictures) {
    view["tables"].push_back(table_of(section.key, section.title, section.table, true));
  }
  std::string safe;
  for (const char letter : view.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace remelt::report
