#include "remelt/model/melt_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/cast/scheil.hpp"

namespace remelt::model {

MeltColumns::MeltColumns(const io::Records& records) {
  records.require({"Si"});
  for (const Element& element : elements) {
    const auto [low, high] = cast::accepted_content(element);
    columns_.emplace_back(
        records, element.symbol,
        Limits{low, high, "wt%", "give wt% of a hypoeutectic Al-Si casting alloy"});
  }
}

Melt MeltColumns::read(RowReader& reader) const {
  Melt melt;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const double content = elements[i].content == &Composition::si ? reader.required(columns_[i])
                                                                   : reader.optional(columns_[i]);
    melt.absent[i] = !has_value(content);
    melt.composition.*elements[i].content = value_or(content, 0);
  }
  return melt;
}

std::optional<std::string> absence_note(std::span<const Melt> melts) {
  std::vector<std::string> absent;
  for (const std::string_view symbol : {"Mg", "Fe", "Cu", "Mn", "Zn"}) {
    const std::size_t i = std::ranges::find(elements, symbol, &Element::symbol) - elements.begin();
    const std::size_t count =
        std::ranges::count_if(melts, [&](const Melt& melt) { return melt.absent[i]; });
    if (count == 0) continue;
    absent.emplace_back(symbol);
    if (count < melts.size()) absent.back() += fmt::format(" ({} of {} rows)", count, melts.size());
  }
  if (absent.empty()) return std::nullopt;
  return fmt::format("Not given, and taken as 0: {}.", fmt::join(absent, ", "));
}

}  // namespace remelt::model
