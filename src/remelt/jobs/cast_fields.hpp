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
  double sdas_um;
  double primary_rate;  ///< from the liquidus to the eutectic [K/s]
  double liquidus_s;
  double solidus_s;
  double gradient;  ///< [K/mm]
  double niyama;    ///< the gradient over the root of cooling_rate [(K s)^0.5/mm]
};

[[nodiscard]] FreezingFigures figures_of(const cast::Freezing& freezing,
                                         const cast::FreezingPath& path);

struct FigureName {
  std::string_view column;
  std::string_view array;
  double FreezingFigures::* figure;
};

inline constexpr std::array<FigureName, 8> figure_names{{
    {"solidification_s", "solidification_s", &FreezingFigures::solidification_s},
    {"cooling_rate_K_s", "cooling_rate_K_s", &FreezingFigures::cooling_rate},
    {"sdas_um", "sdas_baseline_um", &FreezingFigures::sdas_um},
    {"primary_cooling_rate_K_s", "primary_cooling_rate_K_s", &FreezingFigures::primary_rate},
    {"liquidus_time_s", "liquidus_time_s", &FreezingFigures::liquidus_s},
    {"solidus_time_s", "solidus_time_s", &FreezingFigures::solidus_s},
    {"gradient_K_mm", "gradient_K_mm", &FreezingFigures::gradient},
    {"niyama", "niyama", &FreezingFigures::niyama},
}};

/// The metal's cells as hexahedra with shared points, in mm, and their metal_fraction.
[[nodiscard]] io::FieldMesh metal_mesh(const cast::Grid& grid,
                                       std::span<const cast::MetalCell> cells);

/// That mesh with every figure, the last places and the melt.
[[nodiscard]] io::FieldMesh result_mesh(const model::CastCase& given, const cast::Grid& grid,
                                        std::span<const cast::MetalCell> cells,
                                        const model::LastPlaces& places);

}  // namespace remelt::jobs
