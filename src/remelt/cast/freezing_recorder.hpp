#pragma once

#include <cstddef>
#include <vector>

#include "remelt/cast/body_field.hpp"
#include "remelt/cast/solidification.hpp"

namespace remelt::cast {

/// Notes when each cell of the metal passes the stages of freezing, between one look and the next.
class FreezingRecorder {
 public:
  explicit FreezingRecorder(const BodyField& metal);

  void look(double time);
  [[nodiscard]] double last_look() const { return time_; }
  [[nodiscard]] const Freezing& freezing(Slot slot) const { return records_[slot]; }
  /// The share of the cells that are wholly solid.
  [[nodiscard]] double frozen_share() const {
    return static_cast<double>(frozen_) / static_cast<double>(cells_);
  }

 private:
  /// Returns the change in the number of frozen cells.
  int note(const kernels::Crossing& crossing, double time);
  [[nodiscard]] double gradient(Slot slot) const;

  const BodyField& metal_;
  std::array<float, 4> levels_;  // H at the liquidus, eutectic, Niyama point and solidus
  AlignedFloats before_;
  std::vector<Freezing> records_;
  double time_ = 0;
  std::ptrdiff_t cells_ = 0;
  std::ptrdiff_t frozen_ = 0;
};

}  // namespace remelt::cast
