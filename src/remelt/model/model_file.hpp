#pragma once

#include <string>
#include <string_view>

#include "remelt/core/control.hpp"
#include "remelt/model/strength_model.hpp"

namespace remelt::model {

/// A trained model as a file's bytes: its parameters, what it learned and its tests.
[[nodiscard]] std::string to_bytes(const StrengthModel& model);

/// A model made for earlier equations is trained again from its tests, and its notice says so.
/// Throws InputError if the bytes are not a sound model.
[[nodiscard]] StrengthModel parse_model(std::string_view bytes, const std::string& source,
                                        const Control& control = {});

}  // namespace remelt::model
