#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "remelt/core/table.hpp"

namespace remelt {

/// A table beside the main one.
struct Section {
  std::string key;    ///< its name in JSON, and its file's name in an output folder
  std::string title;  ///< its heading for a reader
  Table table;
  bool for_plotting = false;  ///< too long to read, so text leaves it out
};

/// What a job returns. A front only renders it.
struct Result {
  std::string title;  ///< heading of the main table; may be empty
  Table rows;
  std::vector<Section> sections;
  /// Single figures and names, such as the model that answered.
  std::vector<std::pair<std::string, std::variant<std::string, double>>> facts;
  std::vector<std::string> notes;
  std::size_t failed_rows = 0;
};

}  // namespace remelt
