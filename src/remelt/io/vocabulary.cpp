#include "remelt/io/vocabulary.hpp"

#include <toml++/toml.h>
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "remelt/core/embedded.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t longest_header = 100;

using Spellings = std::map<std::string, std::string, std::less<>>;
using Keys = std::vector<std::string>;

bool contains(const Keys& keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

struct Word {
  std::string text;
  bool bracketed = false;
};

/// Splits at punctuation, around a percent sign and where camelCase turns to a capital.
std::vector<Word> words_of(std::string_view text, const Spellings& spellings) {
  std::vector<Word> words;
  bool bracketed = false;
  char previous = 0;  // within a word
  for (const char c : plain_forms(text)) {
    if (!is_lower(c) && !is_upper(c) && !is_digit(c) && c != '%' && is_ascii(c)) {
      bracketed = c == '(' || c == '[' || (bracketed && c != ')' && c != ']');
      previous = 0;
      continue;
    }
    if (previous == 0 || previous == '%' || c == '%' || (is_upper(c) && !is_upper(previous))) {
      words.push_back({.bracketed = bracketed});
    }
    words.back().text += to_lower(c);
    previous = c;
  }
  for (Word& word : words) {
    if (const auto usual = spellings.find(word.text); usual != spellings.end()) {
      word.text = usual->second;
    }
  }
  return words;
}

std::string joined(std::span<const Word> words) {
  std::string key;
  for (const Word& word : words) key += word.text;
  return key;
}

const Unit* unit_by_key(const KnownColumn& column, std::string_view key) {
  if (!column.is_number()) return nullptr;
  const auto unit =
      std::ranges::find_if(*column.units, [&](const Unit& u) { return contains(u.keys, key); });
  return unit == column.units->end() ? nullptr : &*unit;
}

struct Name {
  enum class Kind : unsigned char { with_unit, alias, stem };
  const KnownColumn* column;
  Kind kind;
};

struct Vocabulary {
  Spellings spellings;
  std::map<std::string, std::vector<Unit>, std::less<>> quantities;
  std::deque<KnownColumn> columns;
  std::multimap<std::string, Name, std::less<>> names;
  Keys qualifiers, refused_units, blanks, summaries, lesser_summaries;

  Vocabulary() {
    const toml::table file = toml::parse(embedded_file("data/columns.toml"));
    for (const auto& [word, usual] : *file["spellings"].as_table()) {
      spellings.emplace(word.str(), usual.ref<std::string>());
    }
    qualifiers = keys(file["qualifiers"]);
    refused_units = keys(file["refused_units"]);
    summaries = keys(file["summaries"]);
    lesser_summaries = keys(file["lesser_summaries"]);
    for (const auto& blank : *file["blanks"].as_array()) blanks.push_back(blank.ref<std::string>());
    for (const auto& [quantity, units] : *file["units"].as_table()) {
      for (const auto& node : *units.as_array()) {
        const Node unit(node);
        quantities[std::string(quantity.str())].push_back(
            {unit["names"][0].ref<std::string>(), keys(unit["names"]), unit["shift"].value_or(0.0),
             unit["scale"].value_or(1.0)});
      }
    }
    const std::vector<Unit>& content = quantities.at("content");
    for (const auto& [symbol, alias] : *file["elements"].as_table()) {
      add({std::string(symbol.str()), &content, &content.front(), true},
          {key(alias.ref<std::string>())}, {});
    }
    for (const auto& [name, node] : *file["columns"].as_table()) {
      const Node entry(node);
      KnownColumn column{std::string(name.str())};
      if (entry["kind"] != "text") {
        column.units = &quantities.at(entry["quantity"].ref<std::string>());
        column.unit = unit_by_key(column, key(entry["unit"].ref<std::string>()));
      }
      column.bare_low = entry["bare_range"][0].value_or(column.bare_low);
      column.bare_high = entry["bare_range"][1].value_or(column.bare_high);
      add(std::move(column), keys(entry["aliases"]), keys(entry["stems"]));
    }
  }

  [[nodiscard]] std::string key(std::string_view text) const {
    return joined(words_of(text, spellings));
  }

  [[nodiscard]] auto named(const std::string& name) const {
    const auto [first, last] = names.equal_range(name);
    return std::ranges::subrange(first, last);
  }

 private:
  using Node = toml::node_view<const toml::node>;

  [[nodiscard]] Keys keys(Node list) const {
    Keys all;
    if (!list) return all;
    for (const auto& text : *list.as_array()) all.push_back(key(text.ref<std::string>()));
    return all;
  }

  void add(KnownColumn known, const Keys& aliases, const Keys& stems) {
    const KnownColumn* column = &columns.emplace_back(std::move(known));
    const bool has_unit = column->name.find('_') != std::string::npos;
    names.emplace(key(column->name),
                  Name{column, has_unit ? Name::Kind::with_unit : Name::Kind::alias});
    for (const std::string& alias : aliases) names.emplace(alias, Name{column, Name::Kind::alias});
    for (const std::string& stem : stems) names.emplace(stem, Name{column, Name::Kind::stem});
  }
};

const Vocabulary& vocabulary() {
  static const Vocabulary loaded;
  return loaded;
}

/// The meaning of a name and the words after it.
Meaning name_then_unit(const std::string& name, std::span<const Word> rest) {
  const Vocabulary& known = vocabulary();
  if (rest.size() > 1 && rest.front().text == "in") rest = rest.subspan(1);
  const std::string unit_key = joined(rest);
  Meaning refused;
  for (const auto& [key, entry] : known.named(name)) {
    const KnownColumn* column = entry.column;
    const Unit* implied = entry.kind == Name::Kind::with_unit ? column->unit : nullptr;
    if (rest.empty()) {
      if (entry.kind != Name::Kind::stem) return {column, implied};
    } else if (const Unit* unit = unit_by_key(*column, unit_key)) {
      return {column, unit, implied != nullptr && implied != unit};
    } else if (column->is_number() && name.size() > 1) {  // "b (mm)" is not boron
      const bool is_qualified = std::ranges::any_of(
          rest, [&](const Word& word) { return contains(known.qualifiers, word.text); });
      if (contains(known.refused_units, unit_key) ||
          (rest.front().bracketed && entry.kind != Name::Kind::stem && !is_qualified)) {
        refused = {column, nullptr, true};
      }
    }
  }
  return refused;
}

Meaning meaning_of_words(std::span<const Word> words) {
  for (std::size_t split = words.size(); split > 0; --split) {
    const Meaning meaning = name_then_unit(joined(words.first(split)), words.subspan(split));
    if (meaning.column != nullptr) return meaning;
  }
  for (std::size_t split = 1; split < words.size(); ++split) {
    const auto unit = words.first(split);
    if (contains(vocabulary().qualifiers, joined(unit))) continue;  // "min ageing time"
    const Meaning meaning = name_then_unit(joined(words.subspan(split)), unit);
    if (meaning.column != nullptr) return meaning;
  }
  return {};
}

}  // namespace

const Unit* KnownColumn::find_unit(std::string_view text) const {
  return unit_by_key(*this, key_of(text));
}

std::string KnownColumn::unit_names() const {
  std::string names;
  for (const Unit& one : *units) names += (names.empty() ? "" : ", ") + one.name;
  return names;
}

double KnownColumn::convert(double value, const Unit& from) const {
  if (&from == unit) return value;
  const double ours = (value + from.shift) * from.scale / unit->scale - unit->shift;
  const double power = std::pow(10.0, 11 - std::floor(std::log10(std::abs(ours))));
  return std::isnormal(power) ? std::round(ours * power) / power : ours;
}

Meaning meaning_of(std::string_view header, std::string_view unit_cell) {
  if (header.size() > longest_header) return {};
  std::vector<Word> words = words_of(header, vocabulary().spellings);
  Meaning meaning = meaning_of_words(words);
  if (is_blank(unit_cell) || key_of(unit_cell).empty() || meaning.bad_unit) return meaning;
  if (meaning.column != nullptr && !meaning.column->is_number()) return meaning;
  if (meaning.unit != nullptr) {
    meaning.bad_unit = meaning.column->find_unit(unit_cell) != meaning.unit;
    return meaning;
  }
  words.push_back({key_of(unit_cell), true});
  return meaning_of_words(words);
}

bool is_known_header(std::string_view header) {
  if (header.size() > longest_header) return false;
  const std::vector<Word> words = words_of(header, vocabulary().spellings);
  return meaning_of_words(words).column != nullptr || vocabulary().names.contains(joined(words));
}

std::string key_of(std::string_view text) { return vocabulary().key(text); }

bool is_blank(std::string_view cell) {
  cell = trim(cell);
  return cell.empty() || contains(vocabulary().blanks, lower_case(plain_forms(cell)));
}

Summary summary_label(std::string_view cell) {
  if (cell.size() > longest_header || std::ranges::any_of(cell, is_digit)) return Summary::no;
  const std::string key = key_of(cell);
  if (contains(vocabulary().summaries, key)) return Summary::yes;
  return contains(vocabulary().lesser_summaries, key) ? Summary::perhaps : Summary::no;
}

}  // namespace remelt::io
