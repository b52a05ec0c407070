#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

namespace remelt {

/// How a caller follows long work and stops it.
struct Control {
  /// Called with the stage's name and its finished share, by one thread at a time.
  std::function<void(std::string_view stage, double share)> on_progress;
  std::stop_token stop;

  /// Reports progress, and throws Cancelled if a stop was requested.
  void report(std::string_view stage, double share) const;

  /// For nested work: stops with this one, and reports nothing.
  [[nodiscard]] Control silent() const { return {.stop = stop}; }
};

/// Calls work(i) for every i below count, on all allowed threads. Rethrows what work throws.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  const Control& control = {}, std::string_view stage = {});

/// Runs work on at most this many threads; 0 allows every core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace remelt
