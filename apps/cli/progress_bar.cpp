#include "progress_bar.hpp"

#include <unistd.h>

#include <indicators/progress_bar.hpp>
#include <iostream>
#include <string>

namespace remelt::cli {
namespace {

constexpr std::string_view clear_line = "\r\033[K";

}  // namespace

ProgressBar::~ProgressBar() {
  if (shown_) std::cerr << clear_line;
}

void ProgressBar::show(std::string_view stage, double share) {
  if (Clock::now() < next_ || isatty(STDERR_FILENO) == 0) return;
  next_ = Clock::now() + std::chrono::milliseconds(100);
  shown_ = true;
  std::cerr << clear_line;
  namespace option = indicators::option;
  indicators::ProgressBar bar{option::BarWidth{30}, option::PrefixText{std::string(stage) + " "},
                              option::ShowPercentage{true}, option::Stream{std::cerr}};
  bar.set_progress(static_cast<std::size_t>(99 * share));  // At 100 it would keep its line.
}

}  // namespace remelt::cli
