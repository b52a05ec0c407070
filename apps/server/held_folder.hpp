#pragma once

#include <utility>
#include <vector>

#include "remelt/io/output_folder.hpp"
#include "shelf.hpp"

namespace remelt::server {

/// Keeps a job's fields in memory: all of them, or none if together they pass its capacity.
class HeldFolder final : public io::OutputFolder {
 public:
  explicit HeldFolder(std::size_t capacity) : capacity_(capacity) {}

  void add(const std::string& name, const io::FileContent& content) override {
    std::string bytes;
    content([&](std::string_view piece) {
      offered_ += piece.size();
      if (!overflowed()) bytes += piece;
    });
    if (overflowed()) {
      files_.clear();
      return;
    }
    bytes.shrink_to_fit();
    files_.push_back({name, std::make_shared<const std::string>(std::move(bytes))});
  }

  [[nodiscard]] std::size_t offered_bytes() const { return offered_; }
  [[nodiscard]] bool overflowed() const { return offered_ > capacity_; }
  [[nodiscard]] const std::vector<File>& files() const { return files_; }

 private:
  std::size_t capacity_;
  std::size_t offered_ = 0;
  std::vector<File> files_;
};

}  // namespace remelt::server
