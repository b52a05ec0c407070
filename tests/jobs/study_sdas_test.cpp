#include "remelt/jobs/study_sdas.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "remelt/io/render.hpp"
#include "remelt/jobs/sdas_study_design.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::jobs {
namespace {

/// On two points of the paper's grid.
const SdasStudy& study() {
  static const SdasStudy done =
      study_sdas({.paper_rates = true, .grid = {{300}, {4}, {0.01, 0.05}, {2}}});
  return done;
}

const std::vector<double>& column(std::string_view key, std::string_view name) {
  const auto& sections = study().result.sections;
  const auto found = std::ranges::find(sections, key, &Section::key);
  return (found == sections.end() ? study().result.rows : found->table).numbers(name)->values;
}

TEST(StudySdas, TheDesignIsOnTable1AndSharesNoPointWithTheSearch) {
  const auto design = sdas_study::sobol_design(sdas_study::paper_times());
  ASSERT_EQ(design.points.size(), 500);
  std::set<std::array<double, 5>> seen;
  for (const auto& points : {design.points, design.tuning}) {
    for (const auto& [melt, cylinder, time] : points) {
      EXPECT_TRUE(seen.insert({melt.si, melt.fe, melt.mg, melt.ti, time}).second);
    }
  }
  const auto expect_levels = [](const char* name, std::size_t count, double low, double high) {
    const std::set levels(column("design", name).begin(), column("design", name).end());
    EXPECT_EQ(levels.size(), count) << name;
    EXPECT_NEAR(*levels.begin(), low, 1e-9) << name;
    EXPECT_NEAR(*levels.rbegin(), high, 1e-9) << name;
  };
  expect_levels("Si", 11, 6.5, 7.5);
  expect_levels("Fe", 6, 0.1, 0.6);
  expect_levels("Mg", 3, 0.25, 0.45);
  expect_levels("Ti", 9, 0.1, 0.5);
  expect_levels("solidification_s", 5, 48 / 20.9, 48 / 4.1);
}

TEST(StudySdas, TheTruthIsEquation4) {
  for (const auto& point : sdas_study::sobol_design(sdas_study::paper_times()).points) {
    const Composition& melt = point.melt;
    const double q = (5.9 * melt.si) + (2.9 * melt.fe) + (3.0 * melt.mg) + (220 * melt.ti);
    EXPECT_NEAR(point.truth(), 116.05 / std::cbrt(q * 48 / point.time), 0.02);
  }
}

TEST(StudySdas, ReachesThePapersScoresButCannotBeatTheNoise) {
  ASSERT_EQ(study().result.rows.rows(), 4);
  for (std::size_t row = 0; row < 4; ++row) {
    const bool clean = (*study().result.rows.text("training"))[row] == "clean";
    EXPECT_NEAR(column("rows", "drawn_noise_um")[row], 0.2, 0.015);  // three standard errors
    EXPECT_GT(column("rows", "mae_um")[row], column("rows", "drawn_noise_um")[row] - 0.002);
    if (!clean) {
      EXPECT_GT(column("rows", "noiseless_mae_um")[row],
                column("rows", "noiseless_mae_um")[row - 2]);
      continue;
    }
    EXPECT_GE(column("rows", "r2_residual")[row], 0.94);
    EXPECT_GT(column("rows", "r2_sdas")[row], column("rows", "r2_residual")[row]);
    EXPECT_LE(column("rows", "mae_um")[row], 0.24);
  }
}

TEST(StudySdas, RepeatsFigure7AndTheDefaultLawStaysFlat) {
  for (const char* name : {"equation_4_um", "surrogate_um"}) {
    EXPECT_NEAR(column("figure_7", name).front(), 18.0, 0.05) << name;
    EXPECT_NEAR(column("figure_7", name).back(), 13.5, 0.1) << name;  // The paper says "about".
  }
  EXPECT_NEAR(column("figure_7", "default_law_um").back(), 18.0, 0.05);
  EXPECT_GT(column("variance", "of_sdas_percent").back(), 97);
}

TEST(StudySdas, OnlyTheAdditiveResidualDependsOnTime) {
  EXPECT_GT(column("figure_9b", "solidification_s")[0], 0.05);
  EXPECT_LT(column("figure_9b", "solidification_s")[1], 0.001);
}

TEST(StudySdas, TheSavedModelGivesFigure7) {
  const model::SdasModel saved = model::parse_sdas_model(study().model_file, "m.remelt");
  const model::MeltSdas melt({{.mg = 0.35, .si = 7, .fe = 0.35, .ti = 0.5}}, saved.law);
  EXPECT_NEAR(saved.predict(melt, 48 / 4.1).value, column("figure_7", "surrogate_um").back(), 1e-3);
}

TEST(StudySdas, FollowsTheSeedAndNotTheThreadCount) {
  const auto run = [](int threads, std::uint64_t seed) {
    SdasStudy done;
    with_threads(threads, [&] {
      done =
          study_sdas({.paper_rates = true, .seed = seed, .grid = {{10, 20}, {3, 4}, {0.1}, {2}}});
    });
    done.result.facts.clear();  // They name the seed.
    return render(done.result, io::Format::json) + done.model_file;
  };
  const std::string first = run(1, 1);
  EXPECT_TRUE(first == run(2, 1));
  EXPECT_FALSE(first == run(2, 2));
}

TEST(StudySdas, EveryTableSaysThatItIsSimulated) {
  EXPECT_EQ((*study().result.rows.text("data"))[0], "simulated");
  for (const Section& section : study().result.sections) {
    EXPECT_EQ((*section.table.text("data"))[0], "simulated") << section.key;
  }
}

}  // namespace
}  // namespace remelt::jobs
