#pragma once

#include <string_view>

#include "remelt/cast/material.hpp"
#include "remelt/core/composition.hpp"

/// The library of data/materials.toml. Temperatures are in K.
namespace remelt::model {

/// H13, sand, copper or grey iron, in any letter case or by a usual alias. Throws InputError,
/// listing the choices, for any other name.
[[nodiscard]] cast::Material mould_material(std::string_view name);

/// A typical coefficient between a casting and that material, against the temperature of the
/// casting's surface [W/(m2 K)]. Throws as mould_material does.
[[nodiscard]] PiecewiseLinear default_interface(std::string_view name);

/// An Al-Si melt with its Scheil path. Throws InputError as cast::scheil_path does.
[[nodiscard]] cast::Material melt_material(const Composition& melt);

/// The same along another path, such as a user's own.
[[nodiscard]] cast::Material melt_material(const Composition& melt, cast::FreezingPath path);

/// Convection and radiation to a room at 20 C, against the surface's temperature [W/(m2 K)].
[[nodiscard]] PiecewiseLinear still_air_coefficient();

}  // namespace remelt::model
