#include "remelt/core/threads.hpp"

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#ifdef REMELT_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace remelt::threads {
namespace {

/// ThreadSanitizer cannot see into TBB, so this file is built without it and tells it the order:
/// every task starts after the fork is made, and ends before it is destroyed.
class Fork {
 public:
  Fork() { release(&start_); }
  ~Fork() { acquire(&end_); }

  template <class Work>
  void run_task(const Work& work) {
    struct Task {
      Fork& fork;
      ~Task() { release(&fork.end_); }
    } const task{*this};
    acquire(&start_);
    work();
  }

 private:
#ifdef REMELT_THREAD_SANITIZER
  static void acquire(void* event) { __tsan_acquire(event); }
  static void release(void* event) { __tsan_release(event); }
#else
  static void acquire(void* /*event*/) {}
  static void release(void* /*event*/) {}
#endif
  char start_ = 0;
  char end_ = 0;
};

}  // namespace

void share(std::size_t count, std::size_t grain,
           const std::function<void(std::size_t, std::size_t)>& work) {
  Fork fork;
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, count, grain),
      [&](const auto& range) { fork.run_task([&] { work(range.begin(), range.end()); }); },
      tbb::simple_partitioner());
}

void limit(int most, const std::function<void()>& work) {
  Fork fork;
  tbb::task_arena(std::min(most, tbb::info::default_concurrency())).execute([&] {
    fork.run_task(work);
  });
}

int count() { return tbb::this_task_arena::max_concurrency(); }

int index() { return tbb::this_task_arena::current_thread_index(); }

}  // namespace remelt::threads
