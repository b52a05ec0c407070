#include "remelt/model/last_places.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace remelt::model {
namespace {

using testing::ElementsAre;

/// A row of cells that freeze at these times; 0 is no metal.
LastPlaces along_a_bar(const std::vector<float>& times) {
  cast::Grid grid{{std::vector<double>(times.size() + 1), {0, 1}, {0, 1}}};
  std::iota(grid.edges[0].begin(), grid.edges[0].end(), 0);
  std::vector<cast::MetalCell> cells;
  for (cast::CellIndex i = 0; i < times.size(); ++i) {
    if (times[i] != 0) cells.push_back({i, 1, {.solidus_time = times[i]}});
  }
  return last_places(grid, cells);
}

TEST(LastPlaces, RipplesAndShouldersAreNoPools) {
  const LastPlaces places = along_a_bar({1, 10, 9.9F, 10, 5, 5.05F, 5, 3, 7, 2});
  EXPECT_THAT(places.cells, ElementsAre(1, 8));
  EXPECT_THAT(places.marks, ElementsAre(0, 1, 1, 1, 0, 0, 0, 0, 2, 0));
}

TEST(LastPlaces, SeparatePartsAndUnfrozenMetalCount) {
  EXPECT_THAT(along_a_bar({4, 0, 4, 1, no_value, no_value}).cells, ElementsAre(3, 0, 1));
}

}  // namespace
}  // namespace remelt::model
