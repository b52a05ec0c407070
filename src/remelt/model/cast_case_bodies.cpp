#include "remelt/model/cast_case_bodies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/error.hpp"
#include "remelt/model/materials.hpp"

namespace remelt::model {
namespace {

constexpr Limits content_limits{0, 30, "wt%", ""};
/// Usual in a foundry's analysis, and no part of the freezing path.
constexpr std::array<std::string_view, 8> traces{"Sr", "Na", "B", "P", "Ca", "Sb", "Sn", "Pb"};

std::vector<std::string_view> property_keys() {
  return {"density_kg_m3", "conductivity_W_mK", "specific_heat_J_kgK"};
}

void replace_properties(const CaseTable& properties, cast::Material& material) {
  if (properties.has("density_kg_m3")) {
    material.density = properties.number(
        "density_kg_m3", {50, 25'000, "kg/m3", "one number, as cells do not shrink"});
  }
  if (properties.has("conductivity_W_mK")) {
    material.conductivity = properties.curve("conductivity_W_mK", {0.01, 5'000, "W/m/K", ""});
  }
  if (properties.has("specific_heat_J_kgK")) {
    material.specific_heat = properties.curve("specific_heat_J_kgK", {50, 20'000, "J/kg/K", ""});
  }
}

void read_analysis(const CaseTable& melt, CastCase& given) {
  std::vector<std::string_view> zeros;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const auto& [symbol, content] = elements[i];
    given.absent[i] = !melt.has(symbol);
    if (!given.absent[i]) {
      given.melt.*content = melt.number(symbol, content_limits);
    } else if (content != &Composition::ti) {
      zeros.push_back(symbol);
    }
  }
  if (!zeros.empty()) {
    given.notes.push_back(fmt::format("Not in [melt], so taken as 0: {}.", fmt::join(zeros, ", ")));
  }
  for (const std::string_view symbol : traces) {
    if (!melt.has(symbol) || melt.number(symbol, {0, 0.5, "wt%", ""}) == 0) continue;
    given.notes.push_back(fmt::format("The effect of {} on freezing is not modelled.", symbol));
  }
}

void choose_sdas_law(CastCase& given) {
  if (const std::string refusal = cast::scheil_refusal(given.melt); !refusal.empty()) {
    given.notes.push_back(
        fmt::format("sdas_um is only the baseline of AlSi7Mg, and has no interval. It cannot be "
                    "corrected for this "
                    "melt, as {}.",
                    refusal));
    return;
  }
  const MeltSdas& sdas =
      given.sdas.emplace(Melt{given.melt, given.absent}, cast::SdasLaw::growth_restriction);
  if (!sdas.notes().empty()) given.notes.push_back(fmt::format("The melt: {}.", sdas.notes()));
}

cast::Material freezing_material(const CaseTable& melt, const CaseTable& properties,
                                 const CastCase& given) {
  if (properties.has("solid_fraction")) {
    std::vector<cast::FreezingPoint> points;
    for (const auto& [t, solid] : properties.pairs("solid_fraction", {0, 1, "", "not percent"})) {
      points.push_back({t, solid});
    }
    try {
      return melt_material(given.melt, cast::path_through(std::move(points)));
    } catch (const InputError& error) {
      properties.refuse("solid_fraction", error.what());
    }
  }
  for (const Element& element : elements) {
    const auto [low, high] = cast::accepted_content(element);
    if (low == 0 && !melt.has(element.symbol)) continue;
    static_cast<void>(melt.number(
        element.symbol,
        {low, high, "wt%", "for another alloy, give solid_fraction under [melt.properties]"}));
  }
  return melt_material(given.melt);
}

bool names_no_material(const CaseTable& table) {
  const CaseTable properties = table.table("properties");
  return !table.has("material") &&
         !std::ranges::all_of(property_keys(), [&](auto key) { return properties.has(key); });
}

}  // namespace

void Assumptions::add(const CaseTable& table, std::string_view key, std::string_view value) {
  std::string said = fmt::format("{} = {}", table.name(key), value);
  if (std::ranges::find(values_, said) == values_.end()) values_.push_back(std::move(said));
}

double Assumptions::number(const CaseTable& table, std::string_view key, const Limits& limits,
                           double typical) {
  if (table.has(key)) return table.number(key, limits);
  add(table, key, fmt::format("{:g}", typical));
  return typical;
}

void Assumptions::append_to(std::vector<std::string>& notes) const {
  if (!values_.empty()) notes.push_back(fmt::format("Assumed: {}.", fmt::join(values_, "; ")));
}

cast::Body read_melt(const CaseTable& melt, CastCase& given, Assumptions& assumed) {
  std::vector<std::string_view> keys{"pour_C", "fill_s", "properties"};
  for (const Element& element : elements) keys.push_back(element.symbol);
  keys.insert(keys.end(), traces.begin(), traces.end());
  melt.allow(keys);
  const CaseTable properties = melt.table("properties");
  keys = property_keys();
  keys.insert(keys.end(), {"latent_heat_J_kg", "solid_fraction"});
  properties.allow(keys);

  read_analysis(melt, given);
  cast::Material material = freezing_material(melt, properties, given);
  choose_sdas_law(given);
  replace_properties(properties, material);
  if (properties.has("latent_heat_J_kg")) {
    material.latent_heat = properties.number("latent_heat_J_kg", {1e3, 3e6, "J/kg", "not kJ/kg"});
  }
  if (!std::ranges::all_of(keys, [&](std::string_view key) { return properties.has(key); })) {
    assumed.add(melt, "properties", "those of the analysis, where not given");
  }

  const double liquidus = material.path->liquidus();
  // Aluminium is poured below 850 C; a pour in K or F would be above.
  const double hottest = properties.has("solid_fraction") ? case_temperature_limits.high : 900;
  const double pour = to_kelvin(melt.number("pour_C", {0, hottest, "C", "give degrees Celsius"}));
  if (pour < liquidus) {
    melt.refuse("pour_C", fmt::format("pour_C is below the liquidus of {:.1f} C: pour hotter",
                                      to_celsius(liquidus)));
  }
  given.casting.fill_time = assumed.number(melt, "fill_s", {0, 3600, "s", ""}, 0);
  return {std::move(material), pour};
}

std::vector<std::string_view> body_keys() {
  return {"material", "initial_C", "h_W_m2K", "held", "properties"};
}

cast::Body read_body(const CaseTable& table, std::string_view typical_material,
                     double typical_celsius, Assumptions& assumed) {
  const CaseTable properties = table.table("properties");
  properties.allow(property_keys());
  const bool is_named = table.has("material");
  const std::string name = is_named ? table.text("material") : std::string(typical_material);
  if (names_no_material(table)) assumed.add(table, "material", name);
  cast::Body body;
  try {
    body.material = mould_material(name);
  } catch (const InputError& error) {
    table.refuse("material", error.what());
  }
  replace_properties(properties, body.material);
  constexpr double least_metal_conductivity = 5;  // [W/(m K)]
  const bool is_metal = body.material.conductivity.highest() > least_metal_conductivity;
  body.initial_temperature = to_kelvin(assumed.number(table, "initial_C", case_temperature_limits,
                                                      is_metal ? typical_celsius : room_celsius));
  if (table.has("h_W_m2K")) {
    body.interface_coefficient = table.curve("h_W_m2K", coefficient_limits);
  } else {
    body.interface_coefficient = default_interface(name);
    assumed.add(
        table, "h_W_m2K",
        fmt::format("typical of {}, up to {:g}", name, body.interface_coefficient.highest()));
  }
  body.held = table.has("held") && table.flag("held");
  return body;
}

// The ranges are judgement. h varies severalfold with coating and fit; dies run at 150 to 350 C.
std::vector<Guess> guesses_about(const CaseTable& table, const cast::Body& body,
                                 cast::BodyIndex index, std::string_view other_material) {
  constexpr double h_factor = 2;
  constexpr double die_leeway = 100;  // [K]
  const bool is_warm = to_celsius(body.initial_temperature) > 100;
  std::vector<Guess> guesses;
  const auto other = [&]() -> cast::Body& { return guesses.emplace_back(index, body).other; };
  if (!table.has("h_W_m2K")) {
    for (const double factor : {1 / h_factor, h_factor}) {
      for (PiecewiseLinear::Point& point : other().interface_coefficient.points) point.y *= factor;
    }
  }
  if (!table.has("initial_C") && is_warm) {
    for (const double shift : {-die_leeway, die_leeway}) other().initial_temperature += shift;
  }
  // A mould that is said to be warm is a die.
  const bool is_die = index == cast::mould_body && table.has("initial_C") && is_warm;
  if (names_no_material(table) && !other_material.empty() && !is_die) {
    cast::Body& changed = other();
    changed.material = mould_material(other_material);
    replace_properties(table.table("properties"), changed.material);
    if (!table.has("initial_C")) changed.initial_temperature = to_kelvin(room_celsius);
    if (!table.has("h_W_m2K")) changed.interface_coefficient = default_interface(other_material);
  }
  if (index == cast::mould_body && !table.has("wall_mm")) {
    for (const double factor : {0.5, 2.0}) guesses.push_back({index, body, factor});
  }
  return guesses;
}

}  // namespace remelt::model
