#pragma once

#include <map>
#include <string>
#include <vector>

#include "remelt/commands/command.hpp"
#include "shelf.hpp"

/// Running one command on held files.
namespace remelt::server {

/// The commands, without the options that write to a path.
[[nodiscard]] const std::vector<commands::Command>& served_commands();

struct Task {
  const commands::Command* command = nullptr;
  std::vector<std::pair<std::string, std::string>> options;
  std::map<std::string, File> files;  ///< by id
  std::map<std::string, std::string> texts;
  bool pictures = true;
  bool fields = false;  ///< whether to keep the fields of a job that need not write any
  int threads = 0;
};

/// What came of a task.
struct Ending {
  enum class State : unsigned char { done, failed, cancelled };
  struct Product {
    std::string id;
    std::string name;
  };

  State state = State::done;
  std::string error;
  Result result;
  report::Origin origin;
  std::string view;  ///< JSON; empty if there is nothing to show
  std::vector<Product> products;

  /// About the memory that it holds.
  [[nodiscard]] std::size_t bytes() const;
};

/// Every fault ends up in the ending. Its products go on the shelf.
[[nodiscard]] Ending perform(Task task, Shelf& shelf, const Control& control);

}  // namespace remelt::server
