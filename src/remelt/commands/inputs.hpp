#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace remelt::model {
struct StrengthModel;
}

namespace remelt::commands {

/// Where a command finds the files that its arguments name.
struct Inputs {
  template <class Content>
  using ByName = std::map<std::string, std::shared_ptr<const Content>, std::less<>>;

  ByName<std::string> held;             ///< bytes, in place of a file of that name
  ByName<model::StrengthModel> models;  ///< already parsed, likewise
  bool from_disk = true;                ///< whether any other name is a path

  /// "-" is standard input. Throws InputError if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] bool is_path(const std::string& name) const {
    return from_disk && !held.contains(name) && !models.contains(name);
  }
};

/// A file's name in a message.
[[nodiscard]] std::string source_name(const std::string& name);

}  // namespace remelt::commands
