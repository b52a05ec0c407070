#include "remelt/io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <tuple>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"

namespace remelt::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error = errno) {
  throw InputError(fmt::format("cannot {} {}: {}", action, path.string(),
                               std::generic_category().message(error)));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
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
    if (links == max_links) fail("write", path, ELOOP);
    // /dev/stdout stays a stream when the shell has pointed it at a file.
    if (fs::equivalent(target.parent_path(), "/dev/fd", ignored)) return {path, true};
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return {target};
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

}  // namespace

std::string read_file(const std::string& path) {
  const Descriptor file(path == "-" ? ::dup(STDIN_FILENO)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) fail("read", path);
  require_size(status.st_size, path);
  std::string bytes;
  bytes.reserve(status.st_size + 1);  // a reader may add a last line end without a copy
  std::array<char, 65536> block;
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail("read", path);
    require_size(bytes.size() + count, path);
    bytes.append(block.data(), count);
  }
  return bytes;
}

void require_writable(const fs::path& path) {
  const auto [target, is_stream] = destination_of(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) fail("write", path, EISDIR);
  if (path.empty()) fail("write", path, ENOENT);
  if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail("write", path);
  if (is_stream) return;
  const fs::path folder = folder_of(target);
  if (!fs::is_directory(folder, ignored)) {
    throw InputError(fmt::format("cannot write {}: there is no folder {}; create it first",
                                 path.string(), folder.string()));
  }
  if (::access(folder.c_str(), W_OK | X_OK) != 0) fail("write", path);
}

void write_file(const fs::path& path, std::string_view bytes) {
  require_writable(path);
  const auto [target, is_stream] = destination_of(path);
  if (is_stream) {
    const Descriptor stream(::open(target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (stream.get() < 0 || !write_all(stream.get(), bytes)) fail("write", path);
    return;
  }
  struct stat old{};
  const bool replaces = ::stat(target.c_str(), &old) == 0;
  const mode_t mode = replaces ? old.st_mode & 0777 : 0666;
  const fs::path temporary =
      folder_of(target) / fmt::format(".remelt-{}-{:x}.tmp", ::getpid(), std::random_device()());
  const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (file.get() < 0) fail("write", path);
  // Shares and memory sticks may refuse both; the mode given to open is never wider than the old.
  if (replaces) {
    std::ignore = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
    std::ignore = ::fchmod(file.get(), mode);
  }
  if (!write_all(file.get(), bytes) || ::fsync(file.get()) != 0 ||
      ::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    ::unlink(temporary.c_str());
    fail("write", path, error);
  }
}

}  // namespace remelt::io
