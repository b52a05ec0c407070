#include "remelt/cast/scheil.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "remelt/cast/phase_diagram.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

using diagram::Contents;
using diagram::solutes;
using diagram::valleys;
constexpr std::size_t phases = valleys.size();

constexpr std::array<double Composition::*, solutes> members{&Composition::si, &Composition::mg,
                                                             &Composition::fe, &Composition::cu,
                                                             &Composition::mn, &Composition::zn};

/// Scheil's liquid never runs out. Diffusion in the solid ends it, so the last 1 % freezes at once.
constexpr double last_liquid = 0.01;
constexpr double touching = 2e-4;    // a valley this near, in ln x, has been reached
constexpr double negligible = 1e-9;  // [at%]

Contents to_atomic(const Composition& melt) {
  Contents x{};
  double moles = 100 / diagram::aluminium_mass;
  for (std::size_t i = 0; i < solutes; ++i) {
    x[i] = melt.*members[i] / diagram::solute_masses[i];
    moles += x[i] - (melt.*members[i] / diagram::aluminium_mass);
  }
  for (double& content : x) content = content > negligible ? content * 100 / moles : 0;
  return x;
}

Composition by_mass(const Contents& x, Composition melt) {
  double mass = 100 * diagram::aluminium_mass;
  for (std::size_t i = 0; i < solutes; ++i) {
    mass += x[i] * (diagram::solute_masses[i] - diagram::aluminium_mass);
  }
  for (std::size_t i = 0; i < solutes; ++i) {
    melt.*members[i] = 100 * x[i] * diagram::solute_masses[i] / mass;
  }
  return melt;
}

/// A perfectly mixed liquid, from which solid is taken for good. Taking dn of a phase of contents c
/// from each mole of liquid gives d ln x = (1 - c / x) dn and d ln(liquid fraction) = -dn.
class Liquid {
 public:
  /// Starts on the liquidus of aluminium, after the phases that form above it.
  explicit Liquid(const Composition& melt) : x_(to_atomic(melt)) {
    if (const std::string refusal = scheil_refusal(melt); !refusal.empty())
      throw InputError(refusal);
    measure();
    for (int i = 0; i < 100 && std::ranges::max(excess_) > touching; ++i) freeze(0);
    temperature_ = diagram::liquidus(x_);
  }

  [[nodiscard]] const Contents& contents() const { return x_; }
  [[nodiscard]] FreezingPoint point() const { return {temperature_, 1 - std::exp(-frozen_)}; }
  [[nodiscard]] bool primary() const { return !in_valley(diagram::si) && !spent(); }
  [[nodiscard]] bool spent() const { return left() < 1e-3; }

  /// Steps lengthen as the liquid dwindles, and end where a further phase appears.
  void step() {
    freeze(0.06 + (0.07 * frozen_));
    temperature_ = std::min(temperature_, diagram::liquidus(x_));
  }

 private:
  struct Change {
    Contents log_contents{};
    double frozen = 0;
  };

  [[nodiscard]] bool in_valley(std::size_t phase) const { return excess_[phase] > -touching; }
  [[nodiscard]] double left() const { return -std::log(last_liquid) - frozen_; }

  void measure() {
    for (std::size_t p = 0; p < phases; ++p) {
      excess_[p] = x_[p] == 0 ? -std::numeric_limits<double>::infinity()
                              : std::log(x_[p]) - valleys[p].log_limit(x_);
    }
  }

  /// Of a phase's excess, by ln x.
  [[nodiscard]] static Contents gradient(std::size_t phase, const Contents& x) {
    Contents slopes = valleys[phase].gradient(x);
    for (std::size_t i = 0; i < solutes; ++i) slopes[i] *= -x[i];
    slopes[phase] += 1;
    return slopes;
  }

  /// The effect of freezing so much aluminium, and enough of the other phases to keep to their
  /// valleys, with the rates at x. A phase that would have to dissolve is left behind.
  [[nodiscard]] Change change(const Contents& x, double aluminium) const {
    constexpr double most_relief = 0.2;  // of a supersaturated melt, in one step
    Change total{.log_contents = diagram::partition(x), .frozen = aluminium};
    for (double& rate : total.log_contents) rate = (1 - rate) * aluminium;

    std::array<Contents, phases> rates{};
    std::array<std::size_t, phases> active{};
    std::size_t count = 0;
    for (std::size_t p = 0; p < phases; ++p) {
      if (!in_valley(p)) continue;
      for (std::size_t i = 0; i < solutes; ++i) {
        rates[p][i] = x[i] == 0 ? 0 : 1 - (valleys[p].phase[i] / x[i]);
      }
      active[count++] = p;
    }
    for (; count > 0; --count) {
      System system{};
      for (std::size_t row = 0; row < count; ++row) {
        const Contents slopes = gradient(active[row], x);
        for (std::size_t column = 0; column < count; ++column) {
          system[row][column] = diagram::dot(slopes, rates[active[column]]);
        }
        system[row][phases] =
            -std::min(excess_[active[row]], most_relief) - diagram::dot(slopes, total.log_contents);
      }
      const std::array amounts = solve(system, count);
      const auto* const least = std::min_element(amounts.begin(), amounts.begin() + count);
      if (*least < 0) {
        active[least - amounts.begin()] = active[count - 1];
        continue;
      }
      for (std::size_t row = 0; row < count; ++row) {
        total.frozen += amounts[row];
        for (std::size_t i = 0; i < solutes; ++i) {
          total.log_contents[i] += amounts[row] * rates[active[row]][i];
        }
      }
      break;
    }
    return total;
  }

  using System = std::array<std::array<double, phases + 1>, phases>;  // the right side last

  /// Gauss-Jordan without pivoting, as each phase acts most on its own solute.
  [[nodiscard]] static std::array<double, phases> solve(System& system, std::size_t count) {
    for (std::size_t pivot = 0; pivot < count; ++pivot) {
      for (std::size_t row = 0; row < count; ++row) {
        if (row == pivot) continue;
        const double factor = system[row][pivot] / system[pivot][pivot];
        for (std::size_t i = 0; i <= phases; ++i) system[row][i] -= factor * system[pivot][i];
      }
    }
    std::array<double, phases> amounts{};
    for (std::size_t row = 0; row < count; ++row)
      amounts[row] = system[row][phases] / system[row][row];
    return amounts;
  }

  [[nodiscard]] Contents moved(const Change& by, double share) const {
    Contents x = x_;
    for (std::size_t i = 0; i < solutes; ++i) {
      if (x[i] > 0) x[i] *= std::exp(share * by.log_contents[i]);
    }
    return x;
  }

  /// One step of the midpoint rule, cut short at the next valley or the last liquid.
  void freeze(double aluminium) {
    const Change first = change(x_, aluminium);
    double share = std::min(1.0, left() / first.frozen);
    for (std::size_t p = 0; p < phases && aluminium > 0; ++p) {
      if (in_valley(p)) continue;
      const double approach = diagram::dot(gradient(p, moved_linearly(first)), first.log_contents);
      if (approach * share > -excess_[p]) share = -excess_[p] / approach;
    }
    const Change whole = change(moved(first, share / 2), share * aluminium);
    x_ = moved(whole, 1);
    frozen_ += whole.frozen;
    measure();
  }

  /// A cheap estimate of the contents at the end of a step. Slopes taken there are the steepest,
  /// so a step stops short of a valley and never crosses it.
  [[nodiscard]] Contents moved_linearly(const Change& by) const {
    Contents x = x_;
    for (std::size_t i = 0; i < solutes; ++i) x[i] *= 1 + by.log_contents[i];
    return x;
  }

  Contents x_;
  std::array<double, phases> excess_{};  // ln of the content over the valley's
  double frozen_ = 0;                    // -ln of the liquid fraction
  double temperature_ = 0;
};

}  // namespace

FreezingPath scheil_path(const Composition& melt) {
  Liquid liquid(melt);
  FreezingPath path;
  std::vector<FreezingPoint>& points = path.points;
  points.reserve(48);
  // A point takes the place of one that is very close, or in the midst of an invariant reaction.
  const auto add = [&](FreezingPoint point) {
    const FreezingPoint last = points.back();
    if (last.temperature - point.temperature < 0.005) point.temperature = last.temperature;
    if (points.size() > 1 && last.solid_fraction != path.eutectic.solid_fraction &&
        (points[points.size() - 2].temperature == point.temperature ||
         point.solid_fraction - last.solid_fraction < 0.01 * (1 - last.solid_fraction))) {
      points.pop_back();
    }
    if (point.solid_fraction > points.back().solid_fraction) points.push_back(point);
  };
  points.push_back({liquid.point().temperature, 0});
  for (add(liquid.point()); liquid.primary(); add(liquid.point())) liquid.step();
  path.eutectic = points.back();
  for (; !liquid.spent(); add(liquid.point())) liquid.step();
  add({points.back().temperature, 1});
  return path;
}

std::vector<LiquidState> primary_stage(const Composition& melt) {
  std::vector<LiquidState> states;
  for (Liquid liquid(melt);; liquid.step()) {
    states.push_back({liquid.point(), by_mass(liquid.contents(), melt)});
    if (!liquid.primary()) return states;
  }
}

}  // namespace remelt::cast
