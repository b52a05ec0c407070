#include "remelt/model/cast_case_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/toml_file.hpp"

namespace remelt::model {
namespace {

using io::located;

constexpr std::size_t max_pairs = 1'000;

/// Levenshtein's, whatever the letter case. A key that only lacks its unit is nearest of all.
std::size_t distance(std::string_view typed, std::string_view known) {
  const std::string a = io::lower_case(typed.substr(0, 100));
  const std::string b = io::lower_case(known);
  if (b.starts_with(a + '_')) return 0;
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

bool within(const toml::node& node, const Limits& limits) {
  const std::optional<double> value = node.value<double>();
  return node.is_number() && value && limits.low <= *value && *value <= limits.high;
}

std::string range_of(const Limits& limits) {
  return fmt::format("from {:g} to {:g}{}{}{}{}", limits.low, limits.high,
                     limits.unit.empty() ? "" : " ", limits.unit, limits.hint.empty() ? "" : "; ",
                     limits.hint);
}

}  // namespace

struct CaseTable::Content {
  std::shared_ptr<const toml::table> file;
  const toml::table* table;  ///< nullptr if the file lacks it
  std::string source;
  std::string path;

  [[nodiscard]] const toml::node* get(std::string_view key) const {
    return table == nullptr ? nullptr : table->get(key);
  }
};

CaseTable CaseTable::parse(std::string_view bytes, const std::string& source) {
  const auto file = std::make_shared<const toml::table>(io::parse_toml(
      bytes, source, "it is no case or order: name a mesh inside a case, as stl under [[part]]"));
  return CaseTable(std::make_shared<const Content>(file, file.get(), source, ""));
}

std::string CaseTable::place(std::string_view key) const {
  const toml::table* const own = content_->table;
  if (has(key)) return located(content_->source, own->find(key)->first.source());
  if (own == nullptr || content_->path.empty()) return content_->source;
  return located(content_->source, own->source());
}

std::string CaseTable::name(std::string_view key) const {
  return fmt::format("{}{}{}", content_->path, content_->path.empty() ? "" : ".", key);
}

void CaseTable::refuse(std::string_view key, std::string_view problem) const {
  throw InputError(fmt::format("{}: {}", place(key), problem));
}

void CaseTable::allow(const std::vector<std::string_view>& keys) const {
  if (content_->table == nullptr) return;
  for (const auto& [key, value] : *content_->table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    const std::string_view nearest = std::ranges::min(
        keys, {}, [&](std::string_view known) { return distance(key.str(), known); });
    refuse(key.str(),
           fmt::format("unknown key {} {}; the nearest is {}. Known there: {}", io::cite(key.str()),
                       content_->path.empty() ? "at the top" : "under [" + content_->path + "]",
                       nearest, fmt::join(keys, ", ")));
  }
}

bool CaseTable::has(std::string_view key) const { return content_->get(key) != nullptr; }

void CaseTable::require(std::string_view key) const {
  if (!has(key)) refuse(key, fmt::format("{} is missing under [{}]: add it", key, content_->path));
}

CaseTable CaseTable::table(std::string_view key) const {
  const toml::node* const node = content_->get(key);
  if (node != nullptr && !node->is_table()) {
    refuse(key, fmt::format("write this as one table, headed [{}]", name(key)));
  }
  return CaseTable(std::make_shared<const Content>(
      content_->file, node == nullptr ? nullptr : node->as_table(), content_->source, name(key)));
}

std::vector<CaseTable> CaseTable::tables(std::string_view key) const {
  const toml::node* const node = content_->get(key);
  if (node == nullptr) return {};
  if (node->is_table()) return {table(key)};
  if (!node->is_array_of_tables()) refuse(key, fmt::format("head each with [[{}]]", name(key)));
  std::vector<CaseTable> all;
  for (const toml::node& one : *node->as_array()) {
    all.push_back(CaseTable(std::make_shared<const Content>(content_->file, one.as_table(),
                                                            content_->source, name(key))));
  }
  return all;
}

double CaseTable::number(std::string_view key, const Limits& limits) const {
  require(key);
  if (!within(*content_->get(key), limits)) {
    refuse(key, fmt::format("{} must be a number {}", name(key), range_of(limits)));
  }
  return *content_->get(key)->value<double>();
}

std::string CaseTable::text(std::string_view key) const {
  require(key);
  const std::string value = content_->get(key)->value_or("");
  if (value.empty()) refuse(key, fmt::format("{} must be some text in quotes", name(key)));
  return value;
}

bool CaseTable::flag(std::string_view key) const {
  require(key);
  if (!content_->get(key)->is_boolean()) {
    refuse(key, fmt::format("{} must be true or false", name(key)));
  }
  return content_->get(key)->ref<bool>();
}

cast::Vector CaseTable::point(std::string_view key) const {
  constexpr Limits limits{-1e5, 1e5, "mm", ""};
  require(key);
  const toml::array* const list = content_->get(key)->as_array();
  if (list == nullptr || list->size() != 3 ||
      !std::all_of(list->begin(), list->end(), [&](const auto& x) { return within(x, limits); })) {
    refuse(key, fmt::format("{} must be [x, y, z], each {}", name(key), range_of(limits)));
  }
  cast::Vector metres;
  for (std::size_t axis = 0; axis < 3; ++axis) metres[axis] = *(*list)[axis].value<double>() / 1e3;
  return metres;
}

std::vector<PiecewiseLinear::Point> CaseTable::pairs(std::string_view key,
                                                     const Limits& limits) const {
  require(key);
  const std::string problem = fmt::format(
      "{} needs up to {} pairs, [[C, value], ...], at {:g} to {:g} C and with values {}", name(key),
      max_pairs, case_temperature_limits.low, case_temperature_limits.high, range_of(limits));
  const toml::array* const list = content_->get(key)->as_array();
  if (list == nullptr || list->empty() || list->size() > max_pairs) refuse(key, problem);
  std::vector<PiecewiseLinear::Point> points;
  for (const toml::node& node : *list) {
    const toml::array* const pair = node.as_array();
    if (pair == nullptr || pair->size() != 2 || !within((*pair)[0], case_temperature_limits) ||
        !within((*pair)[1], limits)) {
      throw InputError(fmt::format("{}: {}", located(content_->source, node.source()), problem));
    }
    points.push_back({to_kelvin(*(*pair)[0].value<double>()), *(*pair)[1].value<double>()});
  }
  return points;
}

PiecewiseLinear CaseTable::curve(std::string_view key, const Limits& limits) const {
  require(key);
  if (!content_->get(key)->is_array()) return PiecewiseLinear::constant(number(key, limits));
  PiecewiseLinear function{pairs(key, limits)};
  std::ranges::sort(function.points, {}, &PiecewiseLinear::Point::x);
  const auto twice = std::ranges::adjacent_find(function.points, {}, &PiecewiseLinear::Point::x);
  if (twice != function.points.end()) {
    refuse(key, fmt::format("{} gives {:g} C twice: for a jump, set the two a degree apart",
                            name(key), to_celsius(twice->x)));
  }
  return function;
}

}  // namespace remelt::model
