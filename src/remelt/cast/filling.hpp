#pragma once

#include <cstddef>
#include <vector>

#include "remelt/cast/body_field.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast {

/// A quiet bottom fill at a steady flow, a layer of cells at a time. Fresh metal enters below and
/// lifts the liquid above it, so the front is the metal that has cooled longest. It is no flow
/// solution: a layer passes on its mean enthalpy, wherever its cells are.
class Filling {
 public:
  /// Empties the metal, unless the duration [s] is 0.
  Filling(BodyField& metal, double duration);

  /// Fills the layers whose middle the level has reached.
  void rise_until(double time);
  [[nodiscard]] bool full() const { return layer_ == volumes_.size(); }
  [[nodiscard]] double level() const { return metal_.grid().grid().edges[2][layer_]; }
  [[nodiscard]] double coldest_front() const { return coldest_front_; }

 private:
  void fill_next_layer();
  void note_frozen_front(std::size_t layer);

  BodyField& metal_;
  double duration_;
  std::vector<double> volumes_;  // of each layer, up to the highest with metal [m3]
  double total_ = 0;
  double filled_ = 0;
  std::size_t layer_ = 0;  // the lowest that is empty
  double coldest_front_ = no_value;
};

}  // namespace remelt::cast
