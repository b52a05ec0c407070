#include "remelt/io/vocabulary.hpp"

#include <algorithm>
#include <span>

#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary_file.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t longest_header = 100;

bool same_size(const Unit& a, const Unit& b) { return a.scale == b.scale && a.shift == b.shift; }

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
  return cell.empty() || std::ranges::count(vocabulary().blanks, lower_case(plain_forms(cell))) > 0;
}

Summary summary_label(std::string_view cell) {
  if (cell.size() > longest_header || std::ranges::any_of(cell, is_digit)) return Summary::no;
  const std::string key = key_of(cell);
  const Vocabulary& known = vocabulary();
  if (known.has(Words::summaries, key) || known.has(Words::means, key)) return Summary::yes;
  return known.has(Words::lesser_summaries, key) ? Summary::perhaps : Summary::no;
}

Limit limit_label(std::string_view cell) {
  const Vocabulary& known = vocabulary();
  Limit limit = Limit::no;
  bool cites_standard = false;
  for (const Word& word : header_words(cell)) {
    const std::string& text = word.text;
    cites_standard |= known.has(Words::standard_bodies, text);
    const bool is_designation =  // 6060, A356, T6, EN 755
        !text.empty() && is_digit(text.back()) &&
        (cites_standard || text.size() > 3 || text.front() == 't');
    if (known.has(Words::limit_words, text)) {
      limit = Limit::bound;
    } else if (known.has(Words::aim_words, text)) {
      limit = std::max(limit, Limit::aim);
    } else if (!is_designation && !known.has(Words::standard_bodies, text) &&
               !known.has(Words::limit_fillers, text)) {
      return Limit::no;
    }
  }
  return limit;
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
