#include "remelt/io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "remelt/core/error.hpp"
#include "remelt/io/descriptor.hpp"
#include "remelt/io/limits.hpp"

namespace remelt::io {
namespace {

[[noreturn]] void fail(const std::string& path, int error = errno) {
  throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(error)));
}

}  // namespace

std::string read_file(const std::string& path) {
  const Descriptor file(path == "-" ? ::dup(STDIN_FILENO)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) fail(path);
  require_size(status.st_size, path);
  std::string bytes;
  bytes.reserve(status.st_size + 1);  // a reader may add a last line end without a copy
  std::array<char, 65536> block;
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail(path);
    require_size(bytes.size() + count, path);
    bytes.append(block.data(), count);
  }
  return bytes;
}

}  // namespace remelt::io
