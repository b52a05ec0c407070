// Kinds of input that the harnesses of tests/fuzz guard against.

#include <fmt/format.h>

#include "io/reading.hpp"
#include "remelt/io/mapping.hpp"
#include "remelt/io/vtk_reader.hpp"

namespace remelt::io {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string toml_refusal(const std::string& text) {
  return error_of([&] { return parse_mapping("remelt_mapping = 1\n" + text, "m.toml"); });
}

TEST(Toml, RefusesAKeyDeepEnoughToOverflowTheStack) {
  for (const char* part : {"a.", "1.", "',' . "}) {
    EXPECT_THAT(toml_refusal(repeated(part, 150'000) + "a = 1"), HasSubstr("too many dots"));
  }
}

TEST(Toml, NamesASignThatStandsOutsideQuotes) {
  EXPECT_THAT(toml_refusal("[set]\n'é' = 185°"),
              HasSubstr("m.toml, line 3, column 10: this is not TOML: \"°\" is out of place"));
  EXPECT_THAT(toml_refusal("sheet = [\n1'°']"), HasSubstr("give the number alone"));
  EXPECT_THAT(toml_refusal("sheet = \"\"\"\\é\"\"\""), HasSubstr("backslash"));
}

TEST(Toml, TakesAnySignInStringsAndComments) {
  const std::string dots(50, '.');
  const ReadOptions options =
      parse_mapping("remelt_mapping = 1 # it's ° " + dots + "\nsheet = '''é\n°''''\n[set]\n" +
                        R"("\"é\\" = 'ü\' # ü)" + "\n'" + dots + "' = ''",
                    "m.toml");
  EXPECT_EQ(options.sheet, "é\n°'");
  EXPECT_THAT(options.constants,
              testing::ElementsAre(testing::Pair("\"é\\", "ü\\"), testing::Pair(dots, "")));
}

/// One point, as a vertex.
std::string piece(std::string_view type, std::string_view point, std::string_view arrays = "") {
  return fmt::format(
      "<Piece NumberOfPoints='1' NumberOfCells='1'><PointData>{}</PointData><Points>"
      "<DataArray type='{}'>{}</DataArray></Points><Cells><D type='Int8' Name='connectivity'>0</D>"
      "<D type='Int8' Name='offsets'>1</D><D type='Int8' Name='types'>1</D></Cells></Piece>",
      arrays, type, point);
}

MeshField mesh_of(const std::string& pieces) {
  return read_vtk("<VTKFile type='UnstructuredGrid'><UnstructuredGrid>" + pieces +
                      "</UnstructuredGrid></VTKFile>",
                  "f.vtu");
}

TEST(Vtk, RefusesAPositionThatIsNoLength) {
  for (const std::string point : {"0 nan 0", "inf 0 0", "0 0 -1e30"}) {
    EXPECT_THAT(error_of([&] { return mesh_of(piece("Float64", point)); }),
                HasSubstr("f.vtu: Points holds a number"));
    const std::string image = "<VTKFile type='ImageData'><ImageData WholeExtent='0 1 0 1 0 1' " +
                              ("Spacing='" + point) +
                              "'><Piece Extent='0 1 0 1 0 1'/></ImageData></VTKFile>";
    EXPECT_THAT(error_of([&] { return read_vtk(image, "f.vti"); }), HasSubstr("Spacing holds"));
  }
}

TEST(Vtk, KeepsThePointsOfPiecesOfDifferentTypes) {
  const MeshField field = mesh_of(piece("Int8", "1 2 3") + piece("Float64", "0.5 300 0"));
  EXPECT_EQ(field.position(0, true), (Position{1, 2, 3}));
  EXPECT_EQ(field.position(1, true), (Position{0.5, 300, 0}));
}

TEST(Vtk, RefusesMoreArraysThanATableHasColumns) {
  const auto with = [](std::size_t arrays) {
    return mesh_of(piece("Int8", "0 0 0", repeated("<D type='Int8'>1</D>", arrays)));
  };
  EXPECT_EQ(with(2000).mesh.point_arrays.size(), 2000);
  EXPECT_THAT(error_of([&] { return with(2001); }), HasSubstr("limit of 2000"));
}

}  // namespace
}  // namespace remelt::io
