#include "remelt/cast/freezing_recorder.hpp"

#include <atomic>
#include <cmath>

#include "remelt/core/threads.hpp"

namespace remelt::cast {

using kernels::lanes;

FreezingRecorder::FreezingRecorder(const BodyField& metal)
    : metal_(metal),
      levels_{static_cast<float>(metal.law().liquidus), static_cast<float>(metal.law().eutectic),
              static_cast<float>(metal.law().niyama), static_cast<float>(metal.law().solidus)},
      before_(metal.grid().slots()),
      records_(before_.size()) {
  for (Slot slot = 0; slot < before_.size(); ++slot) {
    if (metal.grid().volume(slot) > 0) ++cells_;
  }
}

void FreezingRecorder::look(double time) {
  constexpr std::size_t chunks_per_task = 2048;
  constexpr std::size_t batch = 64;  // chunks
  const auto find_crossings = kernels::best_kernels().find_crossings;
  std::atomic<std::ptrdiff_t> frozen = frozen_;
  threads::share(metal_.filled_chunks(), chunks_per_task, [&](std::size_t begin, std::size_t end) {
    std::ptrdiff_t change = 0;
    std::array<kernels::Crossing, batch * lanes> found;
    for (std::size_t first = begin; first < end; first += batch) {
      const std::size_t count = find_crossings(before_.data(), metal_.enthalpy().data(), levels_,
                                               first, std::min(first + batch, end), found.data());
      for (std::size_t i = 0; i < count; ++i) change += note(found[i], time);
    }
    frozen += change;
  });
  frozen_ = frozen;
  time_ = time;
}

// What remelts leaves no structure, so the last crossing of each level counts.
int FreezingRecorder::note(const kernels::Crossing& crossing, double time) {
  const Slot slot = crossing.slot;
  const float now = metal_.enthalpy()[slot];
  const float before = crossing.before;
  const auto falls_past = [&](float level) { return before >= level && now < level; };
  const auto moment = [&](float level) {
    return static_cast<float>(time_ + ((time - time_) * (before - level) / (before - now)));
  };
  const auto [liquidus, eutectic, niyama, solidus] = levels_;
  Freezing& record = records_[slot];
  if (falls_past(liquidus)) record.liquidus_time = moment(liquidus);
  if (falls_past(eutectic)) record.eutectic_time = moment(eutectic);
  if (falls_past(niyama)) record.gradient = static_cast<float>(gradient(slot));
  if (falls_past(solidus)) {
    record.solidus_time = moment(solidus);
    return 1;
  }
  if (before >= solidus || now < solidus) return 0;
  record.solidus_time = Freezing().solidus_time;
  return -1;
}

// Central differences, and one-sided ones at the surface.
double FreezingRecorder::gradient(Slot slot) const {
  const BodyGrid& body = metal_.grid();
  const std::array place = body.grid().place(body.cell_of(slot));
  double sum = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array ends{slot, slot};
    int cells = 0;
    for (std::size_t side = 0; side < 2; ++side) {
      if (body.coupling(slot, (2 * axis) + side) == 0) continue;
      ends[side] = body.beyond(slot, (2 * axis) + side);
      ++cells;
    }
    if (cells == 0) continue;
    sum += square((metal_.temperature(ends[1]) - metal_.temperature(ends[0])) /
                  (cells * body.grid().width(axis, place[axis])));
  }
  return std::sqrt(sum);
}

}  // namespace remelt::cast
