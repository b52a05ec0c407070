#include "remelt/learn/folds.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "remelt/core/error.hpp"

namespace remelt::learn {

std::vector<std::size_t> grouped_folds(std::span<const std::size_t> groups,
                                       std::size_t fold_count) {
  if (fold_count == 0) throw InputError("cross-validation needs at least one fold");
  using Tally = std::pair<std::size_t, std::size_t>;  // rows, and the group or fold that has them

  std::map<std::size_t, std::size_t> rows_of;
  for (const std::size_t group : groups) ++rows_of[group];
  std::vector<Tally> by_size;
  by_size.reserve(rows_of.size());
  for (const auto& [group, rows] : rows_of) by_size.emplace_back(rows, group);
  std::ranges::stable_sort(by_size, std::greater{}, &Tally::first);

  // The largest group that is left goes to the emptiest fold.
  std::priority_queue<Tally, std::vector<Tally>, std::greater<>> emptiest;
  for (std::size_t fold = 0; fold < std::min(fold_count, by_size.size()); ++fold) {
    emptiest.emplace(0, fold);
  }
  std::map<std::size_t, std::size_t> fold_of;
  for (const auto& [rows, group] : by_size) {
    const auto [filled, fold] = emptiest.top();
    emptiest.pop();
    emptiest.emplace(filled + rows, fold);
    fold_of[group] = fold;
  }

  std::vector<std::size_t> folds;
  folds.reserve(groups.size());
  for (const std::size_t group : groups) folds.push_back(fold_of[group]);
  return folds;
}

std::vector<std::size_t> numbered(std::span<const std::string_view> names) {
  std::map<std::string_view, std::size_t> numbers;
  for (const std::string_view name : names) numbers.emplace(name, 0);
  for (std::size_t next = 0; auto& [name, number] : numbers) number = next++;
  std::vector<std::size_t> found(names.size());
  std::ranges::transform(names, found.begin(),
                         [&](std::string_view name) { return numbers[name]; });
  return found;
}

}  // namespace remelt::learn
