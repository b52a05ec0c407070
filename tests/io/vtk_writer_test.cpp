#include "remelt/io/vtk_writer.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace remelt::io {
namespace {

FieldMesh one_vertex() {
  return {.points = std::vector<float>{1, 2, 3},
          .connectivity = std::vector<std::int32_t>{0},
          .offsets = std::vector<std::int32_t>{1},
          .types = std::vector<std::uint8_t>{1},
          .point_arrays = {{"a<\"b", std::vector<double>{4, 5}, 2}}};
}

TEST(VtkWriter, NamesStayTextAndDataFollowTheirSize) {
  std::string file;
  write_vtu(one_vertex(), [&](std::string_view bytes) { file += bytes; });
  EXPECT_THAT(file, testing::HasSubstr(R"("Float64" Name="a&#60;&#34;b" NumberOfComponents="2")"));
  EXPECT_THAT(file, testing::HasSubstr(">EAAAAAAAAAAAAAAAAAAQQAAAAAAAABRA<"));  // 16, 4.0, 5.0
}

TEST(VtkWriter, ALongArrayComesInSmallPiecesWithPaddingOnlyAtItsEnd) {
  FieldMesh mesh = one_vertex();
  mesh.field_arrays.push_back({"long", std::vector<std::uint8_t>(2'000'000)});
  std::string file;
  write_vtu(mesh, [&](std::string_view bytes) {
    EXPECT_LT(bytes.size(), 500'000U);
    file += bytes;
  });
  const std::size_t start = file.find("binary\">") + 8;
  EXPECT_EQ(file.find('=', start), start + (2'000'008 / 3 * 4) + 2);
}

TEST(VtkWriter, RefusesAnArrayOfTheWrongLength) {
  FieldMesh mesh = one_vertex();
  mesh.cell_arrays.push_back({"long", std::vector<float>{1, 2}});
  EXPECT_THROW(write_vtu(mesh, [](std::string_view) {}), std::invalid_argument);
}

}  // namespace
}  // namespace remelt::io
