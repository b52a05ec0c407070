#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "remelt/io/vtk_writer.hpp"

namespace remelt::jobs {

/// Files that replace their namesakes in a folder together. Until commit they wait in a hidden
/// folder inside it, so a run that stops or fails leaves the folder as it was.
class ResultFolder {
 public:
  /// Creates the folder if need be. Throws InputError if it cannot be written to.
  explicit ResultFolder(std::filesystem::path path);
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;
  ~ResultFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void add(const std::string& name, std::string_view bytes);
  void add(const std::string& name, const std::function<void(const io::ByteSink&)>& write);
  /// A file of an earlier run, to go at commit.
  void supersede(const std::string& name) { superseded_.push_back(name); }
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path waiting_;
  bool created_ = false;
  std::vector<std::string> added_;
  std::vector<std::string> superseded_;
};

}  // namespace remelt::jobs
