#include "remelt/io/vocabulary.hpp"

#include <toml++/toml.h>
#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "remelt/core/embedded.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/words.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t longest_header = 100;

using Keys = std::vector<std::string>;

bool contains(const Keys& keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

const Unit* unit_by_key(const KnownColumn& column, std::string_view key) {
  if (!column.is_number()) return nullptr;
  const auto unit =
      std::ranges::find_if(*column.units, [&](const Unit& u) { return contains(u.keys, key); });
  return unit == column.units->end() ? nullptr : &*unit;
}

bool same_size(const Unit& a, const Unit& b) { return a.scale == b.scale && a.shift == b.shift; }

struct Name {
  enum class Kind : unsigned char { with_unit, alias, stem };
  const KnownColumn* column;
  Kind kind;
  std::size_t rank;
};
using Names = std::multimap<std::string, Name, std::less<>>;

/// In the order of Words.
constexpr std::array list_names{
    "qualifiers",   "refused_units",   "summaries",     "lesser_summaries", "means",
    "not_detected", "below_detection", "remainders",    "burn_headers",     "moment_headers",
    "type_headers", "control_types",   "control_names", "corner_headers",   "section_titles",
    "date_words",   "traces"};

struct Vocabulary {
  Spellings spellings;
  std::map<std::string, std::vector<Unit>, std::less<>> quantities;
  std::deque<KnownColumn> columns;
  Names names, yard_names;
  std::vector<Keys> lists;
  Keys blanks;

  Vocabulary() {
    const toml::table file = toml::parse(embedded_file("data/columns.toml"));
    for (const auto& [word, usual] : *file["spellings"].as_table()) {
      spellings.emplace(word.str(), usual.ref<std::string>());
    }
    for (const char* list : list_names) lists.push_back(keys(file[list]));
    for (const auto& blank : *file["blanks"].as_array()) blanks.push_back(blank.ref<std::string>());
    for (const auto& [quantity, units] : *file["units"].as_table()) {
      for (const auto& unit : *units.as_array()) add_unit(std::string(quantity.str()), Node(unit));
    }
    for (const auto& currency : *file["currencies"].as_array()) add_prices(Node(currency));
    const Keys spreads = keys(file["spreads"]);
    for (const auto& [symbol, aliases] : *file["elements"].as_table()) {
      add_element(std::string(symbol.str()), keys(Node(aliases)), spreads);
    }
    for (const auto& [name, entry] : *file["columns"].as_table()) {
      add_column(std::string(name.str()), Node(entry));
    }
  }

  [[nodiscard]] std::string key(std::string_view text) const {
    return joined(words_of(text, spellings));
  }

  [[nodiscard]] bool has(Words list, std::string_view word) const {
    return contains(lists[static_cast<std::size_t>(list)], word);
  }

 private:
  using Node = toml::node_view<const toml::node>;

  [[nodiscard]] Keys keys(Node list) const {
    Keys all;
    if (!list) return all;
    for (const auto& text : *list.as_array()) all.push_back(key(text.ref<std::string>()));
    return all;
  }

  void add_unit(const std::string& quantity, Node unit) {
    quantities[quantity].push_back({unit["names"][0].ref<std::string>(), keys(unit["names"]),
                                    unit["shift"].value_or(0.0), unit["scale"].value_or(1.0)});
  }

  /// A currency for each unit of mass, in the first of which is the tonne.
  void add_prices(Node currency) {
    const std::vector<Unit>& masses = quantities.at("mass");
    const std::string& name = currency[0].ref<std::string>();
    for (const Unit& mass : masses) {
      Unit price{.name = (name.empty() ? "per " : name + "/") + mass.name, .scale = 1 / mass.scale};
      for (const std::string& money : keys(currency)) {
        for (const std::string& amount : mass.keys) {
          price.keys.push_back(money + amount);
          price.keys.emplace_back(money).append("per").append(amount);
        }
      }
      quantities["price"].push_back(std::move(price));
    }
  }

  const KnownColumn* add(KnownColumn known, const Keys& aliases) {
    const KnownColumn* column = &columns.emplace_back(std::move(known));
    names.emplace(
        key(column->name),
        Name{column, column->name_has_unit ? Name::Kind::with_unit : Name::Kind::alias, 0});
    for (const std::string& alias : aliases)
      names.emplace(alias, Name{column, Name::Kind::alias, 1});
    return column;
  }

  void add_element(const std::string& symbol, const Keys& aliases, const Keys& spreads) {
    const std::vector<Unit>& content = quantities.at("content");
    const KnownColumn* element = add({symbol, &content, &content.front(), true}, aliases);
    const std::string stem = lower_case(symbol);
    Keys spread_names;
    for (const std::string& spread : spreads) {
      spread_names.push_back(stem + spread);
      spread_names.push_back(spread + stem);
    }
    add({.name = symbol + "_sd", .units = &content, .unit = &content.front(), .spread_of = element},
        spread_names);
  }

  void add_column(std::string name, Node entry) {
    KnownColumn known{std::move(name)};
    if (entry["kind"] != "text") {
      known.units = &quantities.at(entry["quantity"].ref<std::string>());
      known.unit = unit_by_key(known, key(entry["unit"].ref<std::string>()));
      known.name_has_unit = entry["unit"] != "fraction";
    }
    known.marks_yard = entry["marks_yard"].value_or(false);
    known.is_result = entry["result"].value_or(false);
    known.bare_low = entry["bare_range"][0].value_or(known.bare_low);
    known.bare_high = entry["bare_range"][1].value_or(known.bare_high);
    if (const Node unit = entry["bare_unit"]) {
      known.bare_unit = unit_by_key(known, key(unit.ref<std::string>()));
    }
    known.likely_unit = unit_by_key(known, key(entry["likely_unit"].value_or("?")));
    const KnownColumn* column = add(std::move(known), keys(entry["aliases"]));
    for (const std::string& stem : keys(entry["stems"])) {
      names.emplace(stem, Name{column, Name::Kind::stem, 1});
    }
    std::size_t rank = 1;
    for (const std::string& fallback : keys(entry["fallbacks"])) {
      names.emplace(fallback, Name{column, Name::Kind::alias, ++rank});
    }
    for (const std::string& fallback : keys(entry["in_yard"])) {
      yard_names.emplace(fallback, Name{column, Name::Kind::alias, ++rank});
    }
  }
};

const Vocabulary& vocabulary() {
  static const Vocabulary loaded;
  return loaded;
}

/// The meaning of a name and the words after it.
Meaning name_then_unit(const Names& names, const std::string& name, std::span<const Word> rest) {
  const Vocabulary& known = vocabulary();
  if (rest.size() > 1 && (rest.front().text == "in" || rest.front().text == "en")) {
    rest = rest.subspan(1);
  }
  const std::string unit_key = joined(rest);
  Meaning refused;
  const auto [first, last] = names.equal_range(name);
  for (const auto& [key, entry] : std::ranges::subrange(first, last)) {
    const KnownColumn* column = entry.column;
    const Unit* implied = entry.kind == Name::Kind::with_unit ? column->unit : nullptr;
    if (rest.empty()) {
      if (entry.kind != Name::Kind::stem) return {column, implied, false, entry.rank};
    } else if (const Unit* unit = unit_by_key(*column, unit_key)) {
      return {column, unit, implied != nullptr && !same_size(*implied, *unit), entry.rank};
    } else if (column->is_number() && name.size() > 1) {  // "b (mm)" is not boron
      const bool is_qualified = std::ranges::any_of(
          rest, [&](const Word& word) { return known.has(Words::qualifiers, word.text); });
      // A stem such as "tensile" with a force is another column, but "Rm" with one is a mistake.
      if (entry.kind == Name::Kind::stem
              ? known.has(Words::refused_units, unit_key) && !column->is_result
              : known.has(Words::refused_units, unit_key) ||
                    (rest.front().bracketed && !is_qualified)) {
        refused = {column, nullptr, true, entry.rank};
      }
    }
  }
  return refused;
}

Meaning meaning_of_words(const Names& names, std::span<const Word> words) {
  Meaning refused;
  const auto is_sound = [&](const Meaning& meaning) {
    if (refused.column == nullptr) refused = meaning;
    return meaning.column != nullptr && !meaning.bad_unit;
  };
  for (std::size_t split = words.size(); split > 0; --split) {
    const Meaning meaning = name_then_unit(names, joined(words.first(split)), words.subspan(split));
    if (is_sound(meaning)) return meaning;
  }
  for (std::size_t split = 1; split < words.size(); ++split) {
    const auto unit = words.first(split);
    if (vocabulary().has(Words::qualifiers, joined(unit))) continue;  // "min ageing time"
    const auto name = words.subspan(split);
    if (name.front().bracketed) break;  // "Ratio (Mg)"
    const Meaning meaning = name_then_unit(names, joined(name), unit);
    if (is_sound(meaning)) return meaning;
  }
  // Two names of one column, as in "Yield strength Rp0.2 (MPa)" or "Silicon (Si)".
  for (std::size_t split = 1; split < words.size(); ++split) {
    const auto [first, last] = names.equal_range(joined(words.first(split)));
    if (first == last) continue;
    const Meaning meaning = meaning_of_words(names, words.subspan(split));
    const auto agrees = [&](const auto& name) { return name.second.column == meaning.column; };
    const bool had_unit = first->second.kind == Name::Kind::with_unit;
    if (!had_unit && std::any_of(first, last, agrees) && is_sound(meaning)) return meaning;
  }
  return refused;
}

/// The words of a header, or none if it is too long to be a name.
std::vector<Word> header_words(std::string_view header) {
  constexpr std::size_t most_words = 14;
  if (header.size() > longest_header) return {};
  std::vector<Word> words = words_of(header, vocabulary().spellings);
  const std::string key = joined(words);
  const bool is_gap = key == "nan" || (key == "na" && words.size() == 2 && words[0].text == "n");
  if (words.size() > most_words || is_gap) words.clear();  // #N/A is not sodium
  return words;
}

Meaning look_up(const Names& names, std::string_view header, std::string_view unit_cell) {
  std::vector<Word> words = header_words(header);
  Meaning meaning = meaning_of_words(names, words);
  if (words.empty() || is_blank(unit_cell) || key_of(unit_cell).empty() || meaning.bad_unit) {
    return meaning;
  }
  if (meaning.unit != nullptr) {
    const Unit* below = meaning.column->find_unit(unit_cell);
    // "Price (EUR/t)" over "EUR" says nothing new.
    if (below == nullptr) below = meaning.column->find_unit(std::string(unit_cell) + " per t");
    meaning.bad_unit = below == nullptr || !same_size(*below, *meaning.unit);
    return meaning;
  }
  words.push_back({key_of(unit_cell), true});
  const Meaning with_unit = meaning_of_words(names, words);
  const bool is_text = meaning.column != nullptr && !meaning.column->is_number();
  // "Charge" over "kg" is a mass, and "Load" over "kN" is no oven load.
  if (!is_text || with_unit.unit != nullptr) return with_unit;
  return is_one_of(Words::refused_units, unit_cell) ? Meaning() : meaning;
}

}  // namespace

const Unit* KnownColumn::find_unit(std::string_view text) const {
  return unit_by_key(*this, key_of(text));
}

std::string KnownColumn::unit_names() const {
  std::string names;
  constexpr std::size_t most = 8;
  for (const Unit& one : std::span(*units).first(std::min(units->size(), most))) {
    names += (names.empty() ? "" : ", ") + one.name;
  }
  return names;
}

double KnownColumn::convert(double value, const Unit& from) const {
  if (&from == unit || same_size(from, *unit)) return value;
  return without_rounding_error((value + from.shift) * from.scale / unit->scale - unit->shift);
}

Meaning meaning_of(std::string_view header, std::string_view unit_cell) {
  return look_up(vocabulary().names, header, unit_cell);
}

Meaning meaning_in_yard(std::string_view header, std::string_view unit_cell) {
  return look_up(vocabulary().yard_names, header, unit_cell);
}

bool is_known_header(std::string_view header) {
  const std::vector<Word> words = header_words(header);
  const Names& names = vocabulary().names;
  return meaning_of_words(names, words).column != nullptr || names.contains(joined(words));
}

std::string key_of(std::string_view text) { return vocabulary().key(text); }

bool is_blank(std::string_view cell) {
  cell = trim(cell);
  return cell.empty() || contains(vocabulary().blanks, lower_case(plain_forms(cell)));
}

Summary summary_label(std::string_view cell) {
  if (cell.size() > longest_header || std::ranges::any_of(cell, is_digit)) return Summary::no;
  const std::string key = key_of(cell);
  const Vocabulary& known = vocabulary();
  if (known.has(Words::summaries, key) || known.has(Words::means, key)) return Summary::yes;
  return known.has(Words::lesser_summaries, key) ? Summary::perhaps : Summary::no;
}

bool is_one_of(Words list, std::string_view text) {
  return !text.empty() && text.size() <= longest_header && vocabulary().has(list, key_of(text));
}

bool mentions(Words list, std::string_view text) {
  const std::vector<Word> words = header_words(text);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (const Word& word : std::span(words).subspan(first)) {
      run += word.text;
      // A number may follow without a space, as in CRM12.
      const std::string_view letters(run.data(), run.find_last_not_of("0123456789") + 1);
      if (!letters.empty() && vocabulary().has(list, letters)) return true;
    }
  }
  return false;
}

}  // namespace remelt::io
