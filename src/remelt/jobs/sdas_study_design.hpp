#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "remelt/core/composition.hpp"
#include "remelt/core/control.hpp"
#include "remelt/core/table.hpp"

/// The SDAS paper's virtual castings. Spacings are in um, as it gives them.
namespace remelt::jobs::sdas_study {

/// A row of the paper's Table 1 [wt%].
struct Range {
  std::string_view symbol;
  double Composition::* content;
  double low;
  double step;
  std::size_t levels;

  [[nodiscard]] constexpr double level(std::size_t index) const {
    return low + (step * static_cast<double>(index));
  }
  [[nodiscard]] constexpr double high() const { return level(levels - 1); }
};

inline constexpr std::array<Range, 4> ranges{{{"Si", &Composition::si, 6.5, 0.1, 11},
                                              {"Fe", &Composition::fe, 0.1, 0.1, 6},
                                              {"Mg", &Composition::mg, 0.25, 0.1, 3},
                                              {"Ti", &Composition::ti, 0.1, 0.05, 9}}};

inline constexpr std::array<double, 5> diameters{4, 6, 8, 10, 12};  ///< [mm]

/// The local freezing time on the axis of each cylinder [s].
using FreezingTimes = std::array<double, diameters.size()>;

/// The paper gives 20.9 K/s at 4 mm and 4.1 K/s at 12 mm. Between them, the rate is taken as a
/// power of the diameter.
[[nodiscard]] FreezingTimes paper_times();

struct SolvedCylinders {
  FreezingTimes times;
  Table curves;  ///< temperature and solid fraction against time, on each cylinder's axis
};

/// From one solve of examples/stepped_cylinders.toml.
[[nodiscard]] SolvedCylinders solve_cylinders(const Control& control);

/// One melt in one cylinder.
struct Point {
  Composition melt;
  std::size_t cylinder = 0;
  double time = 0;  ///< [s]

  /// Blind to chemistry (Equation 9).
  [[nodiscard]] double baseline() const;
  /// Equation 4.
  [[nodiscard]] double truth() const;
};

/// No point occurs twice, within or between these.
struct Design {
  std::vector<Point> points;  ///< the paper's 500
  std::vector<Point> tuning;  ///< the next 400 of the sequence, for the grid search alone
};

[[nodiscard]] Design sobol_design(const FreezingTimes& times);

}  // namespace remelt::jobs::sdas_study
