#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <vector>

/// Draws that are the same with every standard library.
namespace remelt::learn {

/// The first `count` distinct points of the Sobol sequence on a lattice with this many levels along
/// each axis. A point is its level on each. Throws InputError if the lattice has fewer points.
[[nodiscard]] std::vector<std::vector<std::size_t>> sobol_lattice(
    std::span<const std::size_t> levels, std::size_t count);

struct Split {
  std::vector<std::size_t> training;
  std::vector<std::size_t> test;
};

/// Holds out this share of the rows, and of each stratum to within a row.
[[nodiscard]] Split stratified_split(std::span<const std::size_t> strata, double test_share,
                                     std::mt19937_64& random);

[[nodiscard]] double standard_normal(std::mt19937_64& random);

}  // namespace remelt::learn
