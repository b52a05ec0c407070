#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "remelt/jobs/log_rivals.hpp"

namespace remelt::jobs {

/// Sets a log's probes beside one another, in means of ten minutes, which hide a controller's
/// hunting. The log must outlive it.
class ProbeComparison {
 public:
  explicit ProbeComparison(const io::Log& log);

  /// If a probe parts from the air, or with no air probe from the other metal, and no third probe
  /// bears it out: its history up to then, and the other's from then on.
  [[nodiscard]] std::optional<Rival> rival(std::size_t probe, const ThermalHistory& history) const;

 private:
  /// In spans of ten minutes.
  struct Parting {
    std::size_t last_sound;
    std::size_t seen;
  };

  [[nodiscard]] bool is_air(std::size_t channel) const;
  [[nodiscard]] std::optional<std::size_t> guide_of(std::size_t probe) const;
  [[nodiscard]] std::optional<Parting> find_fall(std::size_t probe, std::size_t air) const;
  [[nodiscard]] std::optional<Parting> find_drift(std::size_t probe, std::size_t guide,
                                                  std::size_t end) const;
  [[nodiscard]] bool is_borne_out(std::size_t probe, std::size_t span) const;
  [[nodiscard]] bool other_metal_falls(std::size_t probe, const Parting& fall) const;
  [[nodiscard]] ThermalHistory following(const ThermalHistory& history, std::size_t guide,
                                         std::size_t from) const;

  const io::Log& log_;
  std::vector<double> seconds_;
  std::vector<std::vector<double>> means_;  ///< by channel and span; none for a set point [C]
};

}  // namespace remelt::jobs
