#include "remelt/core/control.hpp"

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "remelt/core/error.hpp"

namespace remelt {

void Control::report(std::string_view stage, double share) const {
  if (stop.stop_requested()) throw Cancelled();
  if (on_progress) on_progress(stage, share);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  const Control& control, std::string_view stage) {
  if (count == 1) {  // Starting the thread pool would cost more than most single items.
    work(0);
    control.report(stage, 1);
    return;
  }
  constexpr std::size_t pieces = 500;
  std::atomic<std::size_t> done = 0;
  std::mutex reporting;
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, count, std::max<std::size_t>(1, count / pieces)),
      [&](const tbb::blocked_range<std::size_t>& range) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) work(i);
        done += range.size();
        const std::scoped_lock lock(reporting);
        control.report(stage, static_cast<double>(done) / static_cast<double>(count));
      },
      tbb::simple_partitioner());
}

void with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0) {
    work();
    return;
  }
  tbb::task_arena(std::min(threads, tbb::info::default_concurrency())).execute(work);
}

}  // namespace remelt
