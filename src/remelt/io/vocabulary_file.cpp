#include "remelt/io/vocabulary_file.hpp"

#include <toml++/toml.h>
#include <array>
#include <utility>

#include "remelt/core/embedded.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

using Keys = std::vector<std::string>;

/// In the order of Words.
constexpr std::array list_names{
    "qualifiers",   "refused_units",   "summaries",      "lesser_summaries", "means",
    "not_detected", "below_detection", "remainders",     "burn_headers",     "moment_headers",
    "type_headers", "control_types",   "control_names",  "corner_headers",   "section_titles",
    "date_words",   "traces",          "sample_headers", "value_headers",    "unit_headers",
    "limit_words",  "aim_words",       "limit_fillers",  "standard_bodies"};

struct Loaded : Vocabulary {
  Loaded() {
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

}  // namespace

const Vocabulary& vocabulary() {
  static const Loaded loaded;
  return loaded;
}

const Unit* unit_by_key(const KnownColumn& column, std::string_view key) {
  if (!column.is_number()) return nullptr;
  const auto unit = std::ranges::find_if(
      *column.units, [&](const Unit& u) { return std::ranges::find(u.keys, key) != u.keys.end(); });
  return unit == column.units->end() ? nullptr : &*unit;
}

}  // namespace remelt::io
