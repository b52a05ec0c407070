#include "remelt/cast/contact.hpp"

#include <algorithm>
#include <numeric>

#include "remelt/core/threads.hpp"

namespace remelt::cast {
namespace {

PiecewiseLinear reciprocal(PiecewiseLinear function) {
  for (PiecewiseLinear::Point& point : function.points) point.y = 1 / point.y;
  return function;
}

}  // namespace

Contact::Side::Side(const Party& party)
    : field(party.field),
      temperature_of(field == nullptr ? PiecewiseLinear::constant(party.temperature)
                                      : field->law().temperature),
      resistivity_at(reciprocal(party.conductivity)),
      best_conductivity(party.conductivity.highest()) {}

kernels::Side Contact::Side::view() const {
  return {field == nullptr ? nullptr : field->surface_enthalpy().data(), cells.data(),
          depths.data(), &temperature_of, &resistivity_at};
}

Contact::Contact(const std::array<Party, 2>& parties, const PiecewiseLinear& coefficient,
                 std::vector<Touch> touches)
    : sides_{Side(parties[0]), Side(parties[1])},
      coefficient_at_(coefficient),
      highest_coefficient_(coefficient.highest()),
      second_temperature_(parties[1].temperature),
      fluxes_(padded(touches.size())) {
  // In the first party's order, so that the filled patches come first.
  std::ranges::stable_sort(touches, {}, [](const Touch& touch) { return touch.slots[0]; });
  areas_.reserve(touches.size());
  for (const Touch& touch : touches) areas_.push_back(touch.area);
  for (std::size_t s = 0; s < sides_.size(); ++s) {
    Side& side = sides_[s];
    if (side.field == nullptr) continue;
    const BodyGrid& body = side.field->grid();
    side.cells.resize(fluxes_.size());
    side.depths.resize(fluxes_.size());
    side.gains.resize(touches.size());
    for (std::size_t i = 0; i < touches.size(); ++i) {
      const Slot slot = touches[i].slots[s];
      side.cells[i] = static_cast<std::int32_t>(body.surface_cell(slot));
      side.depths[i] = touches[i].depths[s];
      side.gains[i] = (s == 0 ? -areas_[i] : areas_[i]) / body.volume(slot);
    }
  }
}

double Contact::conductance(std::size_t patch) const {
  double resistance = 0;
  for (const Side& side : sides_) {
    if (side.field != nullptr) resistance += side.depths[patch] / side.best_conductivity;
  }
  return areas_[patch] * highest_coefficient_ / (1 + (highest_coefficient_ * resistance));
}

double Contact::total_conductance() const {
  double sum = 0;
  for (std::size_t i = 0; i < areas_.size(); ++i) sum += conductance(i);
  return sum;
}

double Contact::exchange() {
  constexpr std::size_t vectors_per_task = 512;
  const BodyField& first = *sides_[0].field;
  const auto filled_cells =
      static_cast<std::int32_t>(first.grid().surface_before(first.filled_chunks()));
  const auto cells = std::span(sides_[0].cells).first(areas_.size());
  const std::size_t filled = std::ranges::lower_bound(cells, filled_cells) - cells.begin();
  threads::share(padded(filled) / kernels::lanes, vectors_per_task,
                 [&](std::size_t begin, std::size_t end) {
                   kernels_.exchange(sides_[0].view(), sides_[1].view(), coefficient_at_,
                                     fluxes_.data(), begin * kernels::lanes, end * kernels::lanes);
                 });
  double passed = 0;
  for (Side& side : sides_) {
    if (side.field == nullptr) {
      passed = std::transform_reduce(areas_.begin(), areas_.begin() + filled, fluxes_.begin(), 0.0);
    } else {
      float* const sources = side.field->sources().data();
      for (std::size_t i = 0; i < filled; ++i) sources[side.cells[i]] += fluxes_[i] * side.gains[i];
    }
  }
  return passed;
}

}  // namespace remelt::cast
