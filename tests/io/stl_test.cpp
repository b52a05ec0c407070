#include "remelt/io/stl.hpp"

#include <gtest/gtest.h>

#include <string>

#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"

namespace remelt::io {
namespace {

constexpr std::string_view text =
    "solid part\r\n facet normal 0 0 0\r\n  outer loop\r\n   vertex 0 0 0\r\n   vertex 1e1 0 0\r\n"
    "   vertex 0 -2.5 0\r\n  endloop\r\n endfacet\r\nendsolid part\r\n";

std::string step_bar() { return read_file(REMELT_SOURCE_DIR "/tests/data/step_bar.stl"); }

TEST(Stl, ReadsText) {
  EXPECT_EQ(parse_stl(text, "part.stl"),
            (std::vector{Triangle{{{0, 0, 0}, {10, 0, 0}, {0, -2.5, 0}}}}));
}

TEST(Stl, ReadsABinaryFileThatBeginsWithSolid) {
  double volume = 0;
  for (const auto& [a, b, c] : parse_stl(step_bar(), "step_bar.stl")) {
    for (std::size_t i = 0; i < 3; ++i) {
      volume += a[i] * ((b[(i + 1) % 3] * c[(i + 2) % 3]) - (b[(i + 2) % 3] * c[(i + 1) % 3])) / 6;
    }
  }
  EXPECT_NEAR(volume * 25.4 * 25.4 * 25.4, 106516, 1);
}

TEST(Stl, RefusesAFileCutAnywhere) {
  const std::string binary = step_bar();
  for (std::size_t length = 0; length < binary.size(); length += 7) {
    EXPECT_THROW(std::ignore = parse_stl(binary.substr(0, length), "cut.stl"), InputError)
        << length;
  }
  for (std::size_t length = 0; length < text.find("endsolid"); ++length) {
    EXPECT_THROW(std::ignore = parse_stl(text.substr(0, length), "cut.stl"), InputError) << length;
  }
}

}  // namespace
}  // namespace remelt::io
