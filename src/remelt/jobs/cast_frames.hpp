#pragma once

#include <optional>
#include <string>
#include <vector>

#include "remelt/cast/solidification.hpp"
#include "remelt/io/output_folder.hpp"
#include "remelt/io/vtk_writer.hpp"

namespace remelt::jobs {

inline constexpr std::size_t max_frames = 500;
inline constexpr std::size_t max_frames_bytes = 10'000'000'000;

/// Writes frame_0000.vtu and so on as the solver makes them, up to both limits.
class FrameSeries {
 public:
  FrameSeries(const cast::Grid& grid, io::OutputFolder& folder) : grid_(grid), folder_(folder) {}

  void add(const cast::Frame& frame);
  /// Writes frames.pvd if there are frames, and says what the folder's series lacks.
  void finish(std::vector<std::string>& notes);

 private:
  const cast::Grid& grid_;
  io::OutputFolder& folder_;
  std::optional<io::FieldMesh> mesh_;
  std::vector<io::TimedFile> files_;
  std::size_t bytes_ = 0;
  bool cut_short_ = false;
};

}  // namespace remelt::jobs
