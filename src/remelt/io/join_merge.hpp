#pragma once

#include <optional>
#include <span>
#include <string>

#include "remelt/io/join_rows.hpp"

/// The second half of a join: bringing the cells over.
namespace remelt::io {

/// The name, with underscores until the table has no such column.
[[nodiscard]] std::string unused_name(const Table& table, std::string name);

/// Gives each row its partner's cells and faults, from every column but the key.
void merge(Records& joined, const Records& other, const Column& key,
           std::span<const std::optional<Partner>> partners);

}  // namespace remelt::io
