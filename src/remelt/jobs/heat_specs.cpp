#include "remelt/jobs/heat_specs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/model/row_reader.hpp"
#include "remelt/plan/conformity.hpp"

namespace remelt::jobs {
namespace {

constexpr model::Limits wall_limits{0.01, 1000, "mm", "give millimetres"};

/// What a name and a band of thickness come to.
struct Resolved {
  std::shared_ptr<const plan::Specification> specification;
  std::optional<plan::AnalysisCheck> check;
  std::string fault;
};

Resolved resolve(const plan::Standards& standards, const plan::SpecRequest& request,
                 const io::Records& heats) {
  try {
    const auto found = std::make_shared<const plan::Specification>(standards.find(request));
    Resolved resolved{found};
    if (found->alloy) resolved.check.emplace(*found->alloy, heats);
    return resolved;
  } catch (const InputError& error) {
    return {.fault = error.what()};
  }
}

HeatSpec::Chemistry chemistry_of(plan::Conformity conformity) {
  if (conformity == plan::Conformity::fails) return HeatSpec::Chemistry::fails;
  return conformity == plan::Conformity::conforms ? HeatSpec::Chemistry::conforms
                                                  : HeatSpec::Chemistry::incomplete;
}

/// Each spec, standard and note once.
void describe(Result& result, const std::vector<const plan::Specification*>& specifications) {
  std::set<std::string> seen;
  const auto add = [&](std::vector<std::string>& texts, const std::string& text) {
    if (!text.empty() && seen.insert(text).second) texts.push_back(text);
  };
  std::vector<std::string> names;
  std::vector<std::string> standards;
  for (const plan::Specification* specification : specifications) {
    add(names, specification->name);
    if (specification->alloy) add(standards, specification->alloy->standard);
    add(standards, specification->strength.standard);
    for (const std::string& note : specification->notes) add(result.notes, note);
  }
  if (!names.empty()) result.facts.emplace_back("spec", fmt::to_string(fmt::join(names, ", ")));
  if (standards.empty()) return;
  result.facts.emplace_back("standard", fmt::to_string(fmt::join(standards, "; ")));
}

}  // namespace

std::string_view name_of(HeatSpec::Chemistry chemistry) {
  constexpr std::array names{"", "conforms", "incomplete", "fails"};
  return names[static_cast<std::size_t>(chemistry)];
}

std::vector<HeatSpec> heat_specs(Result& result, const io::Records& heats,
                                 const SpecOptions& options) {
  const plan::SpecRequest& given = options.request;
  const TextCells* names = heats.table.text("spec");
  if (given.empty() && names == nullptr) {
    if (!given.wall_mm && given.edition.empty() && given.form.empty()) return {};
    throw InputError("a wall, an edition or a form needs a spec: add one, as in --spec 6060-T66");
  }
  std::ignore = options.standards.find(given);  // A fault here is not one row's.
  if (names != nullptr && !given.name.empty()) {
    result.notes.emplace_back("The spec that was given replaces the spec column.");
  }
  if (given.wall_mm && heats.table.find("wall_mm") != nullptr) {
    result.notes.emplace_back("The wall that was given replaces the wall_mm column.");
  }

  const model::NumberColumn walls(heats, "wall_mm", wall_limits);
  std::map<std::pair<std::string, std::optional<std::size_t>>, Resolved> known;
  std::vector<const plan::Specification*> in_order;
  std::vector<HeatSpec> specs(heats.lines.size());
  plan::SpecRequest request = given;
  for (std::size_t row = 0; row < specs.size(); ++row) {
    HeatSpec& spec = specs[row];
    if (given.name.empty() && names != nullptr) {
      request.name = io::is_blank((*names)[row]) ? "" : io::trim((*names)[row]);
    }
    if (!given.wall_mm) {
      model::RowReader reader(heats, row);
      const double wall = reader.optional(walls);
      request.wall_mm = has_value(wall) ? std::optional(wall) : std::nullopt;
      spec.fault = reader.fault();
      if (!spec.fault.empty()) continue;
    }
    spec.wall_mm = request.wall_mm;
    if (spec.wall_mm) spec.band = options.standards.band_of(*spec.wall_mm);
    if (request.empty()) continue;
    const auto [at, is_new] = known.try_emplace({request.name, spec.band});
    Resolved& resolved = at->second;
    if (is_new) {
      resolved = resolve(options.standards, request, heats);
      if (resolved.specification) in_order.push_back(resolved.specification.get());
    }
    spec.specification = resolved.specification;
    if (resolved.check) spec.chemistry = chemistry_of(resolved.check->judge(row, spec.notes));
    if (resolved.fault.empty()) continue;
    spec.fault = fmt::format("{}: {}", heats.locate(row, given.name.empty() ? "spec" : "wall_mm"),
                             resolved.fault);
  }
  describe(result, in_order);
  return specs;
}

}  // namespace remelt::jobs
