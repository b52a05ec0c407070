#include "remelt/model/materials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>
#include <vector>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/text.hpp"

namespace remelt::model {
namespace {

using Entry = toml::node_view<const toml::node>;

constexpr double stefan_boltzmann = 5.670374e-8;  // [W/(m2 K4)], CODATA

const toml::table& library() {
  static const toml::table file = toml::parse(embedded_file("data/materials.toml"));
  return file;
}

double number(Entry entry) { return entry.value<double>().value(); }

PiecewiseLinear against_temperature(Entry pairs) {
  PiecewiseLinear function;
  for (const toml::node& pair : *pairs.as_array()) {
    function.points.push_back({to_kelvin(number(Entry(pair)[0])), number(Entry(pair)[1])});
  }
  return function;
}

/// A name without case, spaces or hyphens.
std::string key_of(std::string_view name) {
  std::string key = io::lower_case(io::trim(name));
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

Entry mould_entry(std::string_view name) {
  const auto matches = [key = key_of(name)](const toml::node& known) {
    return key_of(known.value_or("")) == key;
  };
  std::vector<std::string> choices;
  for (const toml::node& node : *library()["mould"].as_array()) {
    const Entry entry(node);
    if (matches(*entry["name"].node()) ||
        std::ranges::any_of(*entry["aliases"].as_array(), matches)) {
      return entry;
    }
    choices.emplace_back(entry["name"].value_or(""));
  }
  throw InputError(fmt::format("{} is no known material: choose one of {}", io::cite(name),
                               fmt::join(choices, ", ")));
}

/// Solid and liquid mix by the solid fraction.
PiecewiseLinear melt_conductivity(const cast::FreezingPath& path) {
  static const PiecewiseLinear solid =
      against_temperature(library()["melt"]["solid_conductivity_W_mK"]);
  static const PiecewiseLinear liquid =
      against_temperature(library()["melt"]["liquid_conductivity_W_mK"]);
  PiecewiseLinear mixed;
  for (const auto point : solid.points) {
    if (point.x < path.solidus()) mixed.points.push_back(point);
  }
  for (const auto [temperature, share] : std::views::reverse(path.points)) {
    mixed.points.push_back(
        {temperature, std::lerp(liquid(temperature), solid(temperature), share)});
  }
  for (const auto point : liquid.points) {
    if (point.x > path.liquidus()) mixed.points.push_back(point);
  }
  return mixed;
}

}  // namespace

cast::Material mould_material(std::string_view name) {
  const Entry entry = mould_entry(name);
  return {.density = number(entry["density_kg_m3"]),
          .conductivity = against_temperature(entry["conductivity_W_mK"]),
          .specific_heat = against_temperature(entry["specific_heat_J_kgK"])};
}

PiecewiseLinear default_interface(std::string_view name) {
  return against_temperature(mould_entry(name)["h_W_m2K"]);
}

cast::Material melt_material(const Composition& melt) {
  return melt_material(melt, cast::scheil_path(melt));
}

cast::Material melt_material(const Composition& melt, cast::FreezingPath path) {
  const Entry entry = library()["melt"];
  cast::Material material{.density = number(entry["density_kg_m3"]),
                          .conductivity = melt_conductivity(path),
                          .specific_heat = against_temperature(entry["specific_heat_J_kgK"]),
                          .latent_heat = number(entry["aluminium_latent_heat_J_kg"]) +
                                         (number(entry["latent_heat_per_wt_pct_Si"]) * melt.si),
                          .path = std::move(path)};
  const Entry heavier = entry["density_per_wt_pct"];
  for (const auto& [symbol, content] : elements) {
    material.density += heavier[symbol].value_or(0.0) * melt.*content;
  }
  return material;
}

PiecewiseLinear still_air_coefficient() {
  const Entry air = library()["air"];
  const double room = to_kelvin(number(air["room_C"]));
  PiecewiseLinear coefficient;
  for (const double excess : {0, 30, 200, 400, 600, 800}) {
    const double surface = room + excess;
    const double radiation = stefan_boltzmann * (square(surface) + square(room)) * (surface + room);
    coefficient.points.push_back({surface, (number(air["convection_factor"]) * std::cbrt(excess)) +
                                               (number(air["emissivity"]) * radiation)});
  }
  return coefficient;
}

}  // namespace remelt::model
