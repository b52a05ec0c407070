#include "remelt/io/join_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "remelt/io/similar_names.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_listed = 20;
constexpr std::size_t most_route_columns = 4;  // each may double the number of indexes

/// These two change a prediction; the others only say which pieces were treated together.
bool is_treatment(std::string_view route) { return route == "temper" || route == "quench"; }

/// Heats for a note, each once.
class Listing {
 public:
  void add(std::string_view name, std::string_view remark = {}) {
    if (names_.insert(name).second && shown_.size() < most_listed) {
      shown_.push_back(cite(name).append(remark));
    }
  }

  void note(Records& records, std::string_view heading) const {
    if (names_.empty()) return;
    const std::size_t more = names_.size() - shown_.size();
    records.notes.push_back(fmt::format("{}: {}{}", heading, fmt::join(shown_, ", "),
                                        more > 0 ? fmt::format(" and {} more", more) : ""));
  }

 private:
  std::unordered_set<std::string_view> names_;
  std::vector<std::string> shown_;
};

/// The rows of the other table that share a heat, and perhaps a load.
struct Group {
  Partner first;
  std::string conflict;  ///< how two of them differ, if that matters
  bool used = false;
};

class Matcher {
 public:
  Matcher(Records& leading, Keys keys, const Records& other, const JoinOptions& options)
      : leading_(leading),
        names_(*keys.ours),
        other_(other),
        keys_(*keys.theirs),
        options_(options),
        routes_(shared_routes(leading.table, other.table)) {
    routes_.resize(std::min(routes_.size(), most_route_columns));
    if (keys_.name != "specimen") specimens_ = shared_specimens(leading.table, other.table);
    if (specimens_) routes_.push_back(*specimens_);
    has_results_ = has_strength(other);
    for (const Column& theirs : other.table.columns()) {
      matters_.push_back(std::holds_alternative<NumberCells>(theirs.cells) ||
                         is_treatment(route_of(theirs)) || theirs.name == "spec");
    }
  }

  std::vector<std::optional<Partner>> match() && {
    std::vector<std::optional<Partner>> partners(leading_.table.rows());
    for (std::size_t row = 0; row < partners.size(); ++row) partners[row] = partner_of(row);
    Listing unused;
    std::size_t unnamed = 0;
    for (std::size_t row = 0; row < other_.table.rows(); ++row) {
      const std::string_view name = name_at(keys_, row);
      if (name.empty()) {
        ++unnamed;
      } else if (!is_used(name, row)) {
        unused.add(name,
                   used_.contains(name) ? fmt::format(" (from {})", other_.locate(row, "")) : "");
      }
    }
    const std::string& ours = leading_.source;
    const std::string& theirs = other_.source;
    accepted_.note(leading_, fmt::format("matched loosely to {}", theirs));
    missing_.note(leading_, fmt::format("in {} {} {}", ours, unmatched_phrase, theirs));
    unused.note(leading_, fmt::format("in {} {} {}, so not used", theirs, unmatched_phrase, ours));
    if (unnamed > 0) {
      leading_.notes.push_back(fmt::format("{}: rows with no {}, so not used: {}", theirs,
                                           printable(keys_.name), unnamed));
    }
    return partners;
  }

 private:
  using Index = std::unordered_map<std::string, Group>;

  std::nullopt_t refuse(std::size_t row, std::string_view problem) {
    leading_.faults.emplace(
        row, Fault{.message = fmt::format("{}: {}", leading_.locate(row, printable(names_.name)),
                                          problem)});
    return std::nullopt;
  }

  std::optional<Partner> partner_of(std::size_t row) {
    std::string_view name = name_at(names_, row);
    if (name.empty()) {
      return refuse(row, fmt::format("the cell is empty, so nothing in {} belongs to this row: "
                                     "fill it in",
                                     other_.source));
    }
    Group* group = find(name, row, 0);
    if (group == nullptr) {
      const std::optional<std::string_view> similar = similar_name(name, row);
      if (!similar) return std::nullopt;
      name = *similar;
      group = find(name, row, 0);
    }
    used_.insert(name);
    unsigned given = 0;
    for (std::size_t i = 0; i < routes_.size(); ++i) {
      if (!name_at(*routes_[i].ours, row).empty()) given |= 1U << i;
    }
    Group* narrower = given == 0 ? nullptr : find(name, row, given);
    if (narrower == nullptr && specimens_) {
      const std::string_view specimen = name_at(*specimens_->ours, row);
      if (has_results_ && !specimen.empty()) {
        return refuse(row,
                      fmt::format("{} has no test of its specimen {}: add it there, or correct "
                                  "the name",
                                  other_.source, cite(specimen)));
      }
      narrower = find(name, row, given & ~(1U << (routes_.size() - 1)));
    }
    if (narrower != nullptr) group = narrower;
    group->used = true;
    if (group->conflict.empty()) return group->first;
    return refuse(row, fmt::format("{} has more than one row for {}, and {}: remove one, or tell "
                                   "them apart by a column such as load or batch in both files",
                                   other_.source, cite(name), group->conflict));
  }

  /// Indexes the other table's names, and which of our series are like each.
  void find_similar() {
    similar_.emplace();
    for (std::size_t theirs = 0; theirs < other_.table.rows(); ++theirs) {
      const std::string_view key = name_at(keys_, theirs);
      if (!key.empty() && index(0).at(std::string(key)).first.row == theirs) similar_->add(key);
    }
    for (std::size_t row = 0; row < leading_.table.rows(); ++row) {
      const std::string_view name = name_at(names_, row);
      std::string series = series_of(name);
      if (series.empty() || find(name, row, 0) != nullptr) continue;
      const std::vector<std::string_view> offers = similar_->like(name);
      if (offers.size() == 1) claims_[offers.front()].try_emplace(std::move(series), name);
    }
  }

  /// 25-0417 and 26-0417 are two heats, so 0417 can be neither for sure.
  [[nodiscard]] std::string_view rival_of(std::string_view name, std::string_view offer) const {
    const auto claim = claims_.find(offer);
    if (claim == claims_.end() || claim->second.size() < 2) return {};
    const auto first = claim->second.begin();
    return (first->first == series_of(name) ? std::next(first) : first)->second;
  }

  /// The other table's name for a heat that it does not have exactly, if that is accepted.
  std::optional<std::string_view> similar_name(std::string_view name, std::size_t row) {
    if (!similar_) find_similar();
    const std::vector<std::string_view> offers = similar_->like(name);
    const std::string cited =
        fmt::to_string(fmt::join(offers | std::views::transform(cite), " or "));
    const std::string_view rival = offers.size() == 1 ? rival_of(name, offers.front()) : "";
    const bool is_sure = offers.size() == 1 && rival.empty();
    if (is_sure && options_.loose) {
      accepted_.add(name, " as " + cited);
      return offers.front();
    }
    const std::string problem =
        fmt::format("{} matches no {} in {}", cite(name), printable(keys_.name), other_.source);
    if (offers.empty()) {
      missing_.add(name);
      return refuse(row, problem + ": add it there, or correct the name");
    }
    missing_.add(name, fmt::format(" (like {})", cited));
    return refuse(row,
                  fmt::format("{} exactly, but is like {}{}: write the name alike in both files{}",
                              problem, cited, rival.empty() ? "" : ", as is " + cite(rival),
                              is_sure ? ", or accept it with --match loose" : ""));
  }

  /// A heat, and a row's cells in the shared columns whose bits are set.
  [[nodiscard]] std::string key(std::string_view name, std::size_t row, unsigned columns,
                                const Column* Keys::* side) const {
    std::string text(name);
    for (std::size_t i = 0; i < routes_.size(); ++i) {
      if ((columns >> i & 1) != 0) text += '\0' + lower_case(name_at(*(routes_[i].*side), row));
    }
    return text;
  }

  /// Whether a row of the other table has served, alone or as the duplicate of one that has.
  [[nodiscard]] bool is_used(std::string_view name, std::size_t row) const {
    return std::ranges::any_of(indexes_, [&](const auto& entry) {
      return entry.second.at(key(name, row, entry.first, &Keys::theirs)).used;
    });
  }

  Group* find(std::string_view name, std::size_t row, unsigned columns) {
    Index& groups = index(columns);
    const auto group = groups.find(key(name, row, columns, &Keys::ours));
    return group == groups.end() ? nullptr : &group->second;
  }

  Index& index(unsigned columns) {
    const auto [entry, is_new] = indexes_.try_emplace(columns);
    for (std::size_t row = 0; is_new && row < other_.table.rows(); ++row) {
      const auto [group, is_first] = entry->second.try_emplace(
          key(name_at(keys_, row), row, columns, &Keys::theirs), Group{{row}});
      if (!is_first && group->second.conflict.empty()) add_duplicate(group->second, row);
    }
    return entry->second;
  }

  void add_duplicate(Group& group, std::size_t row) const {
    auto& [first, unsettled] = group.first;
    const auto lines = [&] {
      return fmt::format("{} and {}", other_.locate(first, ""), other_.locate(row, ""));
    };
    for (std::size_t i = 0; i < matters_.size(); ++i) {
      const Column& column = other_.table.columns()[i];
      if (same_cell(column, first, column, row)) continue;
      if (matters_[i]) {
        group.conflict = fmt::format("{} differ in {} ({} and {})", lines(), printable(column.name),
                                     cite(cell_text(column, first)), cite(cell_text(column, row)));
        return;
      }
      if (std::ranges::find(unsettled, i) == unsettled.end()) unsettled.push_back(i);
    }
    if (other_.faults.count(first) != other_.faults.count(row)) {
      group.conflict = lines() + " cannot both be read";
    }
  }

  Records& leading_;
  const Column& names_;
  const Records& other_;
  const Column& keys_;
  JoinOptions options_;
  std::vector<bool> matters_;  ///< by column of the other table
  std::vector<Keys> routes_;   ///< the specimens last
  std::optional<Keys> specimens_;
  bool has_results_ = false;  ///< in the other table, where each belongs to one specimen
  std::map<unsigned, Index> indexes_;
  std::optional<SimilarNames> similar_;
  /// By a name of theirs, then by series: the first name of ours that is like it.
  std::unordered_map<std::string_view, std::map<std::string, std::string_view>> claims_;
  std::unordered_set<std::string_view> used_;
  Listing accepted_, missing_;
};

}  // namespace

std::vector<std::optional<Partner>> find_partners(Records& leading, Keys keys, const Records& other,
                                                  const JoinOptions& options) {
  return Matcher(leading, keys, other, options).match();
}

}  // namespace remelt::io
