#include "remelt/model/model_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "remelt/core/embedded.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::model {
namespace {

using learn::read_member;
using learn::require_intact;
using nlohmann::json;

/// A test is a row of: the elements, the solution temperature, the assumed inputs, the number of
/// its history's points, and the two strengths with 0 for none. The points follow in one list.
constexpr std::size_t test_width = elements.size() + 5;

json tests_to_json(const std::vector<TensileTest>& tests) {
  std::vector<double> rows;
  std::vector<double> points;
  json names = json::array();
  json groups = json::array();
  for (const TensileTest& test : tests) {
    const wrought::Heat& heat = test.described.heat;
    for (const Element& element : elements) rows.push_back(heat.composition.*element.content);
    rows.insert(rows.end(),
                {heat.solution_temperature, static_cast<double>(test.described.assumed.bits()),
                 static_cast<double>(heat.history.size()), value_or(test.measured[0], 0),
                 value_or(test.measured[1], 0)});
    for (const auto& [time, temperature, strain] : heat.history) {
      points.insert(points.end(), {time, temperature, strain});
    }
    names.push_back(test.name);
    groups.push_back(test.group);
  }
  return {{"names", std::move(names)},
          {"groups", std::move(groups)},
          {"rows", learn::to_blob(rows)},
          {"points", learn::to_blob(points)}};
}

/// Whether the solver and the learners can take it. The bounds are wider than any table's.
bool is_possible(const TensileTest& test) {
  const auto within = [](double value, double high) { return value >= 0 && value <= high; };
  const auto is_temperature = [](double kelvin) { return kelvin >= 100 && kelvin <= 1000; };
  const wrought::Heat& heat = test.described.heat;
  return std::ranges::all_of(
             elements,
             [&](const Element& one) { return within(heat.composition.*one.content, 10); }) &&
         is_temperature(heat.solution_temperature) &&
         std::ranges::is_sorted(heat.history, {}, &HistoryPoint::time) &&
         std::ranges::all_of(heat.history,
                             [&](const HistoryPoint& point) {
                               return within(point.time, 1e11) &&
                                      is_temperature(point.temperature) && within(point.strain, 1);
                             }) &&
         std::ranges::all_of(test.measured,
                             [&](double mpa) { return within(value_or(mpa, 0), 1e3); });
}

std::vector<TensileTest> tests_from_json(const json& stored) {
  const auto rows = learn::read_vector<double>(stored, "rows");
  const auto points = learn::read_vector<double>(stored, "points");
  const json& names = read_member(stored, "names");
  const json& groups = read_member(stored, "groups");
  require_intact(!names.empty() && rows.size() == names.size() * test_width, "tests");
  std::vector<TensileTest> tests(names.size());
  auto cell = rows.begin();
  auto point = points.begin();
  for (std::size_t i = 0; i < tests.size(); ++i) {
    TensileTest& test = tests[i];
    wrought::Heat& heat = test.described.heat;
    test.name = names.at(i);
    test.described.name = test.name;
    test.group = groups.at(i);
    for (const Element& element : elements) heat.composition.*element.content = *cell++;
    heat.solution_temperature = *cell++;
    const double assumed = *cell++;
    const double length = *cell++;
    require_intact(assumed >= 0 && assumed < (1U << input_columns.size()) && length >= 1 &&
                       3 * length <= static_cast<double>(points.end() - point),
                   "tests");
    test.described.assumed = Assumed(static_cast<unsigned long>(assumed));
    heat.history.resize(static_cast<std::size_t>(length));
    for (HistoryPoint& corner : heat.history) corner = {*point++, *point++, *point++};
    for (double& measured : test.measured) {
      measured = *cell++;
      if (measured == 0) measured = no_value;
    }
    require_intact(is_possible(test), "tests");
  }
  return tests;
}

StrengthModel model_from_json(const json& stored, const Control& control) {
  const bool is_current = has_current_equations(stored, "strength", wrought::equations_version);
  std::vector<TensileTest> tests = tests_from_json(read_member(stored, "tests"));
  if (!is_current) {
    StrengthModel model = train(built_in_parameters(), std::move(tests), control);
    model.notice =
        "The model was made for earlier equations, so it was trained again from its own tests with "
        "the built-in parameters. Its answers may differ from before.";
    return model;
  }
  StrengthModel model{
      .tests = std::move(tests),
      .default_method = learn::method_named(read_member(stored, "method").get<std::string>())};
  for_each_parameter(
      model.parameters, [&](std::string_view section, std::string_view name, double& value) {
        value = learn::read_number(read_member(read_member(stored, "parameters"), section), name);
        const Prior prior = prior_of(section, name);
        require_intact(prior.low <= value && value <= prior.high, name);
      });
  if (stored.contains("correlation")) {
    model.error_correlation = learn::read_number(stored, "correlation");
    require_intact(model.error_correlation >= 0 && model.error_correlation <= 0.95, "correlation");
  }
  const AssessedHeat shape;
  for (std::size_t strength = 0; strength < strength_names.size(); ++strength) {
    const json& learned = read_member(stored, strength_names[strength]);
    if (learned.is_null()) continue;
    model.learned[strength] = learn::Hybrid::from_json(learned, shape.query(strength));
  }
  return model;
}

}  // namespace

std::string to_bytes(const StrengthModel& model) {
  json stored{{"kind", "strength"},
              {"made_by", version()},
              {"equations", wrought::equations_version},
              {"method", name_of(model.default_method)},
              {"correlation", model.error_correlation},
              {"tests", tests_to_json(model.tests)}};
  for_each_parameter(model.parameters,
                     [&](std::string_view section, std::string_view name, double value) {
                       stored["parameters"][section][name] = value;
                     });
  for (std::size_t strength = 0; strength < strength_names.size(); ++strength) {
    const std::optional<learn::Hybrid>& learned = model.learned[strength];
    stored[strength_names[strength]] = learned ? learned->to_json() : json();
  }
  return seal(stored);
}

StrengthModel parse_model(std::string_view bytes, const std::string& source,
                          const Control& control) {
  StrengthModel model;
  open_model(bytes, source, [&](const json& stored) { model = model_from_json(stored, control); });
  model.name = checksum_of(bytes);
  return model;
}

}  // namespace remelt::model
