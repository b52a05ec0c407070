#include "harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "remelt/core/control.hpp"
#include "remelt/io/render.hpp"

namespace remelt::fuzz {
namespace {

/// Takes the text up to a mark, and the mark.
std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "broken promise: {}\n", promise);
  std::abort();
}

std::vector<std::string_view> files_of(std::string_view bytes) {
  std::vector<std::string_view> files{take_until(bytes, '\f')};
  while (!bytes.empty()) files.push_back(take_until(bytes, '\f'));
  return files;
}

io::ReadOptions take_options(std::string_view& bytes) {
  io::ReadOptions options;
  while (bytes.starts_with("--")) {
    std::string_view line = take_until(bytes, '\n');
    const std::string_view option = take_until(line, ' ');
    const std::string_view name = take_until(line, '=');
    if (option == "--map") options.renamed.emplace_back(name, line);
    if (option == "--set") options.constants.emplace_back(name, line);
    if (option == "--sheet") options.sheet = name;
    if (option == "--every-row") options.every_row = true;
  }
  return options;
}

void check_table(const Table& table, const std::vector<std::string>& notes) {
  for (const Column& column : table.columns()) {
    require(
        std::visit([](const auto& cells) { return cells.size(); }, column.cells) == table.rows(),
        "columns have one length");
    if (const auto* numbers = std::get_if<NumberCells>(&column.cells)) {
      require(std::ranges::none_of(numbers->values, [](double x) { return std::isinf(x); }),
              "no number is infinite");
    }
  }
  // Writing costs more than reading, so the rows choose one format.
  const auto format = static_cast<io::Format>(table.rows() % static_cast<int>(io::Format::xlsx));
  std::ignore = io::render({.rows = table, .notes = notes}, format, 100);
}

void check_records(const io::Records& records) {
  const std::size_t rows = records.table.rows();
  require(records.lines.size() == rows, "each row has a line");
  require(records.faults.lower_bound(rows) == records.faults.end(), "each fault has a row");
  for (const auto& [column, cells] : records.qualifiers) {
    for (const auto& [row, qualifier] : cells) {
      require(row < rows && std::isfinite(qualifier.amount), "a qualifier has a row and an amount");
    }
  }
  check_table(records.table, records.notes);
}

}  // namespace remelt::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  remelt::with_threads(1, [&] {
    remelt::fuzz::attempt(
        [&] { remelt::fuzz::exercise({reinterpret_cast<const char*>(data), size}); });
  });
  return 0;
}
