#include "remelt/cast/heat_system.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace remelt::cast {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double volume_of(const BodyField& field) {
  double sum = 0;
  for (Slot slot = 0; slot < field.grid().slots(); ++slot) sum += field.grid().volume(slot);
  return sum;
}

/// How far a patch lies from the centre of a cell, along this normal [m].
float depth(const BodyGrid& body, Slot slot, const Patch& patch, double outwards) {
  const Vector centre = body.centre(slot);
  double distance = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    distance +=
        (body.grid().edges[axis][0] + patch.centre[axis] - centre[axis]) * patch.normal[axis];
  }
  // A centre on the surface would leave nothing but h to bound the flow.
  const double least = 0.05 * std::cbrt(body.volume(slot));
  return static_cast<float>(std::max(least, outwards * distance));
}

/// The cells of a body on one face of the grid.
void add_outer_touches(const Voxels& voxels, const BodyGrid& body, BodyIndex index,
                       std::size_t face, std::vector<Touch>& touches) {
  const Grid& grid = voxels.grid;
  const std::size_t axis = face / 2;
  const std::size_t u = (axis + 1) % 3;
  const std::size_t v = (axis + 2) % 3;
  std::array<std::size_t, 3> place{};
  place[axis] = face % 2 == 0 ? 0 : grid.count(axis) - 1;
  for (place[v] = 0; place[v] < grid.count(v); ++place[v]) {
    for (place[u] = 0; place[u] < grid.count(u); ++place[u]) {
      const CellIndex cell = grid.index(place[0], place[1], place[2]);
      double open = voxels.bodies[cell] == index ? 1 : 0;
      if (voxels.bodies[cell] == cut_cell) {
        for (const Piece& piece : std::ranges::equal_range(voxels.pieces, cell, {}, &Piece::cell)) {
          if (piece.body == index) open = piece.openings[face];
        }
      }
      if (open == 0) continue;
      touches.push_back(
          {{*body.slot_of(cell)},
           {static_cast<float>(grid.width(axis, place[axis]) / 2)},
           static_cast<float>(open * grid.width(u, place[u]) * grid.width(v, place[v]))});
    }
  }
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
  parallel_for(fields_.size(), [&](std::size_t index) {
    const Body& body = casting.bodies[index];
    if (body.held) return;
    // Stages overshoot a little, and the law must still hold there.
    constexpr double margin = 20;  // [K]
    fields_[index] = std::make_unique<BodyField>(
        BodyGrid(voxels, index),
        thermal_law(body.material, body.initial_temperature, coldest - margin, hottest + margin));
  });
  add_inner_contacts(voxels, casting);
  add_outer_contacts(voxels, casting);
  limit_step();
}

Party HeatSystem::party(const Casting& casting, BodyIndex body) const {
  if (!fields_[body]) return {.temperature = casting.bodies[body].initial_temperature};
  return {fields_[body].get(), casting.bodies[body].initial_temperature,
          casting.bodies[body].material.conductivity};
}

void HeatSystem::add_inner_contacts(const Voxels& voxels, const Casting& casting) {
  std::map<std::array<BodyIndex, 2>, std::vector<Touch>> by_bodies;
  for (const Patch& patch : voxels.patches) {
    // The casting comes first, and a held body last.
    const bool turned = patch.bodies[1] == casting_body || !fields_[patch.bodies[0]];
    std::array<BodyIndex, 2> bodies{};
    Touch touch{.area = patch.area};
    for (std::size_t side = 0; side < 2; ++side) {
      const std::size_t given = turned ? 1 - side : side;
      bodies[side] = patch.bodies[given];
      if (!fields_[bodies[side]]) continue;
      const BodyGrid& body = fields_[bodies[side]]->grid();
      touch.slots[side] = body.slot_of(patch.cells[given]).value();
      touch.depths[side] = depth(body, touch.slots[side], patch, given == 0 ? 1 : -1);
    }
    if (fields_[bodies[0]]) by_bodies[bodies].push_back(touch);
  }
  for (auto& [bodies, touches] : by_bodies) {
    contacts_.emplace_back(std::array{party(casting, bodies[0]), party(casting, bodies[1])},
                           bodies[0] == casting_body
                               ? casting.bodies[bodies[1]].interface_coefficient
                               : PiecewiseLinear::constant(casting.seat_coefficient),
                           std::move(touches));
  }
}

void HeatSystem::add_outer_contacts(const Voxels& voxels, const Casting& casting) {
  if (casting.ambient_coefficient.highest() == 0) return;
  for (std::size_t body = 0; body < fields_.size(); ++body) {
    if (!fields_[body]) continue;
    std::vector<Touch> touches;
    for (std::size_t face = 0; face < 6; ++face) {
      add_outer_touches(voxels, fields_[body]->grid(), body, face, touches);
    }
    if (touches.empty()) continue;
    contacts_.emplace_back(
        std::array{party(casting, body), Party{.temperature = casting.ambient_temperature}},
        casting.ambient_coefficient, std::move(touches));
  }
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
      contact.for_each_conductance(
          [](BodyField& field, Slot slot, std::size_t source, double flow) {
            field.sources()[source] += flow / (field.least_capacity() * field.grid().volume(slot));
          });
    }
    for (const Contact& contact : contacts_) {
      contact.for_each_conductance([&](BodyField& field, Slot slot, std::size_t source, double) {
        visit(field, slot, field.sources()[source]);
      });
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
    contact.narrow([&](BodyField& field, std::size_t source) {
      const float rate = field.sources()[source];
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
