#pragma once

#include <vector>

#include "remelt/commands/command.hpp"
#include "remelt/io/records.hpp"

/// Opening the tables that a command's arguments name.
namespace remelt::commands {

/// The options of a command that reads a table: its input, these others, and how to read it.
[[nodiscard]] std::vector<Option> table_options(Option input, const std::vector<Option>& others);
/// The same, for a table that others can be joined to.
[[nodiscard]] std::vector<Option> joined_options(Option input, std::vector<Option> others);

/// What --set, --map, --sheet and --mapping say. The first three go before the last.
[[nodiscard]] io::ReadOptions read_options(const Arguments& arguments);

/// The cells of a file, and the options that concern them.
struct OpenTable {
  std::string source;
  io::Grid grid;
  io::ReadOptions options;

  [[nodiscard]] io::Records records() const { return io::interpret(grid, source, options); }
};

struct SheetName {
  std::string file;
  std::string sheet;  ///< may be empty
};

/// The parts of NAME.xlsx#SHEET; any other name is a file's alone.
[[nodiscard]] SheetName split_sheet(const std::string& name);

/// The input, from its bytes.
[[nodiscard]] OpenTable open_input(const Arguments& arguments, std::string bytes);
/// A further file; NAME#SHEET picks a workbook's sheet. It takes the renamings that fit it.
[[nodiscard]] OpenTable open_other(const Arguments& arguments, const std::string& name);

/// The input, with the tables of --join. Throws InputError for a --map that fits none of them and
/// was not used elsewhere.
[[nodiscard]] io::Records read_input(const Arguments& arguments,
                                     const io::ReadOptions& elsewhere = {});

}  // namespace remelt::commands
