#pragma once

#include <chrono>
#include <string_view>

namespace remelt::cli {

/// A bar on standard error, if that is a terminal and the work lasts. It clears itself.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::string_view stage, double share);

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(300);
  bool shown_ = false;
};

}  // namespace remelt::cli
