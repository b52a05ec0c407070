// Models with impossible content under a sound checksum, as the harness of tests/fuzz makes them.

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/reading.hpp"
#include "remelt/io/files.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/model/field_volumes.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::model {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string saved(const std::string& name) {
  return io::read_file(REMELT_SOURCE_DIR "/tests/data/formats/" + name);
}

/// A model with one number changed, or every number of one array.
std::string changed(const std::string& bytes, const char* path, double value) {
  json content = unseal(bytes);
  json& member = content.at(json::json_pointer(path));
  member = member.is_binary()
               ? learn::to_blob(std::vector(member.get_binary().size() / sizeof value, value))
               : json(value);
  return seal(content);
}

TEST(DamagedModel, DeepNestingIsRefused) {
  json nested = 0;
  for (int level = 0; level < 100; ++level) nested = json::array({std::move(nested)});
  EXPECT_THAT(io::error_of([&] { return unseal(seal(nested)); }), HasSubstr("damaged"));
}

TEST(DamagedModel, ImpossibleTestsAndSectionsAreRefused) {
  for (const double value : {-1.0, 0.0, 1e300}) {
    EXPECT_THAT(io::error_of([&] {
                  return parse_model(changed(saved("strength-1.remelt"), "/tests/points", value),
                                     "m");
                }),
                HasSubstr("m: the model is damaged: 'tests'"));
    EXPECT_THAT(io::error_of([&] {
                  return parse_sdas_model(changed(saved("sdas-1.remelt"), "/sections/rows", value),
                                          "m");
                }),
                HasSubstr("m: the model is damaged: 'sections'"));
  }
}

TEST(DamagedModel, NeverPredictsANumberThatIsNotFinite) {
  const StrengthModel sound = parse_model(saved("strength-1.remelt"), "m");
  const std::string bytes = to_bytes(sound);  // for today's equations, so not trained again
  const AssessedHeat heat(sound.parameters, sound.tests.front().described);
  for (const char* path : {"/parameters/yield/intrinsic", "/Rp02/calibration/weights",
                           "/Rp02/intervals/calibrated/known"}) {
    EXPECT_THAT(io::error_of([&] {
                  return predict(parse_model(changed(bytes, path, 1e308), "m"), heat,
                                 learn::Method::calibrated);
                }),
                HasSubstr("damaged"))
        << path;
  }
}

TEST(DamagedModel, NeverPredictsASpacingThatOverflows) {
  const std::string bytes = to_bytes(parse_sdas_model(saved("sdas-1.remelt"), "m"));
  SdasModel model = parse_sdas_model(changed(bytes, "/learned/calibration/weights", 1e9), "m");
  model.method = learn::Method::calibrated;
  const MeltSdas melt(model.sections.front().melt, model.law);
  EXPECT_THAT(io::error_of([&] { return model.predict(melt, 20); }), HasSubstr("damaged"));
}

TEST(DamagedField, AnInfiniteMetalFractionLeavesTheWeightsFinite) {
  const io::MeshField field{.mesh = {.points = std::vector{0.0, 0.0, 0.0},
                                     .point_arrays = {{"metal_fraction", std::vector{1e300}}}}};
  EXPECT_TRUE(std::isfinite(metal_weights(field, false).values.at(0)));
}

}  // namespace
}  // namespace remelt::model
