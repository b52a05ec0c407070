#pragma once

#include <cstddef>
#include <functional>

/// The only use of the thread pool. Jobs call parallel_for and with_threads of control.hpp.
namespace remelt::threads {

/// Calls work(first, end) on ranges of at most `grain` items, which cover those below count.
void share(std::size_t count, std::size_t grain,
           const std::function<void(std::size_t, std::size_t)>& work);

/// Runs work with at most this many threads to share its ranges.
void limit(int most, const std::function<void()>& work);

/// How many threads share the caller's ranges.
[[nodiscard]] int count();

/// Inside shared work, the calling thread's number below count().
[[nodiscard]] int index();

}  // namespace remelt::threads
