#include "remelt/core/table.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

#include "remelt/core/units.hpp"

namespace remelt {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Table, ReplacesAColumnWhereItStands) {
  Table table;
  table.set_numbers("a", {1, 2});
  table.set_numbers("b", {3, 4});
  table.set_text("a", std::vector<std::string>{"x", ""});
  ASSERT_EQ(table.columns().size(), 2);
  EXPECT_EQ(table.columns().front().name, "a");
  EXPECT_EQ(table.numbers("a"), nullptr);
  EXPECT_EQ((*table.text("a"))[0], "x");
  EXPECT_EQ((*table.text("a"))[1], "");
  EXPECT_THROW(table.set_numbers("c", {1}), std::logic_error);
}

TEST(Table, TakesRowsWithTheirUnreadableCells) {
  Table table;
  table.set({"a", NumberCells{.values = {1, no_value, 3}, .unreadable = {{1, "?"}}}});
  const Table taken = table.take(std::vector<std::size_t>{1, 2, 1});
  EXPECT_EQ(taken.numbers("a")->values[1], 3);
  EXPECT_THAT(taken.numbers("a")->unreadable, ElementsAre(Pair(0, "?"), Pair(2, "?")));
}

TEST(TableBuilder, BuildsRowByRowAndRefusesAGap) {
  TableBuilder builder;
  builder.text("name", "p").number("x", 1).text("name", "q").number("x", 2);
  const Table table = builder.finish();
  EXPECT_THAT(table.numbers("x")->values, ElementsAre(1, 2));
  EXPECT_EQ((*table.text("name"))[1], "q");
  builder.number("x", 1).number("y", 1).number("x", 2);
  EXPECT_THROW((void)builder.finish(), std::logic_error);
}

}  // namespace
}  // namespace remelt
