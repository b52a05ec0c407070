#pragma once

#include <array>
#include <span>
#include <string_view>

#include "remelt/cast/solidification.hpp"
#include "remelt/io/vtk_mesh.hpp"
#include "remelt/model/cast_case.hpp"
#include "remelt/model/last_places.hpp"

namespace remelt::jobs {

/// How a place froze, in users' units; no_value for what it did not reach.
struct FreezingFigures {
  double solidification_s;  ///< from liquidus to solidus
  double cooling_rate;      ///< the freezing range over that time [K/s]
  double sdas_um;           ///< corrected for the melt
  double sdas_low;
  double sdas_high;
  double sdas_baseline_um;
  double primary_rate;  ///< from the liquidus to the eutectic [K/s]
  double liquidus_s;
  double solidus_s;
  double gradient;  ///< [K/mm]
  double niyama;    ///< the gradient over the root of cooling_rate [(K s)^0.5/mm]
};

[[nodiscard]] FreezingFigures figures_of(const cast::Freezing& freezing,
                                         const model::CastCase& given);

struct FigureName {
  std::string_view name;
  double FreezingFigures::* figure;
  bool in_field = true;  ///< besides the tables
};

inline constexpr std::array<FigureName, 11> figure_names{{
    {"solidification_s", &FreezingFigures::solidification_s},
    {"cooling_rate_K_s", &FreezingFigures::cooling_rate},
    {"sdas_um", &FreezingFigures::sdas_um},
    {"sdas_low", &FreezingFigures::sdas_low, false},
    {"sdas_high", &FreezingFigures::sdas_high, false},
    {"sdas_baseline_um", &FreezingFigures::sdas_baseline_um},
    {"primary_cooling_rate_K_s", &FreezingFigures::primary_rate},
    {"liquidus_time_s", &FreezingFigures::liquidus_s},
    {"solidus_time_s", &FreezingFigures::solidus_s},
    {"gradient_K_mm", &FreezingFigures::gradient},
    {"niyama", &FreezingFigures::niyama},
}};

/// The metal's cells as hexahedra with shared points, in mm, and their metal_fraction.
[[nodiscard]] io::FieldMesh metal_mesh(const cast::Grid& grid,
                                       std::span<const cast::MetalCell> cells);

/// That mesh with every figure, the last places and the melt.
[[nodiscard]] io::FieldMesh result_mesh(const model::CastCase& given, const cast::Grid& grid,
                                        std::span<const cast::MetalCell> cells,
                                        const model::LastPlaces& places);

}  // namespace remelt::jobs
