#pragma once

#include <string>
#include <string_view>

#include "remelt/commands/command.hpp"

namespace remelt::commands {

/// A model file of either kind, for a front that keeps it. Throws InputError for any other bytes.
[[nodiscard]] ParsedModel parse_any_model(std::string_view bytes, const std::string& source,
                                          const Control& control);

/// The model of --model, parsed only if the front has not done so.
[[nodiscard]] model::SdasModel read_sdas_model(const Arguments& arguments);

}  // namespace remelt::commands
