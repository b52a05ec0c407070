#include "remelt/core/control.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "remelt/core/error.hpp"
#include "remelt/core/threads.hpp"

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
  const std::size_t grain = std::max<std::size_t>(1, count / pieces);
  threads::share(count, grain, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i != end; ++i) work(i);
    done += end - first;
    const std::scoped_lock lock(reporting);
    control.report(stage, static_cast<double>(done) / static_cast<double>(count));
  });
}

void with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0) {
    work();
    return;
  }
  threads::limit(threads, work);
}

}  // namespace remelt
