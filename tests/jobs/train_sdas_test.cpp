#include "remelt/jobs/train_sdas.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/sdas_table.hpp"
#include "remelt/learn/sampling.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::jobs {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr cast::SdasLaw law = cast::SdasLaw::growth_restriction;

/// A simulated foundry whose spacings are 20 % above the law's, measured with 5 % of scatter.
class Foundry {
 public:
  explicit Foundry(unsigned seed) : engine_(seed) {}

  model::MeltSdas melt() {
    return {{{.mg = between(0.25, 0.45),
              .si = between(6.5, 7.5),
              .fe = between(0.1, 0.5),
              .ti = between(0.02, 0.15)}},
            law};
  }
  double time() { return std::exp(between(1.5, 5.5)); }
  double measured(const model::MeltSdas& melt, double time) {
    return 1.2 * melt.at(time).value * std::exp(0.05 * learn::standard_normal(engine_));
  }
  std::string sections(int melts, int each) {
    std::string text = "heat,Si,Mg,Fe,Ti,solidification_s,sdas_um\n";
    for (int heat = 0; heat < melts; ++heat) {
      const model::MeltSdas poured = melt();
      const Composition& alloy = poured.composition();
      for (int i = 0; i < each; ++i) {
        const double seconds = time();
        text += fmt::format("M{},{},{},{},{},{},{}\n", heat, alloy.si, alloy.mg, alloy.fe, alloy.ti,
                            seconds, measured(poured, seconds));
      }
    }
    return text;
  }

 private:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  std::mt19937_64 engine_;
};

Trained trained_on(std::string_view text) {
  return train_sdas(io::parse_records(text, "s.csv"), law);
}

model::SdasModel model_of(std::string_view text) {
  return model::parse_sdas_model(trained_on(text).model_file, "m");
}

TEST(TrainSdas, TenSectionsRemoveMostOfAnOffsetOnUnseenMelts) {
  constexpr int draws = 10;
  constexpr int unseen = 50;
  double bias = 0;
  double worst = 0;
  double covered = 0;
  for (unsigned seed = 0; seed < draws; ++seed) {
    Foundry foundry(seed);
    const model::SdasModel model =
        model_of(seed % 2 == 0 ? foundry.sections(5, 2) : foundry.sections(10, 1));
    double offset = 0;
    for (int i = 0; i < unseen; ++i) {
      const model::MeltSdas melt = foundry.melt();
      const double time = foundry.time();
      const auto [value, low, high] = model.predict(melt, time);
      const double measured = foundry.measured(melt, time);
      offset += ((1.2 * melt.at(time).value / value) - 1) / unseen;
      covered += static_cast<double>(low <= measured && measured <= high) / (unseen * draws);
    }
    double drawn =
        0;  // The mean of the ten sections' scatter, which no method can tell from offset.
    for (const model::MeasuredSection& section : model.sections) {
      const double truth = 1.2 * model::MeltSdas(section.melt, law).at(section.freezing_time).value;
      drawn += ((truth / section.sdas_um) - 1) / 10;
    }
    EXPECT_NEAR(offset, drawn, 0.025) << seed;
    bias += std::abs(offset) / draws;
    worst = std::max(worst, std::abs(offset));
  }
  fmt::print("offset left: mean {:.1f} %, worst {:.1f} %; coverage {:.0f} %\n", 100 * bias,
             100 * worst, 100 * covered);
  EXPECT_LT(worst, 0.1);
  EXPECT_LT(bias, 0.025);
  EXPECT_GT(covered, 0.85);
}

TEST(TrainSdas, HoldsOutTheSectionsOfAMeltTogetherWhateverTheirNames) {
  const model::SdasModel model = model_of(
      "heat,Si,Mg,solidification_s,sdas_um\n"
      "a1,7,0.3,10,24\na2,7,0.302,100,50\n,7.004,0.3,30,33\nb1,7.3,0.4,10,22\nb2,7.3,0.4,100,47\n");
  const auto group = [&](std::size_t i) { return model.sections.at(i).group; };
  EXPECT_EQ(group(0), group(1));
  EXPECT_EQ(group(0), group(2));
  EXPECT_EQ(group(3), group(4));
  EXPECT_NE(group(0), group(3));
}

TEST(TrainSdas, NarrowsTheIntervalOnlyNearItsSections) {
  Foundry foundry(1);
  const model::SdasModel model = model_of(foundry.sections(20, 2));
  const auto width = [](const model::SdasEstimate& one) { return std::log(one.high / one.low); };
  const model::MeltSdas near({cast::reference_melt}, law);
  const model::MeltSdas far({{.si = 10, .fe = 0.8, .cu = 3, .ti = 0.05}}, law);
  EXPECT_LT(width(model.predict(near, 30)), 0.7 * width(near.at(30)));
  EXPECT_GE(width(model.predict(far, 30)), 0.99 * width(far.at(30)));
}

TEST(TrainSdas, WidensAgainForNewTimesAndExcessTitaniumAndNeverRewardsIt) {
  const model::SdasModel model = model_of(Foundry(3).sections(10, 2));
  const auto width = [](const model::SdasEstimate& one) { return std::log(one.high / one.low); };
  const model::MeltSdas usual({cast::reference_melt}, law);
  const model::MeltSdas rich({{.mg = 0.35, .si = 7, .fe = 0.35, .ti = 0.4}}, law);
  EXPECT_GE(width(model.predict(usual, 3000)), 0.99 * width(usual.at(3000)));
  EXPECT_GT(width(model.predict(rich, 30)), width(model.predict(usual, 30)));
  EXPECT_NEAR(model.predict(rich, 30).value, model.predict(usual, 30).value, 0.01);
}

TEST(TrainSdas, OneMeltShowsTheOffsetAndSaysWhatItCannotShow) {
  const Trained trained = trained_on(Foundry(4).sections(1, 10));
  EXPECT_THAT(trained.result.notes, testing::Contains(HasSubstr("nothing of other melts")));
  const model::MeltSdas melt({cast::reference_melt}, law);
  EXPECT_NEAR(
      model::parse_sdas_model(trained.model_file, "m").predict(melt, 30).value / melt.at(30).value,
      1.2, 0.07);
}

TEST(TrainSdas, ReportsErrorsInMicrometresAndPerCent) {
  const Table rows =
      evaluate_sdas(
          io::parse_records("Si,Mg,Fe,Ti,solidification_s,SDAS\n7,0.35,0.35,0.1,8,20\n", "s.csv"),
          law)
          .rows;
  EXPECT_NEAR(rows.numbers("bias_um")->values[0], (2 * 7.93) - 20, 1e-9);
  EXPECT_NEAR(rows.numbers("bias_pct")->values[0], 100 * std::log(2 * 7.93 / 20), 1e-9);
}

TEST(TrainSdas, PastedRowsAreNoEvidenceOfHallPetch) {
  std::string text = "Si,solidification_s,SDAS,Rp02_MPa\n";
  for (int i = 0; i < 5; ++i) text += "7,8,16,200\n7,64,32,185\n7,216,48,179\n";
  EXPECT_FALSE(has_value(model_of(text).strength({30, 30, 30})[0].value));
}

TEST(SdasSurrogate, AnswersInsideThePapersDesignAndLeavesTheRestToItsLaw) {
  const std::vector<double> residuals(4, 0.5);
  const model::SdasModel model = model::parse_sdas_model(
      to_bytes(model::surrogate_model(
          learn::BoostedTrees::fit(learn::Matrix::Zero(4, 6), residuals), {2, 12})),
      "m");
  EXPECT_THAT(model.notice, HasSubstr("simulated"));
  const model::MeltSdas inside({cast::reference_melt}, model.law);
  const model::MeltSdas outside({{.mg = 0.35, .si = 9, .fe = 0.35, .ti = 0.1}}, model.law);
  EXPECT_NEAR(model.predict(inside, 8).value, 1.5 * 2 * 7.93, 1e-4);
  EXPECT_EQ(model.predict(inside, 100).value, inside.at(100).value);
  EXPECT_EQ(model.predict(outside, 8).value, outside.at(8).value);
}

TEST(TrainSdas, WorksOnFewSectionsOneMeltAndDuplicates) {
  Foundry foundry(2);
  const model::MeltSdas melt({cast::reference_melt}, law);
  for (const std::string& text :
       {foundry.sections(3, 1), foundry.sections(1, 6), foundry.sections(1, 1),
        std::string("Si,cooling_rate_K_s,SDAS\n7,2,30\n7,2,30\n7,2,30\n")}) {
    const auto [value, low, high] = model_of(text).predict(melt, 30);
    EXPECT_TRUE(low < 0.9 * value && 1.1 * value < high && high < 60) << text;
  }
}

TEST(TrainSdas, ALostDecimalMarkFailsItsRowAndLeavesTheModelAlone) {
  const std::string sound = Foundry(5).sections(5, 2);
  const Trained slipped =
      trained_on(sound + "M0,7,0.35,0.2,0.1,116,482\nM1,7,0.35,0.2,0.1,116,4.82\n");
  EXPECT_EQ(slipped.result.failed_rows, 2);
  EXPECT_THAT(slipped.result.notes, testing::Contains(HasSubstr("check the decimal mark")));
  EXPECT_TRUE(slipped.model_file == trained_on(sound).model_file);
}

TEST(TrainSdas, RefusesItsOwnPredictions) {
  EXPECT_THAT([] { trained_on("Si,solidification_s,sdas_um,sdas_baseline_um\n7,30,25,24.6\n"); },
              ThrowsMessage<InputError>(HasSubstr("may be a prediction")));
}

TEST(TrainSdas, FitsHallPetchOnlyWhereTheTestsShowIt) {
  std::string text = "heat,Si,solidification_s,SDAS,Rp02_MPa,Rm_MPa\n";
  for (int i = 0; i < 8; ++i) {
    const double sdas = 15 + (5 * i);
    text += fmt::format("M{},7,{},{},{},{}\n", i, cube(sdas / 7.93), sdas,
                        150 + (200 / std::sqrt(sdas)), 280 + (5 * (i % 2)));
  }
  const model::SdasModel model = model_of(text);
  ASSERT_TRUE(model.strengths[0]);
  EXPECT_NEAR(model.strengths[0]->base, 150, 1e-6);
  EXPECT_NEAR(model.strengths[0]->slope, 200, 1e-6);
  EXPECT_FALSE(model.strengths[1]);
  const Table rows =
      sdas_of_table(io::parse_records("Si,solidification_s\n7,30\n7,9000\n", "t"), model).rows;
  const std::vector<double>& yields = rows.numbers("Rp02_pred")->values;
  EXPECT_NEAR(yields[0], 150 + (200 / std::sqrt(rows.numbers("sdas_um")->values[0])), 1e-6);
  EXPECT_FALSE(has_value(yields[1]));
}

TEST(TrainSdas, GivesNoStrengthForAnotherAlloy) {
  const Table rows =
      sdas_of_table(io::parse_records("Si,Mg,Fe,Cu,solidification_s\n7,0.33,0.2,0.1,30\n"
                                      "7,0.55,0.2,0,30\n7,0.33,0.2,3.5,30\n7,0.33,0.8,0,30\n",
                                      "t"),
                    model_of(embedded_file("examples/simulated_sections.csv")))
          .rows;
  EXPECT_THAT(
      rows.numbers("Rm_pred")->values,
      testing::ElementsAre(testing::Gt(250), testing::IsNan(), testing::IsNan(), testing::IsNan()));
  EXPECT_THAT((*rows.text("notes"))[1], HasSubstr("0.29 to 0.37 wt% Mg"));
}

// Simulated tests: 180 + 500 / sqrt(SDAS) MPa, with 6 MPa of scatter between heats and 4 within.
TEST(TrainSdas, StrengthIntervalsHoldNineTestsInTen) {
  std::mt19937_64 engine(1);
  const auto normal = [&] { return learn::standard_normal(engine); };
  const auto truth = [](double sdas) { return 180 + (500 / std::sqrt(sdas)); };
  constexpr int draws = 2000;
  double covered = 0;
  for (int draw = 0; draw < draws; ++draw) {
    std::vector<model::SpacedStrength> tests;
    for (std::size_t heat = 0; heat < 5; ++heat) {
      const double own = 6 * normal();
      for (const double sdas : {20, 50})
        tests.push_back({sdas, truth(sdas) + own + (4 * normal()), heat});
    }
    model::SdasModel model;
    model.strengths[0] = model::fit_hall_petch(tests).relation;
    const double reach = std::exp(1.645 * 0.13);
    const model::SdasEstimate found = model.strength({30, 30 / reach, 30 * reach})[0];
    const double scatter = std::hypot(6, 4) * normal();
    const double measured = truth(30 * std::exp(0.13 * normal())) + scatter;
    covered += static_cast<double>(found.low < measured && measured < found.high) / draws;
  }
  fmt::print("strengths inside their interval: {:.0f} %\n", 100 * covered);
  EXPECT_NEAR(covered, 0.92, 0.04);
}

TEST(SdasModelFile, RoundTripsRetrainsAndIsRefusedWhenDamagedOrMisused) {
  const std::string bytes = trained_on(embedded_file("examples/simulated_sections.csv")).model_file;
  const model::SdasModel model = model::parse_sdas_model(bytes, "m");
  EXPECT_TRUE(to_bytes(model) == bytes);
  nlohmann::json earlier = model::unseal(bytes);
  earlier["equations"] = 0;
  const model::SdasModel again = model::parse_sdas_model(model::seal(earlier), "m");
  EXPECT_THAT(again.notice, HasSubstr("trained again"));
  EXPECT_TRUE(to_bytes(again) == bytes);
  EXPECT_THAT([&] { std::ignore = model::parse_sdas_model(bytes.substr(0, 900), "m"); },
              ThrowsMessage<InputError>(HasSubstr("damaged")));
  EXPECT_THAT([&] { std::ignore = model::parse_model(bytes, "m"); },
              ThrowsMessage<InputError>(HasSubstr("not a strength model")));
}

}  // namespace
}  // namespace remelt::jobs
