#pragma once

#include <string>
#include <string_view>

#include "remelt/core/control.hpp"
#include "remelt/model/sdas_model.hpp"

namespace remelt::model {

/// A model as a file's bytes: its law, what it learned and its sections.
[[nodiscard]] std::string to_bytes(const SdasModel& model);

/// A model made for earlier equations is trained again from its sections, and its notice says so.
/// Throws InputError if the bytes are not a sound SDAS model.
[[nodiscard]] SdasModel parse_sdas_model(std::string_view bytes, const std::string& source,
                                         const Control& control = {});

}  // namespace remelt::model
