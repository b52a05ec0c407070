#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "remelt/core/denormals.hpp"
#include "remelt/wrought/precipitation_solver.hpp"

namespace remelt::wrought {

/// Classical nucleation and growth in a binary alloy at 350 C: a numerical benchmark, and no real
/// alloy. Concentrations are mole fractions. bench/kawin_binary.py gives kawin the same case.
class BinaryKinetics {
 public:
  static constexpr double temperature = 623.15;  // [K]
  static constexpr std::array<PopulationScales, 1> scales{{{.smallest_radius = 3e-10,
                                                            .resolution = 40,
                                                            .error_weight = 1,
                                                            .step_number = 1e17,
                                                            .step_moment = 1e-19,
                                                            .split_number = 1e17}}};

  static double solute(double fraction) {
    return (nominal - (fraction * particle)) / (1 - fraction);
  }
  [[nodiscard]] double max_fraction() const { return nominal / particle; }

  // (x - xi) / (xp - xi) = x / xp - (1 - x / xp) (xi / xp) / (1 - xi / xp)
  [[nodiscard]] MatrixState matrix(double fraction) const {
    const double supply = solute(fraction) / particle;
    const double slope = ((nominal / particle) - 1) / square(1 - fraction);
    return {supply, 1 - supply, slope, -slope, std::log(supply)};
  }
  void set_temperature(double /*temperature*/) {}
  [[nodiscard]] const Equilibrium& equilibrium(std::size_t /*k*/) const { return equilibrium_; }
  [[nodiscard]] Equilibrium coarse_equilibrium() const { return {}; }
  [[nodiscard]] Transport<1> transport(double /*fraction*/) const { return {{diffusivity_}}; }

  [[nodiscard]] Nucleation nucleation(std::size_t /*k*/, const MatrixState& matrix,
                                      const PopulationState& state) const {
    const auto [diffusivity, number, incubated, elapsed] = state;
    using std::numbers::pi;
    const double supersaturation = matrix.log_solute - std::log(equilibrium_.solubility);
    if (supersaturation <= 0) return {};
    const double thermal = gas_constant * temperature / avogadro;
    const double critical = std::max(equilibrium_.capillary_length / supersaturation, 3e-10);
    const double barrier = 4 * pi / 3 * interface_energy * square(critical);
    const double zeldovich = molar_volume * std::sqrt(interface_energy / thermal) /
                             (2 * pi * avogadro * square(critical));
    const double lattice = std::cbrt(4 * molar_volume / avogadro);
    const double impingement = 4 * pi * square(critical) * matrix.supply * particle * diffusivity /
                               square(square(lattice));
    const double incubation = 1 / (2 * impingement * square(zeldovich));
    return {((avogadro / molar_volume) - number) * zeldovich * impingement *
                std::exp((-barrier / thermal) - (incubation / (incubated + elapsed))),
            critical + (0.5 * std::sqrt(thermal / (pi * interface_energy))), 1};
  }
  void elapse(double /*step*/) {}

 private:
  static constexpr double avogadro = 6.022e23;  // [1/mol]
  static constexpr double nominal = 1.2e-3;
  static constexpr double particle = 0.25;
  static constexpr double interface_energy = 0.12;  // [J/m2]
  static constexpr double molar_volume = 1e-5;      // [m3/mol]
  static constexpr double molar_thermal = gas_constant * temperature;

  double diffusivity_ = 5.31e-4 * std::exp(-173000 / molar_thermal);
  double solubility_ = 14.4 * std::exp(-67600 / molar_thermal) / particle;
  Equilibrium equilibrium_{
      .solubility = solubility_,
      .capillary_length = 2 * interface_energy * molar_volume / (particle * molar_thermal),
      .crowding = solubility_};
};

inline constexpr Accuracy binary_accuracy{.tolerance = 0.002, .refinement = 2};

/// Number density, mean radius, volume fraction and matrix solute at each time.
inline std::vector<std::array<double, 4>> solve_binary_case(std::span<const double> times,
                                                            const Accuracy& accuracy) {
  const FlushDenormals flushing;
  PrecipitationSolver solver(BinaryKinetics{}, accuracy);
  solver.begin_segment({0, BinaryKinetics::temperature},
                       {times.back(), BinaryKinetics::temperature});
  std::vector<std::array<double, 4>> states;
  for (const double time : times) {
    solver.reach(time);
    const Moments& moments = solver.population(0).moments();
    states.push_back({moments.number, moments.radii / moments.number, moments.fraction,
                      BinaryKinetics::solute(moments.fraction)});
  }
  return states;
}

}  // namespace remelt::wrought
