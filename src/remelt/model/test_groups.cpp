#include "remelt/model/test_groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace remelt::model {
namespace {

/// Two analyses of one melt may differ by the first of these in an element, by judgement. The rest
/// divide a cluster that is too large for one melt [wt%].
constexpr std::array tolerances{0.01, 0.005, 0.002, 0.0};
/// Named specimens of one melt and one treatment, by judgement.
constexpr std::size_t most_replicates = 20;

using Analysis = std::array<double, 6>;

struct Group {
  Analysis analysis{};  ///< the least, if it has several
  long treatment = 0;   ///< a class of exposure, 28 % wide; of its first test
  std::size_t tests = 0;
  bool named = false;
  const std::string* name = nullptr;
  const Group* joins = nullptr;

  /// Several tests under one name show that the name is not just a specimen's.
  [[nodiscard]] bool is_loose() const { return tests == 1 || !named; }
  [[nodiscard]] bool is_near(const Group* other, double tolerance) const {
    return std::ranges::equal(analysis, other->analysis,
                              [&](double a, double b) { return std::abs(a - b) <= tolerance; });
  }
};

/// Each is compared with the first of a cluster, so that no chain links a whole plant.
void cluster(std::span<Group*> order, double tolerance) {
  std::ranges::stable_sort(
      order, {}, [](const Group* group) { return std::pair(group->analysis, group->is_loose()); });
  std::deque<const Group*> firsts;
  for (std::size_t i = 0; i < order.size(); ++i) {
    Group& group = *order[i];
    group.joins = &group;
    if (!group.is_loose()) continue;
    if (i > 0 && order[i - 1]->analysis == group.analysis) {
      group.joins = order[i - 1]->joins;
      continue;
    }
    while (!firsts.empty() && firsts.front()->analysis[0] < group.analysis[0] - tolerance) {
      firsts.pop_front();
    }
    const auto near = std::ranges::find_if(
        firsts, [&](const Group* first) { return group.is_near(first, tolerance); });
    if (near == firsts.end()) {
      firsts.push_back(&group);
    } else {
      group.joins = *near;
    }
  }
}

void keep_crowded(std::vector<Group*>& groups) {
  std::map<std::pair<const Group*, long>, std::size_t> replicates;
  std::set<const Group*> crowded;
  for (const Group* group : groups) {
    if (!group->named || !group->is_loose()) continue;
    if (++replicates[{group->joins, group->treatment}] > most_replicates) {
      crowded.insert(group->joins);
    }
  }
  std::erase_if(groups, [&](const Group* group) { return !crowded.contains(group->joins); });
}

}  // namespace

std::string unnamed_group(const Composition& alloy) {
  return fmt::format("Mg {} Si {} Fe {} Mn {} Cu {} Cr {}", alloy.mg, alloy.si, alloy.fe, alloy.mn,
                     alloy.cu, alloy.cr);
}

std::size_t join_alike_groups(std::span<const Specimen> specimens) {
  std::map<std::string, Group> groups;
  for (const auto& [name, alloy, exposure] : specimens) {
    const Analysis analysis{alloy.mg, alloy.si, alloy.fe, alloy.mn, alloy.cu, alloy.cr};
    const auto [at, is_new] = groups.try_emplace(*name);
    Group& group = at->second;
    if (is_new) {
      group = {.analysis = analysis,
               .treatment = std::lround(4 * std::log(exposure + 1e-4)),
               .named = *name != unnamed_group(alloy),
               .name = &at->first};
    }
    group.analysis = std::min(group.analysis, analysis);
    ++group.tests;
  }
  std::vector<Group*> open;
  open.reserve(groups.size());
  for (auto& [name, group] : groups) open.push_back(&group);
  for (const double tolerance : tolerances) {
    cluster(open, tolerance + 1e-9);
    keep_crowded(open);
  }
  // So many names of one analysis are a plant's routine heats, and the analysis is nominal.
  for (Group* group : open) {
    if (group->named) group->joins = group;
  }
  for (const Specimen& specimen : specimens) {
    *specimen.group = *groups.at(*specimen.group).joins->name;
  }
  return std::ranges::count_if(groups,
                               [](const auto& one) { return one.second.joins != &one.second; });
}

std::string joined_note(std::size_t joined) {
  return fmt::format(
      "{} heats or tests have the analysis of another, or nearly, and are held out with it as one "
      "melt. If each name is a melt of its own, give --group heat.",
      joined);
}

}  // namespace remelt::model
