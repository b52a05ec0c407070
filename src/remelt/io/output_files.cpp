#include "remelt/io/output_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <tuple>

#include "remelt/core/error.hpp"

namespace remelt::io {
namespace {

namespace fs = std::filesystem;

std::string failure(const fs::path& path, int error) {
  return fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(error));
}

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw InputError(failure(path, error));
}

/// Where the bytes for a path go.
struct Destination {
  fs::path path;
  bool is_stream = false;  ///< a device, a pipe or an open descriptor: it cannot be replaced
};

Destination destination_of(const fs::path& path) {
  constexpr int max_links = 40;
  std::error_code ignored;
  if (fs::is_other(path, ignored)) return {path, true};
  fs::path target = path;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == max_links) fail(path, ELOOP);
    // /dev/stdout stays a stream when the shell has pointed it at a file.
    if (fs::equivalent(target.parent_path(), "/dev/fd", ignored)) return {path, true};
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return {target};
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// With the machine's name, since another machine on a share may not see our locks.
std::string hidden_prefix() {
  std::array<char, 65> machine{};
  ::gethostname(machine.data(), machine.size() - 1);
  return fmt::format(".remelt-{}.", machine.data());
}

constexpr std::string_view random_part = "XXXXXX";

int open_folder(const fs::path& path) {
  return ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/// Removes what killed runs left. An empty hidden folder may be one that is not yet locked.
void sweep(const fs::path& parent) {
  const std::string prefix = hidden_prefix();
  std::error_code unlisted;
  for (fs::directory_iterator entry(parent, unlisted), end; entry != end;
       entry.increment(unlisted)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix) || name.size() != prefix.size() + random_part.size()) continue;
    std::error_code ignored;
    if (fs::is_empty(entry->path(), ignored)) continue;
    const Descriptor folder(open_folder(entry->path()));
    if (::flock(folder.get(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(entry->path(), ignored);
  }
}

fs::path new_hidden_folder(const fs::path& parent) {
  sweep(parent);
  std::string name = parent / hidden_prefix().append(random_part);
  if (::mkdtemp(name.data()) == nullptr) fail(parent / "");
  return name;
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, Close>;

/// Messages name the user's path, not the copy's.
OpenFile written(const fs::path& copy, const char* mode, const FileContent& content,
                 const fs::path& path) {
  OpenFile file(std::fopen(copy.c_str(), mode));
  if (!file) fail(path);
  content([&](std::string_view bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) fail(path);
  });
  if (std::fflush(file.get()) != 0) fail(path);
  return file;
}

}  // namespace

OutputFiles::HiddenFolder::HiddenFolder(const fs::path& parent)
    : path(new_hidden_folder(parent)), lock(open_folder(path)) {
  ::flock(lock.get(), LOCK_EX);  // Where this fails, so does the sweep's.
}

OutputFiles::HiddenFolder::~HiddenFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

OutputFiles::~OutputFiles() {
  hidden_.clear();
  for (const fs::path& folder : made_) ::rmdir(folder.c_str());
}

void OutputFiles::add(const fs::path& path, const FileContent& content) {
  require_writable(path);
  const auto [target, is_stream] = destination_of(path);
  if (is_stream) {
    written(target, "ae", content, path);
    return;
  }
  const fs::path parent = folder_of(target);
  const fs::path copy = hidden_.try_emplace(parent, parent).first->second.path / target.filename();
  const OpenFile file = written(copy, "wxe", content, path);
  const int number = ::fileno(file.get());
  if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {  // Shares and sticks may refuse.
    std::ignore = ::fchown(number, static_cast<uid_t>(-1), old.st_gid);
    std::ignore = ::fchmod(number, old.st_mode & 0777);
  }
  if (::fsync(number) != 0) fail(path);
  waiting_.push_back({copy, target});
}

void OutputFiles::add(const fs::path& path, std::string_view bytes) {
  add(path, [&](const ByteSink& sink) { sink(bytes); });
}

void OutputFiles::make_folder(const fs::path& path) {
  std::error_code error;
  if (fs::create_directory(path, error)) made_.push_back(path);
  if (error) fail(path, error.value());
}

std::vector<fs::path> OutputFiles::paths() const {
  std::vector<fs::path> all = removed_;
  for (const Waiting& file : waiting_) all.push_back(file.target);
  return all;
}

void OutputFiles::commit() {
  for (const Waiting& file : waiting_) {
    if (::rename(file.copy.c_str(), file.target.c_str()) == 0) continue;
    std::string message = failure(file.target, errno);
    if (&file != &waiting_.front()) {
      message += fmt::format("; the files before it, from {} on, are already new",
                             waiting_.front().target.string());
    }
    throw InputError(message);
  }
  for (const fs::path& path : removed_) fs::remove(path);
  waiting_.clear();
  removed_.clear();
}

DiskFolder::DiskFolder(OutputFiles& files, fs::path path) : files_(files), path_(std::move(path)) {
  files_.make_folder(path_);
}

void DiskFolder::add(const std::string& name, const FileContent& content) {
  files_.add(path_ / name, content);
}

bool DiskFolder::holds(const std::string& name) const { return fs::exists(path_ / name); }

void DiskFolder::supersede(const std::string& name) { files_.remove(path_ / name); }

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFiles files;
  files.add(path, bytes);
  files.commit();
}

void require_writable(const fs::path& path) {
  const auto [target, is_stream] = destination_of(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) fail(path, EISDIR);
  if (path.empty()) fail(path, ENOENT);
  if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail(path);
  if (is_stream) return;
  const fs::path folder = folder_of(target);
  if (!fs::is_directory(folder, ignored)) {
    throw InputError(fmt::format("cannot write {}: there is no folder {}; create it first",
                                 path.string(), folder.string()));
  }
  if (::access(folder.c_str(), W_OK | X_OK) != 0) fail(path);
}

}  // namespace remelt::io
