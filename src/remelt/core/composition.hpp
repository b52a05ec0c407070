#pragma once

#include <array>
#include <string_view>

namespace remelt {

/// Alloying elements in aluminium [wt%].
struct Composition {
  double mg = 0;
  double si = 0;
  double fe = 0;
  double mn = 0;
  double cu = 0;
  double cr = 0;
  double zn = 0;
  double ti = 0;
  double ni = 0;
  double v = 0;
  double zr = 0;

  bool operator==(const Composition&) const = default;
};

struct Element {
  std::string_view symbol;
  double Composition::* content;
};

inline constexpr std::array<Element, 11> elements{{
    {"Mg", &Composition::mg},
    {"Si", &Composition::si},
    {"Fe", &Composition::fe},
    {"Mn", &Composition::mn},
    {"Cu", &Composition::cu},
    {"Cr", &Composition::cr},
    {"Zn", &Composition::zn},
    {"Ti", &Composition::ti},
    {"Ni", &Composition::ni},
    {"V", &Composition::v},
    {"Zr", &Composition::zr},
}};

}  // namespace remelt
