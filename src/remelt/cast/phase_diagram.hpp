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
  constexpr Contents slopes{-5.96688, -4.23763, -8.43671, -6.02737, 0.0522789, -4.36974};
  constexpr Contents with_silicon{-0.0770405, 0.128795,   0.347284,
                                  -0.0397232, -0.0411882, -0.0263167};
  constexpr Contents with_copper{0, 0.0173088, 0, -0.0252482, 0, 0.092536};
  return pure + dot(slopes, x) + (x[si] * dot(with_silicon, x)) + (x[cu] * dot(with_copper, x)) +
         (0.0599475 * x[mg] * x[mg]);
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
/// holds a limit of the phase's own solute.
struct Valley {
  Contents phase;
  double level;
  Contents slopes;
  Contents with_magnesium;
  Contents with_copper;
  double zinc_curve = 0;

  /// ln of that limit.
  [[nodiscard]] constexpr double log_limit(const Contents& x) const {
    return level + dot(slopes, x) + (x[mg] * dot(with_magnesium, x)) +
           (x[cu] * dot(with_copper, x)) + (zinc_curve * x[zn] * x[zn]);
  }
  /// Its derivatives by x.
  [[nodiscard]] constexpr Contents gradient(const Contents& x) const {
    Contents sum = slopes;
    for (std::size_t i = 0; i < solutes; ++i) {
      sum[i] += (x[mg] * with_magnesium[i]) + (x[cu] * with_copper[i]);
    }
    sum[mg] += dot(with_magnesium, x);
    sum[cu] += dot(with_copper, x);
    sum[zn] += 2 * zinc_curve * x[zn];
    return sum;
  }
};

/// One for each solute but Zn, in their order.
inline constexpr std::array<Valley, 5> valleys{{
    // Silicon
    {{100, 0, 0, 0, 0, 0},
     2.4917,
     {0, 0.0118487, -0.00110341, -0.0314545, 0.0463906, -0.0223767},
     {0, 0.000385588, 0.00956025, 0.000527659, 0, -0.000540722},
     {0, 0, 0.0239559, -7.63609e-05, 0, -3.11339e-05},
     -0.000210325},
    // Mg2Si
    {{33.33, 66.67, 0, 0, 0, 0},
     1.69149,
     {0, 0, -0.293254, -0.018573, 0, 0.00571204},
     {},
     {0, 0, 0, -0.000566293, 0, 0}},
    // beta-AlFeSi
    {{15, 0, 15, 0, 0, 0},
     0.79198,
     {-0.16785, -0.20084, 0, -0.27441, 0, -0.16944},
     {},
     {0, 0, 0, -0.002917, 0, 0}},
    // Al2Cu
    {{0, 0, 0, 32.29, 0, 0}, 2.69891, {0, -0.00934812, 0, 0, 0, 0.0111207}, {}, {}},
    // alpha-AlMnSi
    {{12.58, 0, 0, 0, 17.39, 0},
     -0.45846,
     {-0.11112, -0.13036, 0, -0.2, 0, 0},
     {},
     {0, 0, 0, -0.003004, 0, 0}},
}};

}  // namespace remelt::cast::diagram
