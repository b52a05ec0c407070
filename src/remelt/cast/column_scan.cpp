#include "remelt/cast/column_scan.hpp"

#include <algorithm>

#include "remelt/core/units.hpp"

namespace remelt::cast::geometry {
namespace {

constexpr double ray_share = 1.0 / rays_per_cell;
constexpr double parallel = 0.999;  // the cosine from which a face may lie on a grid plane
constexpr double sliver = 1e-6;     // of a cell: what a crossing within it leaves to either side

}  // namespace

void add_patch(std::vector<Patch>& patches, std::size_t first, const Patch& patch) {
  for (Patch& other : std::span(patches).subspan(first)) {
    if (other.bodies != patch.bodies || other.cells != patch.cells) continue;
    const double agreement = dot(other.normal, patch.normal);
    const double lengths = static_cast<double>(dot(other.normal, other.normal)) *
                           static_cast<double>(dot(patch.normal, patch.normal));
    if (agreement <= 0 || 4 * square(agreement) < lengths) continue;
    other.area += patch.area;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      other.centre[axis] += patch.centre[axis];
      other.normal[axis] += patch.normal[axis];
    }
    return;
  }
  patches.push_back(patch);
}

void ColumnScan::add(std::size_t ray, std::span<const Crossing> crossings) {
  const std::vector<double>& edges = grid_.edges[axes_.ray];
  for (Crossing crossing : crossings) {
    const double x = crossing.position;
    const double snap = crossing.normal[axes_.ray] > parallel ? snap_ : 0;
    if (x >= edges.back() - snap) break;
    std::int32_t slot = 0;
    crossing.position = 0;
    if (x > edges.front() + snap) {
      const auto i = std::ranges::upper_bound(edges, x + snap) - edges.begin() - 1;
      slot = static_cast<std::int32_t>(2 * i);
      if (snap == 0 || x > edges[i] + snap) {
        ++slot;
        crossing.position =
            std::clamp((x - edges[i]) / grid_.width(axes_.ray, i), sliver, 1 - sliver);
      }
    }
    slots_.push_back({slot, static_cast<std::uint32_t>(events_.size())});
    events_.push_back({crossing, ray});
  }
}

void ColumnScan::apply(const Event& event) {
  const double t = event.crossing.position;
  const auto count = [&](BodyIndex body, int sign) {
    auto tally = std::ranges::find(tallies_, body, &Tally::body);
    if (tally == tallies_.end()) tally = tallies_.insert(tally, {.body = body});
    tally->rays += sign;
    tally->volume += sign * (1 - t);
  };
  count(event.crossing.from, -1);
  count(event.crossing.to, 1);
}

/// The three axes' rays together give the area, as n_x^2 + n_y^2 + n_z^2 = 1.
Patch ColumnScan::patch(const Event& event, bool on_face) const {
  const auto& [t, normal, from, to] = event.crossing;
  auto before = place_;
  if (on_face) --before[axes_.ray];
  Patch patch{.bodies = {from, to},
              .cells = {grid_.index(before[0], before[1], before[2]),
                        grid_.index(place_[0], place_[1], place_[2])}};
  if (from > to) {
    std::swap(patch.bodies[0], patch.bodies[1]);
    std::swap(patch.cells[0], patch.cells[1]);
  }
  Vector within{};
  within[axes_.ray] = t;
  within[axes_.column] = ray_places[event.ray][0];
  within[axes_.row] = ray_places[event.ray][1];
  const double area = normal[axes_.ray] * ray_share *
                      grid_.width(axes_.column, place_[axes_.column]) *
                      grid_.width(axes_.row, place_[axes_.row]);
  patch.area = static_cast<float>(area);
  for (std::size_t a = 0; a < 3; ++a) {
    const double corner = grid_.edges[a][place_[a]] - grid_.edges[a].front();
    patch.centre[a] = static_cast<float>(area * (corner + (within[a] * grid_.width(a, place_[a]))));
    patch.normal[a] = static_cast<float>((from < to ? area : -area) * normal[a]);
  }
  return patch;
}

void ColumnScan::add_shares(double facing, Findings& found) const {
  const auto share_of = [](double rays) { return static_cast<float>(rays / rays_per_cell); };
  for (const Tally& tally : tallies_) {
    Share share{.cell = grid_.index(place_[0], place_[1], place_[2]),
                .body = tally.body,
                .axis = static_cast<std::uint8_t>(axes_.ray),
                .facing = static_cast<float>(facing),
                .volume = share_of(std::max(tally.volume, sliver)),
                .openings = {share_of(tally.rays_at_entry), share_of(tally.rays)}};
    found.shares.push_back(share);
  }
}

void ColumnScan::finish(std::size_t column, std::size_t row, Findings& found,
                        std::span<BodyIndex> whole) {
  if (events_.empty()) return;
  place_[axes_.column] = column;
  place_[axes_.row] = row;
  const auto cells = static_cast<std::int32_t>(grid_.count(axes_.ray));
  std::ranges::sort(slots_, {}, &Slot::slot);
  slots_.push_back({.slot = (2 * cells) + 1});
  tallies_.assign(1, {.body = mould_body, .rays = rays_per_cell});

  auto next = slots_.begin();
  // Returns the sum of |n_axis| over the slot's crossings.
  const auto pass_slot = [&](std::int32_t slot) {
    const std::size_t first_patch = found.patches.size();
    double facing = 0;
    for (; next->slot == slot; ++next) {
      const Event& event = events_[next->event];
      apply(event);
      const double cosine = event.crossing.normal[axes_.ray];
      if (slot == 0 || cosine < sliver) continue;
      add_patch(found.patches, first_patch, patch(event, slot % 2 == 0));
      facing += cosine;
    }
    return facing;
  };
  for (std::int32_t i = 0; i < cells;) {
    place_[axes_.ray] = i;
    const bool patch_below = pass_slot(2 * i) > 0;
    std::erase_if(tallies_, [](const Tally& tally) { return tally.rays == 0; });
    const std::int32_t next_touched = (next->slot - 1) / 2;
    if (!patch_below && tallies_.size() == 1 && next_touched > i) {
      if (!whole.empty()) std::ranges::fill(whole.subspan(i, next_touched - i), tallies_[0].body);
      i = next_touched;
      continue;
    }
    for (Tally& tally : tallies_) tally.volume = tally.rays_at_entry = tally.rays;
    add_shares(pass_slot((2 * i) + 1), found);
    ++i;
  }
  events_.clear();
  slots_.clear();
}

}  // namespace remelt::cast::geometry
