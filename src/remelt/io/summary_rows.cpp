#include "remelt/io/summary_rows.hpp"

#include <algorithm>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t none = std::string::npos;

struct Label {
  std::size_t index = 0;  ///< among the rows
  std::string_view word;
  Summary kind = Summary::no;
  bool in_label_column = true;  ///< and not just in the row's first cell
  std::string_view name;        ///< of the sample that it summarises, if not the one above
};

/// "(n=3)", "of 3", "(3 burns)".
bool is_count(std::string_view text) {
  return text.starts_with('(') || text.starts_with("of ") || text.starts_with("n=") ||
         text.starts_with("n =") || text.starts_with("aus ");
}

class Labels {
 public:
  Labels(const Grid& grid, const FileColumns& columns) : grid_(grid) {
    for (const std::string_view name : {"lot", "specimen", "heat"}) {
      const auto column = std::ranges::find(columns, name, &FileColumn::name);
      if (column == columns.end()) continue;
      name_column_ = column - columns.begin();
      label_columns_.push_back(name_column_);
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string& header = columns[i].header;
      const bool heads_labels = (i == 0 && key_of(header).empty()) ||
                                is_one_of(Words::burn_headers, header) ||
                                is_one_of(Words::type_headers, header);
      if (columns[i].meaning.column == nullptr && heads_labels) label_columns_.push_back(i);
    }
  }

  [[nodiscard]] std::string_view name(std::size_t row) const { return grid_.at(row, name_column_); }

  /// A row's label is beside its name or in its place; in a row with no name, its first cell.
  Label of(std::size_t row, std::string_view name_above) {
    for (const std::size_t column : label_columns_) {
      Label label = in(grid_.at(row, column), name_above);
      if (label.kind == Summary::no) continue;
      if (column != name_column_ && name(row) != name_above) label.name = name(row);
      return label;
    }
    if (!name(row).empty()) return {};
    std::string_view first;
    for (std::size_t i = 0; first.empty() && i < grid_.width(row); ++i) first = grid_.at(row, i);
    Label label = in(first, name_above);
    label.in_label_column = name_column_ != none;
    return label;
  }

 private:
  /// "Mean", "Mean (n=3)", "Mean 0417" or "0417 mean".
  Label in(std::string_view cell, std::string_view name_above) {
    if (const Summary kind = kind_of(cell); kind != Summary::no) return {0, cell, kind};
    const std::size_t space = cell.find_first_of(" (");
    if (space == none) return {};
    const std::string_view rest = trim(cell.substr(space));
    std::string_view word;
    if (is_count(rest) || (!name_above.empty() && rest == name_above)) {
      word = cell.substr(0, space);
    } else if (!name_above.empty() && cell.starts_with(name_above)) {
      word = cell.substr(name_above.size());
    }
    return {0, word, word.size() > 1 ? kind_of(word) : Summary::no};
  }

  Summary kind_of(std::string_view word) {
    if (word.empty() || std::ranges::any_of(word, is_digit)) return Summary::no;
    const auto [entry, is_new] = seen_.try_emplace(word, Summary::no);
    if (is_new) entry->second = summary_label(word);
    return entry->second;
  }

  const Grid& grid_;
  std::size_t name_column_ = none;
  std::vector<std::size_t> label_columns_;
  std::unordered_map<std::string_view, Summary> seen_;
};

/// The part of a run of labelled rows that surely summarises. "Max" or "S" alone may be a name.
std::span<const Label> sure_part(std::span<const Label> run, std::size_t other_rows) {
  const auto sure = std::ranges::find(run, Summary::yes, &Label::kind);
  if (sure != run.end()) {
    while (run.front().kind != Summary::yes && run.front().word.size() == 1) run = run.subspan(1);
    return run;
  }
  const bool varies =
      std::ranges::any_of(run, [&](const Label& label) { return label.word != run.front().word; });
  const bool are_limits = std::ranges::all_of(
      run, [](const Label& label) { return limit_label(label.word) == Limit::bound; });
  // A heat that is named only beside its limits must first pass to the result below them.
  if (are_limits && std::ranges::any_of(run, [](const Label& one) { return !one.name.empty(); })) {
    return {};
  }
  if (other_rows >= (are_limits ? 1 : 2) && varies &&
      std::ranges::all_of(run, &Label::in_label_column))
    return run;
  return {};
}

}  // namespace

std::vector<std::size_t> summary_rows(const Grid& grid, const std::vector<std::size_t>& rows,
                                      const FileColumns& columns) {
  Labels labels(grid, columns);
  std::vector<Label> labelled;
  std::vector<bool> has_label(rows.size());
  std::string_view name_above;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Label label = labels.of(rows[i], name_above);
    label.index = i;
    has_label[i] = label.kind != Summary::no;
    if (has_label[i]) {
      labelled.push_back(label);
    } else if (!labels.name(rows[i]).empty()) {
      name_above = labels.name(rows[i]);
    }
  }
  std::unordered_set<std::string_view> names;
  if (std::ranges::any_of(labelled, [](const Label& label) { return !label.name.empty(); })) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!has_label[i]) names.insert(labels.name(rows[i]));
    }
  }
  std::vector<std::size_t> summaries;
  for (std::span<const Label> rest = labelled; !rest.empty();) {
    std::size_t length = 1;
    while (length < rest.size() && rest[length].index == rest.front().index + length) ++length;
    for (const Label& label : sure_part(rest.first(length), rows.size() - labelled.size())) {
      // A mean that comes without its burns is the only analysis of its heat.
      const bool stands_alone =
          !label.name.empty() && !names.contains(label.name) && is_one_of(Words::means, label.word);
      if (!stands_alone) summaries.push_back(rows[label.index]);
    }
    rest = rest.subspan(length);
  }
  return summaries;
}

}  // namespace remelt::io
