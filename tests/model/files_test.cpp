#include <fmt/format.h>
#include <gmock/gmock.h>

#include <toml++/toml.h>
#include <nlohmann/json.hpp>
#include <random>

#include "io/reading.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::model {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<double> values_of(const wrought::Parameters& parameters) {
  std::vector<double> values;
  for_each_parameter(parameters, [&](auto, auto, double value) { values.push_back(value); });
  return values;
}

std::string parameter_refusal(std::string_view text) {
  return io::error_of([&] { return parse_parameters(text, "mine.toml"); });
}

TEST(ParameterFile, ASubsetChangesOnlyWhatItNames) {
  wrought::Parameters expected = built_in_parameters();
  expected.yield.intrinsic = 13;
  expected.diffusion.lattice.energy = 123456.5;
  EXPECT_EQ(values_of(parse_parameters("[yield]\nintrinsic = 13\n[diffusion]\n"
                                       "lattice_energy = { value = 123456.5, unit = 'J/mol' }\n",
                                       "mine.toml")),
            values_of(expected));
}

TEST(ParameterFile, RefusesAnotherUnit) {
  EXPECT_THAT(
      parameter_refusal("[diffusion]\nlattice_energy = { value = 130000, unit = 'cal/mol' }"),
      AllOf(StartsWith("mine.toml, line 2, column"), HasSubstr("\"J/mol\"")));
}

TEST(ParameterFile, RefusesUnknownNames) {
  EXPECT_THAT(parameter_refusal("[diffusion]\n\nenergie = 130000"),
              AllOf(HasSubstr("line 3"), HasSubstr("'energie'"), HasSubstr("remelt parameters")));
  EXPECT_THAT(parameter_refusal("[difusion]\nlattice_energy = 130000"), HasSubstr("[difusion]"));
  EXPECT_THAT(parameter_refusal("energy = 130000"), HasSubstr("no section"));
}

TEST(ParameterFile, RefusesAMisspeltUnitKey) {
  EXPECT_THAT(
      parameter_refusal("[diffusion]\nlattice_energy = { value = 130000, units = 'cal/mol' }"),
      AllOf(HasSubstr("line 2"), HasSubstr("'units'")));
}

TEST(ParameterFile, RefusesAnythingButANumberInRange) {
  for (const char* value : {"130", "1e9", "nan", "inf", "'high'", "true", "{ unit = 'J/mol' }"}) {
    EXPECT_THAT(parameter_refusal(fmt::format("[diffusion]\nlattice_energy = {}", value)),
                AllOf(HasSubstr("line 2"), HasSubstr("diffusion.lattice_energy as a number from")))
        << value;
  }
  EXPECT_THAT(parameter_refusal("Mg,Si\n0.5,0.5"), HasSubstr("not TOML"));
}

TEST(ParameterFile, EveryBuiltInParameterHasAUnitARangeAndASource) {
  const std::string_view text = embedded_file("data/strength_parameters.toml");
  const toml::table file = toml::parse(text);
  for_each_parameter(built_in_parameters(), [&](auto section, auto name, double value) {
    SCOPED_TRACE(fmt::format("{}.{}", section, name));
    const auto entry = file[section][name];
    for (const char* key : {"unit", "meaning", "source"}) {
      EXPECT_NE(entry[key].value_or(std::string()), "") << key;
    }
    EXPECT_LE(entry["range"][0].value_or(no_value), value);
    EXPECT_GE(entry["range"][1].value_or(no_value), value);
  });
  std::size_t listed = 0;
  for (const auto& [section, entries] : file) listed += entries.as_table()->size();
  EXPECT_EQ(listed, values_of(built_in_parameters()).size());
  EXPECT_EQ(values_of(parse_parameters(text, "copy")), values_of(built_in_parameters()));
}

/// The first tests of the simulated plant, one of them without Rm.
std::vector<TensileTest> plant_tests() {
  const io::Records plant = io::parsed(embedded_file("examples/simulated_plant.csv"));
  std::vector<TensileTest> tests = read_tests(HeatTable(plant, std::nullopt), "").tests;
  tests.resize(80);
  tests[3].measured[tensile_index] = no_value;
  return tests;
}

const StrengthModel& plant_model() {
  static const StrengthModel model =
      train(parse_parameters("[yield]\nintrinsic = 13", "mine.toml"), plant_tests());
  return model;
}

void expect_same_predictions(const StrengthModel& one, const StrengthModel& other) {
  DescribedHeat unseen = one.tests.front().described;
  for (const double magnesium : {0.3, 0.47, 0.9}) {
    unseen.heat.composition.mg = magnesium;
    for (const std::string_view name : learn::method_names) {
      const learn::Method method = learn::method_named(name);
      EXPECT_EQ(predict(one, AssessedHeat(one.parameters, unseen), method).value,
                predict(other, AssessedHeat(other.parameters, unseen), method).value)
          << name;
    }
  }
}

std::string model_refusal(std::string_view bytes) {
  return io::error_of([&] { return parse_model(bytes, "m.remelt"); });
}

/// The plant's model with one member replaced, under a sound checksum.
std::string resealed(const char* key, const nlohmann::json& value) {
  nlohmann::json content = unseal(to_bytes(plant_model()));
  content[key] = value;
  return seal(content);
}

TEST(ModelFile, RoundTripsExactly) {
  const std::string bytes = to_bytes(plant_model());
  const StrengthModel read = parse_model(bytes, "m.remelt");
  EXPECT_TRUE(to_bytes(read) == bytes);
  EXPECT_EQ(read.notice, "");
  EXPECT_EQ(values_of(read.parameters), values_of(plant_model().parameters));
  EXPECT_TRUE(std::ranges::equal(read.tests, plant_model().tests, {}, &TensileTest::described,
                                 &TensileTest::described));
  EXPECT_FALSE(has_value(read.tests[3].measured[tensile_index]));
  expect_same_predictions(read, plant_model());
}

TEST(ModelFile, RefusesAFileCutShortOrWithOneBitFlipped) {
  const std::string bytes = to_bytes(plant_model());
  EXPECT_THAT(model_refusal(bytes.substr(0, bytes.size() - 1)),
              AllOf(HasSubstr("damaged or cut short"), HasSubstr("train it again")));
  std::mt19937 random(1);
  for (std::size_t trial = 0; trial < 400; ++trial) {
    // Every bit of the header, then bits anywhere.
    const std::size_t at = trial <= 8 * bytes.find('\n') + 7 ? trial / 8 : random() % bytes.size();
    std::string flipped = bytes;
    flipped[at] ^= 1 << (trial % 8);
    EXPECT_THAT(model_refusal(flipped), StartsWith("m.remelt: ")) << at;
    EXPECT_THAT(model_refusal(bytes.substr(0, at)), StartsWith("m.remelt: ")) << at;
  }
}

TEST(ModelFile, RefusesEmptyAndForeignFiles) {
  for (const char* bytes : {"", "heat,Mg,Si\n1,0.5,0.5\n", R"({"learner": {}})"}) {
    EXPECT_THAT(model_refusal(bytes),
                AllOf(HasSubstr("not a remelt model"), HasSubstr("remelt train")));
  }
  EXPECT_THAT(model_refusal(resealed("kind", "sdas")), HasSubstr("not a strength model"));
}

TEST(ModelFile, RefusesBrokenContentUnderASoundChecksum) {
  for (const char* key : {"equations", "method", "tests", "parameters", "Rp02"}) {
    EXPECT_THAT(model_refusal(resealed(key, "broken")), StartsWith("m.remelt: ")) << key;
  }
}

TEST(ModelFile, RefusesALaterFormatOrLaterEquations) {
  const std::string bytes = to_bytes(plant_model());
  const std::string later = fmt::format("remelt-model {}", model_format + 1) +
                            bytes.substr(fmt::formatted_size("remelt-model {}", model_format));
  EXPECT_THAT(model_refusal(later), HasSubstr("upgrade remelt"));
  EXPECT_THAT(model_refusal(resealed("equations", wrought::equations_version + 1)),
              HasSubstr("upgrade remelt"));
}

TEST(ModelFile, AModelOfEarlierEquationsIsTrainedAgainWithANotice) {
  const StrengthModel read =
      parse_model(resealed("equations", wrought::equations_version - 1), "m");
  EXPECT_THAT(read.notice, HasSubstr("trained again"));
  EXPECT_EQ(values_of(read.parameters), values_of(built_in_parameters()));
  expect_same_predictions(read, train(built_in_parameters(), plant_tests()));
}

// Rp0.2 and Rm are learned from separate tests that contradict each other, or one is not learned.
TEST(StrengthModel, RmIsNeverBelowRp02) {
  for (const auto& [yield, tensile] :
       {std::pair(450.0, 90.0), std::pair(450.0, no_value), std::pair(no_value, 90.0)}) {
    std::vector<TensileTest> tests = plant_tests();
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const double scatter = static_cast<double>(i % 7);
      tests[i].measured = {no_value, no_value};
      tests[i].measured[i % 2] = (i % 2 == yield_index ? yield : tensile) + scatter;
    }
    std::erase_if(tests, [](const TensileTest& test) {
      return std::ranges::none_of(test.measured, [](double value) { return has_value(value); });
    });
    const StrengthModel model = train(built_in_parameters(), tests);
    for (const TensileTest& test : tests) {
      const AssessedHeat heat(model.parameters, test.described);
      for (const std::string_view name : learn::method_names) {
        const auto value = predict(model, heat, learn::method_named(name)).value;
        EXPECT_GE(value[tensile_index], value[yield_index]) << name;
      }
    }
  }
}

}  // namespace
}  // namespace remelt::model
