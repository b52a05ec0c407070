#include "remelt/core/control.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "remelt/core/error.hpp"

namespace remelt {
namespace {

TEST(ParallelFor, VisitsEachIndexOnceAndReportsRisingProgress) {
  for (const int threads : {0, 1, 2}) {
    std::vector<int> visits(5000);
    std::vector<double> shares;
    const Control control{[&](std::string_view, double share) { shares.push_back(share); }};
    with_threads(threads, [&] {
      parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; }, control);
    });
    EXPECT_THAT(visits, testing::Each(1));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
  }
}

TEST(ParallelFor, RethrowsWhatTheWorkThrows) {
  const auto work = [](std::size_t i) {
    if (i == 77) throw InputError("row 77");
  };
  EXPECT_THROW(parallel_for(100, work), InputError);
}

TEST(ParallelFor, StopsEarlyOnRequest) {
  std::stop_source source;
  std::atomic<std::size_t> done = 0;
  const auto work = [&](std::size_t) {
    ++done;
    source.request_stop();
  };
  with_threads(2, [&] {
    EXPECT_THROW(parallel_for(100'000, work, {.stop = source.get_token()}), Cancelled);
  });
  EXPECT_LT(done, 10'000);
}

}  // namespace
}  // namespace remelt
