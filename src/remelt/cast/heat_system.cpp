#include "remelt/cast/heat_system.hpp"

#include <algorithm>
#include <limits>

namespace remelt::cast {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double volume_of(const BodyField& field) {
  double sum = 0;
  for (Slot slot = 0; slot < field.grid().slots(); ++slot) sum += field.grid().volume(slot);
  return sum;
}

PiecewiseLinear coefficient_between(const Casting& casting, BodyIndex first,
                                    std::optional<BodyIndex> second) {
  if (!second) return casting.ambient_coefficient;
  if (first == casting_body) return casting.bodies[*second].interface_coefficient;
  return PiecewiseLinear::constant(casting.seat_coefficient);
}

}  // namespace

HeatSystem::HeatSystem(const Voxels& voxels, const Casting& casting)
    : fields_(casting.bodies.size()) {
  double coldest = casting.ambient_temperature;
  double hottest = coldest;
  for (const Body& body : casting.bodies) {
    coldest = std::min(coldest, body.initial_temperature);
    hottest = std::max(hottest, body.initial_temperature);
  }
  BodyGrids grids(fields_.size());
  parallel_for(grids.size(), [&](std::size_t index) {
    if (!casting.bodies[index].held) grids[index].emplace(voxels, index);
  });
  std::vector<Interface> interfaces =
      find_interfaces(voxels, grids, casting.ambient_coefficient.highest() != 0);
  parallel_for(grids.size(), [&](std::size_t index) {
    if (!grids[index]) return;
    const Body& body = casting.bodies[index];
    // Stages overshoot a little, and the law must still hold there.
    constexpr double margin = 20;  // [K]
    fields_[index] = std::make_unique<BodyField>(
        std::move(*grids[index]),
        thermal_law(body.material, body.initial_temperature, coldest - margin, hottest + margin));
  });
  for (auto& [first, second, touches] : interfaces) {
    const Party outside{.temperature = casting.ambient_temperature};
    contacts_.emplace_back(
        std::array{party(casting, first), second ? party(casting, *second) : outside},
        coefficient_between(casting, first, second), std::move(touches));
  }
  limit_step();
}

Party HeatSystem::party(const Casting& casting, BodyIndex body) const {
  if (!fields_[body]) return {.temperature = casting.bodies[body].initial_temperature};
  return {fields_[body].get(), casting.bodies[body].initial_temperature,
          casting.bodies[body].material.conductivity};
}

// A step may not outlast the time in which a cell relaxes through its patches. Slivers that found
// no master do not set it: their patches are narrowed to suit. That slows their cooling, so metal
// counts as a sliver only when it is far thinner: a fin must not freeze late.
void HeatSystem::limit_step() {
  constexpr double sliver = 0.25;  // of a whole cell
  constexpr double metal_sliver = 0.03;
  const auto for_each_rate = [&](const auto& visit) {  // [1/s], gathered in the sources
    for (const auto& field : fields_) {
      if (field) std::ranges::fill(field->sources(), 0);
    }
    for (const Contact& contact : contacts_) {
      contact.for_each_conductance([](BodyField& field, std::size_t cell, double flow) {
        const BodyGrid& body = field.grid();
        field.sources()[cell] +=
            flow / (field.least_capacity() * body.volume(body.surface()[cell]));
      });
    }
    for (const auto& field : fields_) {
      for (std::size_t cell = 0; field && cell < field->grid().surface().size(); ++cell) {
        visit(*field, field->grid().surface()[cell], field->sources()[cell]);
      }
    }
  };
  double fastest = 0;
  double fastest_sliver = 0;
  for_each_rate([&](const BodyField& field, Slot slot, double rate) {
    if (rate <= fastest) return;
    const Grid& grid = field.grid().grid();
    const auto [i, j, k] = grid.place(field.grid().cell_of(slot));
    const double whole = grid.width(0, i) * grid.width(1, j) * grid.width(2, k);
    const double least = (&field == &metal() ? metal_sliver : sliver) * whole;
    double& highest = field.grid().volume(slot) < least ? fastest_sliver : fastest;
    highest = std::max(highest, rate);
  });
  if (fastest == 0) fastest = fastest_sliver;
  contact_time_ = 1 / fastest;
  for (Contact& contact : contacts_) {
    contact.narrow([&](BodyField& field, std::size_t cell) {
      const float rate = field.sources()[cell];
      return rate > fastest ? static_cast<float>(fastest / rate) : 1;
    });
  }
  for_each_rate(
      [](BodyField& field, Slot slot, double rate) { field.allow_for_source(slot, rate); });
}

double HeatSystem::step_within(double wanted) const {
  wanted = std::min(wanted, contact_time_);
  const auto longest = [&](int stages) {
    double step = never;
    for (const auto& field : fields_) {
      if (field) step = std::min(step, field->longest_step(stages));
    }
    return step;
  };
  constexpr int most_stages = 40;  // Rounding errors grow with their square.
  int stages = 1;
  while (stages < most_stages && longest(stages + 1) <= wanted) ++stages;
  return std::min(longest(stages), contact_time_);
}

void HeatSystem::advance(double step) {
  for (const auto& field : fields_) {
    if (field) std::ranges::fill(field->sources(), 0);
  }
  for (Contact& contact : contacts_) lost_ += step * contact.exchange();
  for (const auto& field : fields_) {
    if (field) field->advance(step);
  }
}

double HeatSystem::energy_error() const {
  double sum = lost_;
  for (const auto& field : fields_) {
    if (field) sum += field->energy();
  }
  const double given_up = std::abs(fields_[casting_body]->energy());
  return given_up > 0 ? std::abs(sum) / given_up : 0;
}

double HeatSystem::heat_above_solidus() const {
  const BodyField& casting = *fields_[casting_body];
  return casting.energy() - (casting.law().solidus * volume_of(casting));
}

// The heat must leave the casting, and what the other bodies cannot take must leave them too.
double HeatSystem::least_freezing_time() const {
  const BodyField& casting = *fields_[casting_body];
  const double pour = casting.law().temperature(0);
  const double solidus = casting.law().temperature(casting.law().solidus);
  const double heat = heat_above_solidus();
  double room = 0;
  for (const auto& field : fields_) {
    if (!field || field.get() == &casting) continue;
    PiecewiseLinear enthalpy_at = field->law().temperature;
    for (PiecewiseLinear::Point& point : enthalpy_at.points) std::swap(point.x, point.y);
    room += enthalpy_at(solidus) * volume_of(*field);
  }
  double leaving = 0;  // [W]
  double escaping = 0;
  for (const Contact& contact : contacts_) {
    if (contact.second_temperature() >= solidus && contact.field(1) == nullptr) continue;
    const double flow = contact.total_conductance() * (pour - contact.second_temperature());
    if (contact.field(0) == &casting) leaving += std::max(0.0, flow);
    if (contact.field(1) == nullptr) escaping += flow;
  }
  return std::max(heat / leaving, heat > room ? (heat - room) / escaping : 0);
}

}  // namespace remelt::cast
