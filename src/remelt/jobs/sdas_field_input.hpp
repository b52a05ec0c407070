#pragma once

#include <optional>
#include <string>
#include <variant>

#include "remelt/io/field.hpp"
#include "remelt/io/records.hpp"

/// Telling the files that sdas takes apart, and finding the melts for each.
namespace remelt::jobs {

/// A field, or else a table. A table with positions and Si is one of melts. The constants for
/// melts apply only to a table that holds elements.
[[nodiscard]] std::variant<io::MeshField, io::Records> read_sdas_input(
    std::string bytes, const std::string& source, const io::ReadOptions& options,
    const io::ReadOptions& for_melts);

/// A table of melts, which may be an earlier result of sdas.
[[nodiscard]] io::Records read_melts(std::string bytes, const std::string& source,
                                     const io::ReadOptions& options);

[[nodiscard]] bool has_elements(const io::Records& table);
[[nodiscard]] bool is_cooling_curve(const io::Records& table);

/// The melt where no table gives one. Constants with Si are a whole melt. Others amend the melt
/// that a result of cast states, or failing that the reference melt.
[[nodiscard]] io::Records implied_melt(const io::MeshField* field, const io::ReadOptions& options);

/// Every section with every melt; or with match_heats, if both name heats, with its own.
[[nodiscard]] io::Records sections_with_melts(const io::Records& sections, const io::Records& melts,
                                              bool match_heats);

}  // namespace remelt::jobs
