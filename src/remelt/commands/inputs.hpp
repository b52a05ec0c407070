#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace remelt::model {
struct SdasModel;
struct StrengthModel;
}  // namespace remelt::model

namespace remelt::commands {

/// One of the two at most.
struct ParsedModel {
  std::shared_ptr<const model::StrengthModel> strength;
  std::shared_ptr<const model::SdasModel> sdas;
};

/// Where a command finds the files that its arguments name.
struct Inputs {
  /// Bytes, in place of a file of that name.
  std::map<std::string, std::shared_ptr<const std::string>> held;
  std::map<std::string, ParsedModel> models;  ///< those of them that are already parsed
  bool from_disk = true;                      ///< whether any other name is a path
  /// Gains each path that is read, such as a case's meshes, so that no output lands on one.
  std::vector<std::string>* opened = nullptr;

  /// "-" is standard input. Throws InputError if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] bool is_path(const std::string& name) const {
    return from_disk && !held.contains(name);
  }
  [[nodiscard]] ParsedModel parsed(const std::string& name) const {
    return models.contains(name) ? models.at(name) : ParsedModel();
  }
};

/// A file's name in a message.
[[nodiscard]] std::string source_name(const std::string& name);

}  // namespace remelt::commands
