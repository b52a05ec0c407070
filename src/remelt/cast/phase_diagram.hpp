#pragma once

#include <array>
#include <cstddef>

/// The aluminium-rich corner of Al-Si-Mg-Fe-Cu-Mn-Zn. Contents are in at%. Unless marked otherwise,
/// every figure is fitted to the COST 507 database, as docs/freezing-path.md describes.
namespace remelt::cast::diagram {

enum Solute : unsigned char { si, mg, fe, cu, mn, zn };
inline constexpr std::size_t solutes = 6;
using Contents = std::array<double, solutes>;

/// Standard atomic weights [g/mol], IUPAC.
inline constexpr double aluminium_mass = 26.9815;
inline constexpr Contents solute_masses{28.0855, 24.305, 55.845, 63.546, 54.938, 65.38};

[[nodiscard]] constexpr double dot(const Contents& a, const Contents& b) {
  double sum = 0;
  for (std::size_t i = 0; i < solutes; ++i) sum += a[i] * b[i];
  return sum;
}

/// Where a liquid is in equilibrium with aluminium [K].
[[nodiscard]] constexpr double liquidus(const Contents& x) {
  constexpr double pure = 933.47;  // ITS-90
  constexpr Contents slopes{-5.8788, -4.0427, -10.569, -6.2364, -4.7328, -4.9439};
  constexpr Contents with_silicon{-0.088864, 0.1241, 0.57857, -0.0049862, 0.49392, 0.035869};
  constexpr Contents with_copper{0, -0.023388, 0, -0.029707, 0, 0.11558};
  return pure + dot(slopes, x) + (x[si] * dot(with_silicon, x)) + (x[cu] * dot(with_copper, x)) +
         (0.0699 * x[mg] * x[mg]);
}

/// Each solute's content in that aluminium, over its content in the liquid.
[[nodiscard]] constexpr Contents partition(const Contents& x) {
  return {0.08496 + (0.003457 * x[si]) - (0.007053 * x[mg]) + (0.001291 * x[cu]),
          0.3074 - (0.013268 * x[si]) - (0.005691 * x[cu]),
          0.018,
          0.08364 + (0.002185 * x[si]) - (0.002764 * x[mg]) + (0.001785 * x[cu]),
          0.295,
          0.453};
}

/// A phase that freezes beside aluminium, along a valley of the liquidus surface. There the liquid
/// holds a limit of the phase's own solute: ln x = level + slopes . x + copper_curve x_Cu^2.
struct Valley {
  Contents phase;
  double level;
  Contents slopes;
  double copper_curve;
};

/// One for each solute but Zn, in their order.
inline constexpr std::array<Valley, 5> valleys{{
    // Silicon
    {{100, 0, 0, 0, 0, 0}, 2.4824, {0, 0.01623, 0.01921, -0.02573, 0.05151, -0.023875}, -0.000507},
    // Mg2Si
    {{33.33, 66.67, 0, 0, 0, 0}, 1.668, {0, 0, 0, -0.013182, 0, 0.005071}, -0.000856},
    // beta-AlFeSi
    {{15, 0, 15, 0, 0, 0}, 0.79198, {-0.16785, -0.20084, 0, -0.27441, 0, -0.16944}, -0.002917},
    // Al2Cu
    {{0, 0, 0, 32.29, 0, 0}, 2.6696, {0, 0.017997, 0, 0, 0, 0.002286}, 0},
    // alpha-AlMnSi
    {{12.58, 0, 0, 0, 17.39, 0}, -0.45846, {-0.11112, -0.13036, 0, -0.2, 0, 0}, -0.003004},
}};

}  // namespace remelt::cast::diagram
