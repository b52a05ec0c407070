#include "remelt/model/test_groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace remelt::model {
namespace {

/// Two analyses of one melt may differ by this much in an element, by judgement [wt%].
constexpr double repeatability = 0.01 + 1e-9;

using Analysis = std::array<double, 6>;

struct Group {
  Analysis analysis{};  ///< the least, if it has several
  std::size_t tests = 0;
  bool named = false;
  std::string joins;

  /// Several tests under one name show that the name is not just a specimen's.
  [[nodiscard]] bool is_loose() const { return tests == 1 || !named; }
  [[nodiscard]] bool is_near(const Group* other) const {
    return std::ranges::equal(analysis, other->analysis,
                              [](double a, double b) { return std::abs(a - b) <= repeatability; });
  }
};

}  // namespace

std::size_t join_alike_groups(std::span<TensileTest> tests) {
  std::map<std::string, Group> groups;
  for (const TensileTest& test : tests) {
    const Composition& alloy = test.described.heat.composition;
    const Analysis analysis{alloy.mg, alloy.si, alloy.fe, alloy.mn, alloy.cu, alloy.cr};
    Group& group =
        groups.try_emplace(test.group, Group{analysis, 0, test.group == test.name, test.group})
            .first->second;
    group.analysis = std::min(group.analysis, analysis);
    ++group.tests;
  }
  std::vector<Group*> order;
  order.reserve(groups.size());
  for (auto& [name, group] : groups) order.push_back(&group);
  std::ranges::stable_sort(order, {}, &Group::analysis);

  // Each is compared with the first of a cluster, so that no chain links a whole plant.
  std::deque<const Group*> firsts;
  std::size_t joined = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    Group& group = *order[i];
    const Group* alike = i > 0 && order[i - 1]->analysis == group.analysis ? order[i - 1] : nullptr;
    if (alike == nullptr && group.is_loose()) {
      while (!firsts.empty() && firsts.front()->analysis[0] < group.analysis[0] - repeatability) {
        firsts.pop_front();
      }
      const auto near =
          std::ranges::find_if(firsts, [&](const Group* first) { return group.is_near(first); });
      if (near == firsts.end()) {
        firsts.push_back(&group);
      } else {
        alike = *near;
      }
    }
    if (alike == nullptr) continue;
    group.joins = alike->joins;
    ++joined;
  }
  for (TensileTest& test : tests) test.group = groups.at(test.group).joins;
  return joined;
}

}  // namespace remelt::model
