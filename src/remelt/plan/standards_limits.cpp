#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/plan/standards_sheet.hpp"

namespace remelt::plan {
namespace {

using Header = StandardsSheet::Header;
using Place = StandardsSheet::Place;

/// The limit, still without figures, on Mg, Mn+Cr or the others.
std::optional<ContentLimit> limit_named(const std::string& key) {
  if (key == "otherseach" || key == "othereach" || key == "each") {
    return ContentLimit{.name = "others each"};
  }
  if (key == "otherstotal" || key == "othertotal" || key == "total") {
    return ContentLimit{.name = "others total"};
  }
  ContentLimit limit;
  for (const auto part : std::views::split(key, '+')) {
    const io::KnownColumn* column = io::meaning_of(std::string(part.begin(), part.end())).column;
    if (column == nullptr || !column->is_element) return std::nullopt;
    limit.elements.push_back(column->name);
  }
  if (limit.elements.empty()) return std::nullopt;
  limit.name = fmt::to_string(fmt::join(limit.elements, "+"));
  return limit;
}

ContentLimit& slot_for(Alloy& alloy, const ContentLimit& named) {
  if (named.elements.empty()) {
    ContentLimit& others = named.name == "others each" ? alloy.others_each : alloy.others_total;
    others.name = named.name;
    return others;
  }
  const auto found = std::ranges::find_if(alloy.limits, [&](const ContentLimit& limit) {
    return std::ranges::is_permutation(limit.elements, named.elements);
  });
  return found != alloy.limits.end() ? *found : alloy.limits.emplace_back(named);
}

/// Of the first or the last number in a text.
int decimals_of(std::string_view text, bool last) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view numeral = "0123456789.,";
  text = text.substr(0, text.find_last_of(digits) + 1);
  text.remove_prefix(last ? text.find_last_not_of(numeral) + 1 : text.find_first_of(digits));
  text = text.substr(0, text.find_first_not_of(numeral));
  const std::size_t mark = text.find_first_of(".,");
  return mark == std::string_view::npos ? 0 : static_cast<int>(text.size() - mark - 1);
}

/// Reads 0.30-0.6, 0.10 max, >0.2, or a bare figure, which is a maximum outside a "min" column.
void read_cell(StandardsSheet& sheet, std::size_t row, std::size_t column, bool rounds,
               std::string_view row_unit, ContentLimit& limit) {
  using Form = io::Expression::Form;
  const std::string_view text = sheet.at(row, column);
  if (text.empty() || io::is_one_of(io::Words::remainders, text)) return;
  const Header& header = sheet.headers()[column];
  const std::optional<io::Expression> read = io::scan_expression(text);
  const io::KnownColumn& content = *io::meaning_of("Mg").column;
  const io::Unit* unit = nullptr;
  if (read && read->form != Form::spread) {
    std::string_view name = read->first.unit.empty() ? header.unit : read->first.unit;
    if (name.empty()) name = row_unit;
    unit = name.empty() ? content.unit : content.find_unit(name);
  }
  if (!read || unit == nullptr) {
    sheet.refuse(row, column, io::cite(text) + " is no limit; write it like 0.35 or 0.30-0.6");
  }
  const auto set = [&](bool is_max, double typed) {
    const double value = content.convert(typed, *unit);
    if (value < 0 || value > 100) sheet.refuse(row, column, "give wt%, from 0 to 100");
    double& figure = is_max ? limit.max : limit.min;
    if (has_value(figure) && figure != value) {
      sheet.refuse(row, column, limit.name + " has another limit already; keep one of them");
    }
    figure = value;
    if (rounds && unit == content.unit) {
      (is_max ? limit.max_decimals : limit.min_decimals) = decimals_of(text, is_max);
    }
  };
  if (read->form == Form::range) {
    set(false, read->first.value);
    set(true, read->second.value);
  } else {
    set(read->form == Form::plain ? header.side != "min" : read->form == Form::below,
        read->first.value);
  }
  if (limit.min > limit.max) sheet.refuse(row, column, "the minimum is above the maximum");
}

/// A side that is not given stays, unless it contradicts the one that is.
void override_limit(ContentLimit& limit, const ContentLimit& given) {
  if (has_value(given.min) || limit.min > given.max) {
    limit.min = given.min;
    limit.min_decimals = given.min_decimals;
  }
  if (has_value(given.max) || limit.max < given.min) {
    limit.max = given.max;
    limit.max_decimals = given.max_decimals;
  }
}

void override_alloy(Alloy& alloy, const Alloy& given) {
  alloy.standard = fmt::format("{} over {}", given.standard, alloy.standard);
  alloy.notes.insert(alloy.notes.end(), given.notes.begin(), given.notes.end());
  for (const ContentLimit& limit : given.limits) override_limit(slot_for(alloy, limit), limit);
  for (const ContentLimit& others : {given.others_each, given.others_total}) {
    if (!others.name.empty()) override_limit(slot_for(alloy, others), others);
  }
}

}  // namespace

bool read_limits(StandardsSheet& sheet, std::vector<Alloy>& alloys) {
  // Either a row for each element, or a column for each.
  const Place element = sheet.take({"element"});
  std::vector<std::pair<std::size_t, std::optional<ContentLimit>>> columns;
  for (std::size_t i = 0; i < sheet.headers().size(); ++i) {
    Header& header = sheet.headers()[i];
    const std::optional<ContentLimit> named = limit_named(header.key);
    if (!named && (!element || !header.key.empty() || header.side.empty())) continue;
    header.used = true;
    columns.emplace_back(i, named);
  }
  if (columns.empty()) return false;
  const Place temper = sheet.take({"temper", "zustand", "condition"});
  const Place unit = element ? sheet.take({"unit"}) : std::nullopt;
  const Place kind = sheet.take({"kind"});
  const Place rounding = sheet.take({"rounding"});

  std::map<std::string, std::size_t> places;
  std::vector<Alloy> given;
  for (const std::size_t row : sheet.rows()) {
    std::string name = sheet.alloy(row);
    if (!sheet.at(row, temper).empty()) name += fmt::format("-{}", sheet.at(row, temper));
    const auto [place, is_new] = places.emplace(designation_key(name), given.size());
    if (is_new) {
      given.push_back({.name = name,
                       .standard = sheet.standard(row),
                       .notes = sheet.notes(
                           row, fmt::format("The limits of {} ({})", name, sheet.standard(row)))});
      const std::string product = io::lower_case(sheet.at(row, kind));
      given.back().is_casting = product == "casting" || product == "ingot";
      if (given.back().is_casting) given.back().standard += ", " + product;
    }
    const bool rounds = io::lower_case(sheet.at(row, rounding)) == "yes";
    for (auto [column, named] : columns) {
      if (sheet.at(row, column).empty()) continue;
      if (!named) named = limit_named(StandardsSheet::header_of(sheet.at(row, element)).key);
      if (!named) {
        sheet.refuse(row, element,
                     "give a symbol, a sum such as Mn+Cr, others each or others total");
      }
      read_cell(sheet, row, column, rounds, sheet.at(row, unit),
                slot_for(given[place->second], *named));
    }
  }

  std::map<std::string, std::size_t> known;
  for (std::size_t i = 0; i < alloys.size(); ++i) known[designation_key(alloys[i].name)] = i;
  for (Alloy& alloy : given) {
    std::erase_if(alloy.limits, [](const ContentLimit& limit) {
      return !has_value(limit.min) && !has_value(limit.max);
    });
    if (const auto found = known.find(designation_key(alloy.name)); found != known.end()) {
      override_alloy(alloys[found->second], alloy);
    } else if (const auto base = known.find(designation_key(split_temper(alloy.name).first));
               base != known.end()) {
      // Limits for one temper build on its alloy's.
      Alloy own = alloys[base->second];
      own.name = alloy.name;
      override_alloy(own, alloy);
      alloys.push_back(std::move(own));
    } else if (!alloy.limits.empty()) {
      // No wrought alloy but the 4xxx filler wires has this much Si [wt%].
      alloy.is_casting |= std::ranges::any_of(alloy.limits, [](const ContentLimit& limit) {
        return limit.name == "Si" && limit.min >= 4;
      });
      known[designation_key(alloy.name)] = alloys.size();
      alloys.push_back(std::move(alloy));
    }
  }
  return true;
}

}  // namespace remelt::plan
