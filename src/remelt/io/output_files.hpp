#pragma once

#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "remelt/io/descriptor.hpp"
#include "remelt/io/output_folder.hpp"

namespace remelt::io {

/// The files of one run. Each waits in a hidden folder beside its place until all are on the disk,
/// so a failure, a crash or a full disk leaves the old ones whole. Failures throw InputError.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// A device or a pipe cannot wait, and gets its bytes at once.
  void add(const std::filesystem::path& path, const FileContent& content);
  void add(const std::filesystem::path& path, std::string_view bytes);
  void remove(const std::filesystem::path& path) { removed_.push_back(path); }
  /// One that was not there goes again if it stays empty.
  void make_folder(const std::filesystem::path& path);

  /// The files that commit would replace or remove.
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;
  void commit();

 private:
  /// Its lock tells it from one that a killed run left, which the next run there removes.
  struct HiddenFolder {
    explicit HiddenFolder(const std::filesystem::path& parent);
    HiddenFolder(const HiddenFolder&) = delete;
    HiddenFolder& operator=(const HiddenFolder&) = delete;
    ~HiddenFolder();

    std::filesystem::path path;
    Descriptor lock;
  };
  struct Waiting {
    std::filesystem::path copy;
    std::filesystem::path target;
  };

  std::map<std::filesystem::path, HiddenFolder> hidden_;  ///< by parent
  std::vector<Waiting> waiting_;
  std::vector<std::filesystem::path> removed_;
  std::vector<std::filesystem::path> made_;
};

/// A folder on the disk, whose files are among a run's.
class DiskFolder final : public OutputFolder {
 public:
  DiskFolder(OutputFiles& files, std::filesystem::path path);

  using OutputFolder::add;
  void add(const std::string& name, const FileContent& content) override;
  [[nodiscard]] bool holds(const std::string& name) const override;
  void supersede(const std::string& name) override;

 private:
  OutputFiles& files_;
  std::filesystem::path path_;
};

/// For a run with one file.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError if writing is bound to fail, so that a long job can refuse at its start.
void require_writable(const std::filesystem::path& path);

}  // namespace remelt::io
