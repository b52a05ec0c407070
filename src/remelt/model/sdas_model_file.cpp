#include "remelt/model/sdas_model_file.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/core/embedded.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/sdas_query.hpp"
#include "remelt/model/solved_heat.hpp"

namespace remelt::model {
namespace {

using learn::read_member;
using learn::require_intact;
using nlohmann::json;

/// A section is a row of: the elements with -1 for absent, the freezing time, the SDAS, and the two
/// strengths with 0 for none.
constexpr std::size_t section_width = elements.size() + 4;
constexpr std::array relation_parts{&HallPetch::base, &HallPetch::slope, &HallPetch::finest,
                                    &HallPetch::coarsest, &HallPetch::reach};

constexpr double most_mpa = 1e3;

/// Wider than any table allows for a freezing time [s] or a spacing [um].
bool is_moderate(double value) { return value >= 1e-6 && value <= 1e9; }

json sections_to_json(const std::vector<MeasuredSection>& sections) {
  std::vector<double> rows;
  json groups = json::array();
  for (const MeasuredSection& section : sections) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
      rows.push_back(section.melt.absent[i] ? -1 : section.melt.composition.*elements[i].content);
    }
    rows.insert(rows.end(), {section.freezing_time, section.sdas_um,
                             value_or(section.strengths[0], 0), value_or(section.strengths[1], 0)});
    groups.push_back(section.group);
  }
  return {{"groups", std::move(groups)}, {"rows", learn::to_blob(rows)}};
}

std::vector<MeasuredSection> sections_from_json(const json& stored) {
  const auto rows = learn::read_vector<double>(stored, "rows");
  const json& groups = read_member(stored, "groups");
  require_intact(!groups.empty() && rows.size() == groups.size() * section_width, "sections");
  std::vector<MeasuredSection> sections(groups.size());
  auto cell = rows.begin();
  for (std::size_t row = 0; row < sections.size(); ++row) {
    MeasuredSection& section = sections[row];
    section.group = groups.at(row);
    for (std::size_t i = 0; i < elements.size(); ++i, ++cell) {
      require_intact(*cell <= 100, "sections");
      section.melt.absent[i] = *cell < 0;
      section.melt.composition.*elements[i].content = std::max(*cell, 0.0);
    }
    section.freezing_time = *cell++;
    section.sdas_um = *cell++;
    require_intact(is_moderate(section.freezing_time) && is_moderate(section.sdas_um), "sections");
    for (double& measured : section.strengths) {
      measured = *cell++;
      require_intact(measured >= 0 && measured <= most_mpa, "sections");
      if (measured == 0) measured = no_value;
    }
  }
  return sections;
}

HallPetch relation_from_json(const json& stored, std::string_view name) {
  const auto values = learn::read_vector<double>(stored, name);
  require_intact(values.size() == relation_parts.size(), name);
  HallPetch relation;
  for (std::size_t i = 0; i < values.size(); ++i) relation.*relation_parts[i] = values[i];
  require_intact(
      is_moderate(relation.finest) && relation.finest <= relation.coarsest &&
          std::abs(relation.base) + std::abs(relation.slope) + std::abs(relation.reach) < 1e9,
      name);
  return relation;
}

SdasModel surrogate_from_json(const json& stored) {
  auto trees = learn::BoostedTrees::from_json(read_member(stored, "surrogate"));
  require_intact(trees.feature_count() == surrogate_features({}, 1).size(), "surrogate");
  return surrogate_model(std::move(trees), {learn::read_number(stored, "shortest_time"),
                                            learn::read_number(stored, "longest_time")});
}

SdasModel model_from_json(const json& stored, const Control& control) {
  const bool outdated = !has_current_equations(stored, "sdas", sdas_equations_version);
  // The paper's law is fixed, so its surrogate does not age.
  if (stored.contains("surrogate")) return surrogate_from_json(stored);
  SdasModel model{.law = cast::sdas_law_named(read_member(stored, "law").get<std::string>())};
  if (stored.contains("sections")) {
    model.sections = sections_from_json(read_member(stored, "sections"));
    if (outdated) {
      model =
          train(model.sections, model.law, run_trial(model.sections, model.law, control), control);
      model.notice =
          "The model was made for earlier equations, so it was trained again from its own "
          "sections. Its answers may differ from before.";
      return model;
    }
    model.tested = TestedAlloys(model.sections);
    const AssessedSection shape;
    model.learned = learn::Hybrid::from_json(read_member(stored, "learned"), shape.query());
    model.method = learn::method_named(read_member(stored, "method").get<std::string>());
  }
  for (std::size_t i = 0; i < strength_names.size(); ++i) {
    if (!stored.contains(strength_names[i])) continue;
    model.strengths[i] = relation_from_json(stored, strength_names[i]);
  }
  return model;
}

}  // namespace

std::string to_bytes(const SdasModel& model) {
  json stored{{"kind", "sdas"},
              {"made_by", version()},
              {"equations", sdas_equations_version},
              {"law", name_of(model.law)}};
  if (model.surrogate) {
    stored["surrogate"] = model.surrogate->to_json();
    stored["shortest_time"] = model.surrogate_times[0];
    stored["longest_time"] = model.surrogate_times[1];
  }
  if (model.learned) {
    stored["sections"] = sections_to_json(model.sections);
    stored["learned"] = model.learned->to_json();
    stored["method"] = name_of(model.method);
  }
  for (std::size_t i = 0; i < strength_names.size(); ++i) {
    const std::optional<HallPetch>& relation = model.strengths[i];
    if (!relation) continue;
    std::vector<double> values(relation_parts.size());
    std::ranges::transform(relation_parts, values.begin(),
                           [&](auto part) { return (*relation).*part; });
    stored[strength_names[i]] = learn::to_blob(values);
  }
  return seal(stored);
}

SdasModel parse_sdas_model(std::string_view bytes, const std::string& source,
                           const Control& control) {
  SdasModel model;
  open_model(bytes, source, [&](const json& stored) { model = model_from_json(stored, control); });
  model.name = checksum_of(bytes);
  return model;
}

}  // namespace remelt::model
