#include "remelt/jobs/charge_pictures.hpp"

#include <algorithm>
#include <functional>

#include "remelt/core/units.hpp"

namespace remelt::jobs {

std::vector<Section> charge_pictures(const Result& plan) {
  const auto kg = [&](std::string_view name, std::size_t row) {
    const NumberCells* const cells = plan.rows.numbers(name);
    return cells == nullptr ? 0 : value_or(cells->values[row], 0);
  };
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < plan.rows.rows(); ++row) {
    if (kg("charge_kg", row) > 0 || kg("yard_charge_kg", row) > 0) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [&](std::size_t row) { return kg("charge_kg", row); });
  return {{"charged", "", plan.rows.take(rows)}};
}

}  // namespace remelt::jobs
