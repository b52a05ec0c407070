#pragma once

#include <algorithm>
#include <any>
#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "remelt/io/limits.hpp"

namespace remelt::server {

/// 128 random bits, in hexadecimal.
[[nodiscard]] std::string new_id();

struct File {
  std::string name;
  std::shared_ptr<const std::string> bytes;
};

/// All that the server keeps between requests. When it is full, what was used longest ago goes.
class Shelf {
 public:
  explicit Shelf(std::size_t capacity) : capacity_(capacity) {}

  /// The most bytes of one file.
  [[nodiscard]] std::size_t largest() const { return std::min(capacity_ / 2, io::max_file_bytes); }

  /// False if it is larger than the whole shelf.
  template <class Item>
  bool put(const std::string& id, Item item, std::size_t bytes) {
    return put_any(id, std::make_shared<const Item>(std::move(item)), bytes);
  }

  /// Returns the file's id.
  std::string put(const File& file);

  /// Null if there is nothing of this kind under the id.
  template <class Item>
  [[nodiscard]] std::shared_ptr<const Item> find(const std::string& id) {
    const std::any found = find_any(id);
    const auto* item = std::any_cast<std::shared_ptr<const Item>>(&found);
    return item == nullptr ? nullptr : *item;
  }

 private:
  struct Entry {
    std::string id;
    std::any item;
    std::size_t bytes;
  };

  bool put_any(const std::string& id, std::any item, std::size_t bytes);
  std::any find_any(const std::string& id);

  std::size_t capacity_;
  std::size_t used_ = 0;
  std::mutex mutex_;
  std::list<Entry> by_use_;  ///< the latest first
  std::map<std::string, std::list<Entry>::iterator> by_id_;
};

}  // namespace remelt::server
