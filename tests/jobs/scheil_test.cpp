#include "remelt/jobs/scheil.hpp"

#include "jobs/support.hpp"
#include "remelt/cast/thermal_law.hpp"
#include "remelt/model/materials.hpp"

namespace remelt::jobs {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(ScheilJob, GivesEachMeltsPathAndItsSummary) {
  const Result result = scheil(io::parsed("heat,Si,Mg,Fe,ladle\n0417,7,0.35,0.12,B\n"));
  const std::size_t last = result.rows.rows() - 1;
  const Result melts{.rows = result.sections.at(0).table};
  EXPECT_EQ(text(result, "heat", last), "0417");
  EXPECT_EQ(text(melts, "ladle", 0), "B");
  EXPECT_EQ(number(result, "solid_fraction", 0), 0);
  EXPECT_EQ(number(result, "solid_fraction", last), 1);
  EXPECT_NEAR(number(melts, "liquidus_C", 0), 615, 1);
  EXPECT_NEAR(number(melts, "eutectic_C", 0), 574, 1);
  EXPECT_NEAR(number(melts, "solidus_C", 0), 557, 1);
  EXPECT_NEAR(number(result, "enthalpy_kJ_kg", 0),
              number(melts, "latent_heat_kJ_kg", 0) + (1.14 * number(melts, "range_K", 0)), 0.1);
  EXPECT_THAT(result.notes, Contains("Not given, and taken as 0: Cu, Mn, Zn."));
}

TEST(ScheilJob, AFailedMeltKeepsItsRowAndAnUnusualOneGetsANote) {
  const Result result = scheil(io::parsed("Si,Mg\n0.45,0.5\n12,0.3\n"));
  EXPECT_EQ(result.failed_rows, 1);
  EXPECT_FALSE(has_value(number(result, "T_C", 0)));
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("line 2, column Si: 0.45 is outside 3 to 13.5"));
  EXPECT_EQ(text(result, "heat", 1), "2");
  EXPECT_THAT(text(result, "notes", 1), HasSubstr("Si 12 is outside the freezing model's range"));
}

TEST(ScheilJob, RefusesATableWithNoCastingAlloy) {
  const auto refusal = [](std::string_view table) {
    return io::error_of([&] { std::ignore = scheil(io::parsed(table)); });
  };
  EXPECT_THAT(refusal("heat,Si,Mg\na,0.07,0.003\n"), HasSubstr("give wt%"));
  EXPECT_THAT(refusal("heat,Mg,Fe\na,0.3,0.1\n"), HasSubstr("Si"));
}

TEST(ScheilJob, TheExampleIsInRange) {
  const Result result = scheil(io::parsed(embedded_file("examples/melts.csv")));
  EXPECT_THAT(io::texts({.table = result.rows}, "notes"), testing::Each(""));
}

TEST(Materials, GoByAnyUsualName) {
  EXPECT_EQ(model::mould_material(" Gray-Iron").density, 7200);
  EXPECT_EQ(model::mould_material("1.2344").density, model::mould_material("h13").density);
  EXPECT_DOUBLE_EQ(model::default_interface("Sand")(to_kelvin(550)), 600);
  EXPECT_THAT(io::error_of([] { std::ignore = model::mould_material("wood"); }),
              HasSubstr("H13, sand, copper, grey iron"));
}

TEST(Materials, AMeltConductsBetterAsItFreezes) {
  const cast::Material melt = model::melt_material({.mg = 0.35, .si = 7});
  EXPECT_NEAR(melt.conductivity(to_kelvin(620)), 83, 1);
  EXPECT_NEAR(melt.conductivity(to_kelvin(550)), 170, 1);
  EXPECT_GT(model::melt_material({.si = 11}).latent_heat, melt.latent_heat);
  const cast::ThermalLaw law = cast::thermal_law(melt, 993, 293, 993);
  EXPECT_NEAR((law.liquidus - law.solidus) / melt.density, 425e3 + (1140 * 58), 1500);
}

TEST(Materials, StillAirTakesHeatByConvectionAndRadiation) {
  const double radiation = 0.8 * 5.67e-8 * (std::pow(493.15, 4) - std::pow(293.15, 4)) / 200;
  EXPECT_NEAR(model::still_air_coefficient()(493.15), (1.31 * std::cbrt(200)) + radiation, 0.01);
}

}  // namespace
}  // namespace remelt::jobs
