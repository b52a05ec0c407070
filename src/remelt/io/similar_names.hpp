#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace remelt::io {

/// What stands before a name's longest number, in its plain form: the furnace of A417, the year of
/// 26-0417. A plain form lacks what typists change: letter case, leading zeros and punctuation.
[[nodiscard]] std::string series_of(std::string_view name);

/// Finds the names that may mean the same heat as another, in constant time.
class SimilarNames {
 public:
  /// The name must outlive this, and comes once.
  void add(std::string_view name);

  /// Up to three names with the same plain form or, failing that, with a prefix (H0417) or a
  /// suffix (417-A) more or less. Two prefixes or two suffixes that differ are never alike.
  [[nodiscard]] std::vector<std::string_view> like(std::string_view name) const;

 private:
  /// By the ends that were cut from a name, then by what remains.
  std::array<std::unordered_map<std::string, std::vector<std::string_view>>, 4> names_;
};

}  // namespace remelt::io
