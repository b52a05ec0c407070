#include "remelt/model/cast_case.hpp"

#include <fmt/ranges.h>

#include <numbers>

#include "io/reading.hpp"

namespace remelt::model {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string block = R"([melt]
Si = 7.0
pour_C = 720
[mould]
material = "H13"
[[part]]
box = { from_mm = [20, 0, 0], to_mm = [0, 20, 20] }
)";

std::string with(const std::string& old, const std::string& text) {
  return std::string(block).replace(block.find(old), old.size(), text);
}

CastCase parsed(const std::string& text) { return parse_cast_case(text, "c.toml"); }

std::string refusal(const std::string& text) {
  return io::error_of([&] { parsed(text); });
}

TEST(CastCase, SaysWhatItAssumes) {
  EXPECT_THAT(fmt::to_string(fmt::join(parsed(block).notes, "\n")),
              AllOf(HasSubstr("cell_mm"), HasSubstr("fill_s"), HasSubstr("mould.initial_C"),
                    HasSubstr("mould.wall_mm"), HasSubstr("mould.h_W_m2K"), HasSubstr("Mg, Fe"),
                    HasSubstr("surroundings.")));
}

TEST(CastCase, GivenPropertiesReplaceTheDerivedOnes) {
  const CastCase given = parsed(block + R"([melt.properties]
conductivity_W_mK = [[600, 80], [500, 160]]
solid_fraction = [[565, 1.0], [575, 0.5], [613, 0.0]]
[mould.properties]
density_kg_m3 = 5000
)");
  EXPECT_DOUBLE_EQ(given.path().liquidus(), to_kelvin(613));
  EXPECT_DOUBLE_EQ(given.path().eutectic.temperature, to_kelvin(575));
  EXPECT_DOUBLE_EQ(given.path().solidus(), to_kelvin(565));
  EXPECT_NEAR(given.casting.bodies[1].material.conductivity(to_kelvin(550)), 120, 1e-9);
  EXPECT_EQ(given.casting.bodies[0].material.density, 5000);
  EXPECT_GT(given.casting.bodies[0].material.conductivity(500), 20);
}

TEST(CastCase, CoresAndCutsTakeMetalButChillsDoNot) {
  const std::string ball = "sphere = { centre_mm = [10, 10, 10], diameter_mm = 10 }\n";
  const double hollow = 8e-6 - (std::numbers::pi / 6 * 1e-6);
  EXPECT_NEAR(parsed(block + "[[core]]\n" + ball).survey.volume, hollow, 4e-8);
  EXPECT_NEAR(parsed(block + "[[part]]\ncut = true\n" + ball).survey.volume, hollow, 4e-8);
  EXPECT_NEAR(parsed(block + "[[chill]]\nbox = { from_mm = [0, 0, -9], to_mm = [20, 20, 9] }")
                  .survey.volume,
              8e-6, 4e-8);
}

TEST(CastCase, RefusalsNameTheLineAndTheRemedy) {
  EXPECT_THAT(refusal(with("pour_C", "puor_C")),
              AllOf(HasSubstr("line 3"), HasSubstr("is pour_C")));
  EXPECT_THAT(refusal(with("[mould]", "[mold]")),
              AllOf(HasSubstr("line 4"), HasSubstr("is mould")));
  EXPECT_THAT(refusal(with("to_mm", "to")), AllOf(HasSubstr("line 7"), HasSubstr("is to_mm")));
  EXPECT_THAT(refusal(with("720", "600")), AllOf(HasSubstr("line 3"), HasSubstr("liquidus")));
  EXPECT_THAT(refusal(with("720", "nan")), HasSubstr("must be a number"));
  EXPECT_THAT(refusal(with("7.0", "0.07")), HasSubstr("line 2"));
  EXPECT_THAT(refusal(with("H13", "cheese")), AllOf(HasSubstr("line 5"), HasSubstr("H13")));
  EXPECT_THAT(refusal("cell_mm = 0.01\n" + block), HasSubstr("line 1"));
  EXPECT_THAT(refusal(block + "[[part]]\nstl = 'a.stl'"), HasSubstr("does not say its unit"));
  EXPECT_THAT(refusal(block + "[[part]]\nstl = 'a.stl'\nunit = 'mm'"), HasSubstr("no file can"));
  EXPECT_THAT(refusal(block + "[[probe]]\nname = 'a'\nat_mm = [21, 0, 0]"),
              AllOf(HasSubstr("line 10"), HasSubstr("outside the metal")));
  EXPECT_THAT(refusal(block + "[melt.properties]\nsolid_fraction = [[565, 0], [613, 1]]"),
              HasSubstr("line 9"));
}

}  // namespace
}  // namespace remelt::model
