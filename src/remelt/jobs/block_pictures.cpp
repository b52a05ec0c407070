#include "remelt/jobs/block_pictures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace remelt::jobs {
namespace {

using cast::Blocks;

constexpr Digits whole = Digits::decimals(0);
constexpr Digits shade_digits = Digits::significant(4);

/// Metal that has not frozen counts as the greatest.
Blocks::Place peak_of(const Blocks& blocks) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  std::pair<float, float> most{-endless, 0};
  std::size_t peak = 0;
  for (std::size_t cell = 0; cell < blocks.metal.size(); ++cell) {
    const float value = blocks.values.front()[cell];
    const std::pair here{std::isnan(value) ? endless : value, blocks.metal[cell]};
    if (here.second <= 0 || here <= most) continue;
    most = here;
    peak = cell;
  }
  return blocks.place(peak);
}

/// Sums over the cells, each times its share of metal.
struct Pixel {
  double metal = 0;
  std::vector<double> sums;
};

struct Slice {
  std::size_t span = 1;  ///< of a pixel, in cells
  std::map<std::array<std::size_t, 2>, Pixel> pixels;
};

std::array<std::size_t, 2> across(std::size_t axis) {
  return {axis == 0 ? 1U : 0U, axis == 2 ? 1U : 2U};
}

/// A pixel shows if any of its cells holds a fair share of metal, so thin walls stay.
Slice slice_of(const Blocks& blocks, std::size_t axis, std::size_t layer) {
  constexpr std::size_t most_across = 500;
  constexpr float least_share = 0.25F;
  const auto [u, v] = across(axis);
  std::vector<Blocks::Place> places;
  Blocks::Place at{};
  at[axis] = layer;
  for (at[v] = 0; at[v] < blocks.counts[v]; ++at[v]) {
    for (at[u] = 0; at[u] < blocks.counts[u]; ++at[u]) {
      if (blocks.metal[blocks.index(at)] >= least_share) places.push_back(at);
    }
  }
  const std::size_t first_span =
      std::max((std::max(blocks.counts[u], blocks.counts[v]) - 1) / most_across,
               static_cast<std::size_t>(std::sqrt(places.size() / most_slice_pixels)));
  for (std::size_t span = first_span + 1;; ++span) {
    Slice slice{span};
    for (const Blocks::Place& place : places) {
      const std::size_t cell = blocks.index(place);
      Pixel& pixel = slice.pixels[{place[u] / span, place[v] / span}];
      pixel.metal += blocks.metal[cell];
      pixel.sums.resize(blocks.values.size());
      for (std::size_t k = 0; k < pixel.sums.size(); ++k) {
        pixel.sums[k] += blocks.metal[cell] * blocks.values[k][cell];
      }
    }
    if (slice.pixels.size() <= most_slice_pixels) return slice;
  }
}

std::vector<std::size_t> layers_of(std::size_t count, std::size_t first) {
  std::vector<std::size_t> layers{first};
  for (const std::size_t tenths : {1, 3, 5, 8}) {
    const std::size_t layer = count * tenths / 10;
    if (std::ranges::count(layers, layer) == 0) layers.push_back(layer);
  }
  return layers;
}

void add_slices(const Blocks& blocks, std::span<const Shade> shades, std::vector<Section>& to) {
  const auto number = [](std::size_t count) { return static_cast<double>(count); };
  const Digits fine = Digits::significant(7);
  const Blocks::Place peak = peak_of(blocks);
  TableBuilder slices;
  TableBuilder pixels;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const std::size_t layer : layers_of(blocks.counts[axis], peak[axis])) {
      const Slice slice = slice_of(blocks, axis, layer);
      if (slice.pixels.empty()) continue;
      const auto [u, v] = across(axis);
      const double middle = (number(slice.span) - 1) / 2;
      slices.number("axis", number(axis), whole)
          .number("at", blocks.origin[axis] + (number(layer) * blocks.step[axis]), fine)
          .number("pixels", number(slice.pixels.size()), whole)
          .number("u0", blocks.origin[u] + (middle * blocks.step[u]), fine)
          .number("v0", blocks.origin[v] + (middle * blocks.step[v]), fine)
          .number("du", number(slice.span) * blocks.step[u], fine)
          .number("dv", number(slice.span) * blocks.step[v], fine);
      for (const auto& [place, pixel] : slice.pixels) {
        pixels.number("u", number(place[0]), whole).number("v", number(place[1]), whole);
        for (const Shade& shade : shades) {
          pixels.number(shade.name, shade.of(pixel.sums[shade.quantity] / pixel.metal),
                        shade_digits);
        }
      }
    }
  }
  to.push_back({"slices", "", slices.finish()});
  to.push_back({"pixels", "", pixels.finish()});
}

}  // namespace

Section axes_picture(const std::array<std::string, 3>& names) {
  Section axes{"axes"};
  axes.table.set_text("name", names);
  return axes;
}

Table shaded_places(std::span<const cast::Vector> places,
                    std::span<const std::vector<double>> values, std::span<const Shade> shades) {
  double extent = 1e-9;
  for (const cast::Vector& place : places) {
    for (std::size_t k = 0; k < 3; ++k)
      extent = std::max(extent, std::abs(place[k] - places[0][k]));
  }
  const Digits digits = Digits::decimals(std::max(0, 5 - static_cast<int>(std::log10(extent) + 1)));
  TableBuilder table;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [x, y, z] = places[i];
    table.number("x", x, digits).number("y", y, digits).number("z", z, digits);
    for (const Shade& shade : shades) {
      table.number(shade.name, shade.of(values[shade.quantity][i]), shade_digits);
    }
  }
  return table.finish();
}

std::vector<Section> block_pictures(const Blocks& blocks, std::span<const Shade> shades) {
  const cast::Skin skin = cast::skin_of(blocks, most_faces);
  TableBuilder faces;
  for (const auto [i, j, k] : skin.faces) {
    faces.number("i", i, whole).number("j", j, whole).number("k", k, whole);
  }
  std::vector<Section> pictures;
  pictures.push_back({"corners", "", shaded_places(skin.corners, skin.values, shades)});
  pictures.push_back({"faces", "", faces.finish()});
  add_slices(blocks, shades, pictures);
  return pictures;
}

}  // namespace remelt::jobs
