#include "remelt/jobs/cast_frames.hpp"

#include <fmt/format.h>

#include "remelt/jobs/cast_fields.hpp"

namespace remelt::jobs {
namespace {

constexpr const char* collection = "frames.pvd";

std::string frame_name(std::size_t number) { return fmt::format("frame_{:04}.vtu", number); }

}  // namespace

void FrameSeries::add(const cast::Frame& frame) {
  const std::size_t count = files_.size();
  cut_short_ = count == max_frames || (count > 0 && bytes_ + (bytes_ / count) > max_frames_bytes);
  if (cut_short_) return;
  if (!mesh_) mesh_ = metal_mesh(grid_, frame.cells);
  std::vector<float> celsius = frame.temperature;
  for (float& value : celsius) value = static_cast<float>(to_celsius(value));
  mesh_->cell_arrays.resize(1);
  mesh_->cell_arrays.push_back({"temperature_C", std::move(celsius)});
  mesh_->cell_arrays.push_back({"solid_fraction", frame.solid_fraction});
  mesh_->field_arrays = {{"TimeValue", std::vector{frame.time}},
                         {"fill_level_mm", std::vector{1e3 * frame.fill_level}}};
  files_.push_back({frame.time, frame_name(count)});
  folder_.add(files_.back().name, [&](const io::ByteSink& sink) {
    io::write_vtu(*mesh_, [&](std::string_view bytes) {
      bytes_ += bytes.size();
      sink(bytes);
    });
  });
}

void FrameSeries::finish(std::vector<std::string>& notes) {
  mesh_.reset();
  const auto is_there = [&](const std::string& name) { return folder_.holds(name); };
  if (files_.empty()) {
    if (!is_there(collection)) return;
    notes.push_back(fmt::format("{} and its frames are from an earlier run.", collection));
    return;
  }
  folder_.add(collection, io::pvd_text(files_));
  for (std::size_t old = files_.size(); is_there(frame_name(old)); ++old) {
    folder_.supersede(frame_name(old));
  }
  if (!cut_short_) return;
  notes.push_back(fmt::format(
      "The frames end at {:g} s, at the limit of {} frames or {} GB: give --frames more seconds.",
      files_.back().time, max_frames, max_frames_bytes / 1'000'000'000));
}

}  // namespace remelt::jobs
