// An input is a model's CBOR, which is sealed here so that its checksum holds. Changed bytes seldom
// leave CBOR whole, so most mutations change one member of a small model that is trained here.

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <random>
#include <tuple>

#include "harness.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"
#include "remelt/model/sdas_model_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace remelt::fuzz {
namespace {

using nlohmann::json;

const std::vector<model::TensileTest>& few_tests() {
  static const auto tests = [] {
    const io::Records plant = io::parse_records(embedded_file("examples/simulated_plant.csv"), "");
    auto all = model::read_tests(model::HeatTable(plant, std::nullopt), "").tests;
    all.resize(4);
    for (model::TensileTest& test : all) test.measured[model::tensile_index] = no_value;
    return all;
  }();
  return tests;
}

const model::Melt melt{.composition = {.mg = 0.3, .si = 7, .fe = 0.2, .ti = 0.1}};

model::SdasModel small_sdas_model() {
  constexpr cast::SdasLaw law = cast::SdasLaw::growth_restriction;
  const std::vector<model::MeasuredSection> sections{{"a", melt, 9, 23, {226, 299}},
                                                     {"b", melt, 40, 35, {220, 280}},
                                                     {"c", melt, 116, 48, {213, 264}}};
  model::SdasModel trained = model::train(sections, law, model::run_trial(sections, law));
  trained.strengths[1] = {.base = 190, .slope = 520, .finest = 20, .coarsest = 50, .reach = 9};
  return trained;
}

model::SdasModel small_surrogate() {
  const learn::Matrix features = learn::Matrix::Identity(6, 6);
  return model::surrogate_model(
      learn::BoostedTrees::fit(features, std::vector{0.0, 0.1, 0.2, 0.1, 0.0, 0.2}, {}), {5, 50});
}

/// Every member, however deep. The long list of parameters counts only if asked for.
void gather(json& parent, bool with_parameters, std::vector<json*>& members) {
  for (auto& [key, member] : parent.items()) {
    members.push_back(&member);
    if (member.is_structured() && (with_parameters || key != "parameters")) {
      gather(member, with_parameters, members);
    }
  }
}

/// With only its first two trees.
json shrunk(const std::string& bytes) {
  json content = model::unseal(bytes);
  std::vector<json*> members;
  gather(content, false, members);
  for (json* member : members) {
    if (!member->contains("leaves")) continue;
    for (const char* key : {"split_features", "thresholds", "leaves"}) {
      (*member)[key].get_binary().resize((2 * sizeof(float)) << (*member)["depth"].get<int>());
    }
  }
  return content;
}

const std::array<json, 3>& seeds() {
  static const std::array<json, 3> models{
      shrunk(to_bytes(model::train(model::built_in_parameters(), few_tests()))),
      shrunk(to_bytes(small_sdas_model())), shrunk(to_bytes(small_surrogate()))};
  return models;
}

double odd_number(std::mt19937& random) {
  constexpr std::array sizes{0.0, 5e-324, 1e-300, 1e-150, 1e-30, 1e-9, 0.5,   1.0,   2.0,
                             7.0, 33.0,   1e3,    1e6,    2e9,   1e30, 1e150, 1e308, no_value};
  return sizes[random() % sizes.size()] * (random() % 4 == 0 ? -1 : 1);
}

void change_array(std::vector<std::uint8_t>& bytes, std::mt19937& random) {
  const std::size_t count = bytes.size() / sizeof(double);
  if (count == 0 || random() % 8 == 0) return bytes.resize(4 * (random() % ((2 * count) + 9)));
  const double value = odd_number(random);
  const bool all = random() % 4 == 0;
  for (std::size_t i = all ? 0 : random() % count, end = all ? count : i + 1; i < end; ++i) {
    std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
  }
}

void change_member(json& content, std::mt19937& random) {
  std::vector<json*> members{&content};
  gather(content, random() % 4 == 0, members);
  json& member = *members[random() % members.size()];
  if (random() % 8 == 0) {
    member = json(*members[random() % members.size()]);
  } else if (member.is_binary()) {
    change_array(member.get_binary(), random);
  } else if (member.is_structured() && !member.empty()) {
    member.erase(std::next(member.begin(), static_cast<int>(random() % member.size())));
  } else {
    member = odd_number(random);
  }
}

std::string sealed(std::string_view body) {
  return fmt::format("remelt-model {} {:08x} {}\n{}", model::model_format,
                     crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()),
                     body.size(), body);
}

void check_strength(const model::StrengthModel& read) {
  const model::AssessedHeat heat(read.parameters, few_tests().front().described);
  for (const learn::Method method : learn::methods) {
    const model::StrengthPrediction found = predict(read, heat, method);
    for (std::size_t i = 0; i < found.value.size(); ++i) {
      require(std::isfinite(found.value[i] + found.below[i] + found.above[i]),
              "a strength and its interval are finite");
    }
  }
}

void check_sdas(const model::SdasModel& read) {
  const model::SdasEstimate found = read.predict(model::MeltSdas(melt, read.law), 20);
  require(std::isfinite(found.value + found.low + found.high) && found.value > 0,
          "a spacing is positive, and its interval finite");
  for (const model::SdasEstimate& strength : read.strength(found)) {
    require(!has_value(strength.value) || std::isfinite(strength.low + strength.high),
            "a strength's interval is finite");
  }
  std::ignore = read.tested.objection(melt.composition);
}

}  // namespace

void exercise(std::string_view bytes) {
  attempt([&] { std::ignore = model::parse_model(bytes, "unsealed"); });
  const std::string file = sealed(bytes);
  try {
    attempt([&] { check_strength(model::parse_model(file, "f.remelt")); });
    attempt([&] { check_sdas(model::parse_sdas_model(file, "f.remelt")); });
  } catch (const SolveError& error) {  // Parameters within their ranges may still be too stiff.
    require(*error.what() != '\0', "a failed solve has a message");
  }
}

}  // namespace remelt::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  using namespace remelt;
  using namespace remelt::fuzz;
  std::mt19937 random(seed);
  if (random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  json content;
  attempt([&] { content = model::unseal(sealed({reinterpret_cast<const char*>(data), size})); });
  if (!content.contains("kind") || random() % 8 == 0) content = seeds()[random() % seeds().size()];
  change_member(content, random);
  const std::vector<std::uint8_t> bytes = json::to_cbor(content);
  return std::copy_n(bytes.begin(), std::min(bytes.size(), most), data) - data;
}
