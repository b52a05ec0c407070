#include "shelf.hpp"

#include <fmt/format.h>

#include <random>

namespace remelt::server {

std::string new_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::string Shelf::put(const File& file) {
  std::string id = new_id();
  put(id, file, file.name.size() + file.bytes->capacity());
  return id;
}

bool Shelf::put_any(const std::string& id, std::any item, std::size_t bytes) {
  constexpr std::size_t bookkeeping = 1000;  // so that empty files are bounded too
  bytes += bookkeeping;
  if (bytes > capacity_) return false;
  std::list<Entry> dropped;  // freed after the lock
  const std::scoped_lock lock(mutex_);
  if (by_id_.contains(id)) return true;
  while (used_ + bytes > capacity_) {
    used_ -= by_use_.back().bytes;
    by_id_.erase(by_use_.back().id);
    dropped.splice(dropped.end(), by_use_, std::prev(by_use_.end()));
  }
  by_use_.push_front({id, std::move(item), bytes});
  by_id_[id] = by_use_.begin();
  used_ += bytes;
  return true;
}

std::any Shelf::find_any(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return {};
  by_use_.splice(by_use_.begin(), by_use_, found->second);
  return found->second->item;
}

}  // namespace remelt::server
