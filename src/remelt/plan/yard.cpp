#include "remelt/plan/yard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::plan {
namespace {

constexpr std::size_t max_lots = 5'000;
constexpr double unlimited = std::numeric_limits<double>::infinity();

/// How origins begin, in lower case without spaces or hyphens.
constexpr std::array<std::pair<std::string_view, Origin>, 20> origin_words{{
    {"primary", Origin::primary},          {"prime", Origin::primary},
    {"primär", Origin::primary},           {"virgin", Origin::primary},
    {"process", Origin::process},          {"preconsumer", Origin::process},
    {"postindustrial", Origin::process},   {"internal", Origin::process},
    {"inhouse", Origin::process},          {"newscrap", Origin::process},
    {"neuschrott", Origin::process},       {"postconsumer", Origin::post_consumer},
    {"endoflife", Origin::post_consumer},  {"oldscrap", Origin::post_consumer},
    {"altschrott", Origin::post_consumer}, {"addition", Origin::addition},
    {"additive", Origin::addition},        {"alloying", Origin::addition},
    {"masteralloy", Origin::addition},     {"hardener", Origin::addition},
}};

Origin origin_of(std::string_view text) {
  std::string key = io::lower_case(io::plain_forms(text));
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  for (const auto& [word, origin] : origin_words) {
    if (key.starts_with(word)) return origin;
  }
  return Origin::other;
}

/// A range, or the span from zero to a detection limit, has the deviation of an even spread.
double deviation(const io::Records& records, const std::string& symbol, std::size_t row) {
  const auto column = records.qualifiers.find(symbol);
  if (column == records.qualifiers.end() || !column->second.contains(row)) return 0;
  const auto [kind, amount] = column->second.at(row);
  if (kind == io::Qualifier::Kind::spread) return amount;
  return (kind == io::Qualifier::Kind::below ? amount / 2 : amount) / std::numbers::sqrt3;
}

bool states_spread(const io::Records& records, const std::string& symbol, std::size_t row) {
  const auto column = records.qualifiers.find(symbol);
  if (column == records.qualifiers.end() || !column->second.contains(row)) return false;
  const io::Qualifier::Kind kind = column->second.at(row).kind;
  return kind == io::Qualifier::Kind::spread || kind == io::Qualifier::Kind::range;
}

/// Taken as exact, the scrap of which least is known would look the safest. It gets the relative
/// spread of the other post-consumer lots instead.
void lend_spreads(Yard& yard) {
  std::vector<const Lot*> lenders;
  std::vector<Lot*> borrowers;
  for (Lot& lot : yard.lots) {
    if (lot.origin != Origin::post_consumer || !lot.fault.empty()) continue;
    if (lot.has_spread) {
      lenders.push_back(&lot);
    } else {
      borrowers.push_back(&lot);
    }
  }
  if (lenders.empty() || borrowers.empty()) return;
  for (std::size_t e = 0; e < yard.symbols.size(); ++e) {
    double means = 0;
    double deviations = 0;
    for (const Lot* lot : lenders) {
      if (!has_value(lot->analysis.mean[e])) continue;
      means += lot->analysis.mean[e];
      deviations += lot->analysis.sd[e];
    }
    if (means == 0) continue;
    for (Lot* lot : borrowers) {
      double& own = lot->analysis.sd[e];
      own = std::fmax(own, lot->analysis.mean[e] * deviations / means);
    }
  }
  for (Lot* lot : borrowers) lot->has_spread = true;
  yard.notes.push_back(fmt::format(
      "Post-consumer lots with no spread ({}, such as {}) get the relative spread of the others. "
      "Give their own, as in 0.45 ± 0.02, or ± 0 for none.",
      borrowers.size(), borrowers.front()->name));
}

Lot read_lot(const io::Records& records, const std::vector<std::string>& symbols, std::size_t row) {
  model::RowReader reader(records, row);
  const auto number = [&](std::string_view column, const model::Limits& limits, double absent) {
    if (records.table.numbers(column) == nullptr) return absent;
    return reader.optional({records, column, limits});
  };
  const auto text = [&](std::string_view column) {
    const TextCells* const cells = records.table.text(column);
    return cells == nullptr ? std::string() : std::string((*cells)[row]);
  };
  constexpr model::Limits mass{0, 1e10, "kg", "give a mass that is not negative"};
  Lot lot{
      .name = text("lot"),
      .origin = origin_of(text("origin")),
      .stock_kg = number("stock_kg", mass, unlimited),
      .charge_kg = value_or(number("charge_kg", mass, 0), 0),
      .price_per_t = number("price_per_t", {0, 1e10, "", "give the price of a tonne"}, no_value),
      .metal_yield = number("metal_yield", {0.05, 1, "", "give a share, such as 92 %"}, 1),
      .co2_kg_per_kg = number("co2_kg_per_kg", {0, 1e3, "kg/kg", "give kg per kg"}, no_value)};
  if (lot.name.empty()) lot.name = text("material");
  if (lot.name.empty()) lot.name = fmt::format("line {}", records.lines[row]);
  for (const std::string& symbol : symbols) {
    lot.analysis.mean.push_back(number(symbol, {0, 100, "wt%", "give wt%"}, no_value));
    lot.analysis.sd.push_back(deviation(records, symbol, row));
    lot.has_spread = lot.has_spread || states_spread(records, symbol, row);
  }
  lot.fault = reader.fault();
  return lot;
}

}  // namespace

std::size_t Yard::place_of(std::string_view symbol) const {
  return std::ranges::find(symbols, symbol) - symbols.begin();
}

Yard read_yard(const io::Records& records) {
  const Table& table = records.table;
  if (table.text("material") == nullptr) records.require({"lot"});
  if (table.rows() == 0 || table.rows() > max_lots) {
    throw InputError(
        fmt::format("{} has {} lots: give from 1 to {}", records.source, table.rows(), max_lots));
  }
  Yard yard{.source = records.source};
  for (const Column& column : table.columns()) {
    const io::KnownColumn* const known = io::meaning_of(column.name).column;
    const auto* const cells = std::get_if<NumberCells>(&column.cells);
    if (known != nullptr && known->is_element && column.name != "Al" && cells != nullptr &&
        (std::ranges::any_of(cells->values, has_value) || !cells->unreadable.empty())) {
      yard.symbols.push_back(column.name);
    }
  }
  std::set<std::string_view> strange;
  const TextCells* const origins = table.text("origin");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Lot& lot = yard.lots.emplace_back(read_lot(records, yard.symbols, row));
    if (lot.origin == Origin::other && origins != nullptr &&
        strange.insert((*origins)[row]).second) {
      yard.notes.push_back(
          fmt::format("The origin {} is not counted as scrap: write primary, "
                      "process, post-consumer or addition.",
                      io::cite((*origins)[row])));
    }
  }
  lend_spreads(yard);
  for (const auto& [column, meaning] : {std::pair{"stock_kg", "every lot is taken as unlimited"},
                                        {"metal_yield", "no melting loss is counted"},
                                        {"origin", "no lot is counted as scrap"}}) {
    if (table.find(column) != nullptr) continue;
    yard.notes.push_back(fmt::format("The yard has no column {}, so {}.", column, meaning));
  }
  return yard;
}

}  // namespace remelt::plan
