#include "remelt/jobs/cast_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"

namespace remelt::jobs {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw InputError(
      fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(error)));
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

ResultFolder::ResultFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  created_ = fs::create_directory(path_, error);
  if (error) fail(path_, error.value());
  std::string name = path_ / ".remelt-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) fail(path_);
  waiting_ = name;
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  fs::remove_all(waiting_, ignored);
  if (created_) fs::remove(path_, ignored);  // only if it is empty
}

void ResultFolder::add(const std::string& name, std::string_view bytes) {
  add(name, [&](const io::ByteSink& sink) { sink(bytes); });
}

void ResultFolder::add(const std::string& name,
                       const std::function<void(const io::ByteSink&)>& write) {
  const fs::path target = path_ / name;
  io::require_writable(target);
  const std::unique_ptr<std::FILE, Close> file(std::fopen((waiting_ / name).c_str(), "wb"));
  if (!file) fail(target);
  write([&](std::string_view bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) fail(target);
  });
  if (std::fflush(file.get()) != 0 || ::fsync(::fileno(file.get())) != 0) fail(target);
  std::error_code ignored;  // shares and memory sticks may refuse
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
    fs::permissions(waiting_ / name, old.permissions(), ignored);
  }
  added_.push_back(name);
}

void ResultFolder::commit() {
  for (const std::string& name : added_) fs::rename(waiting_ / name, path_ / name);
  for (const std::string& name : superseded_) fs::remove(path_ / name);
  added_.clear();
  superseded_.clear();
}

}  // namespace remelt::jobs
