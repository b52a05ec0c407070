#pragma once

#include "command.hpp"
#include "remelt/jobs/heats_input.hpp"

/// The arguments that the strength commands share.
namespace remelt::cli {

namespace option {
inline const Option tests{"TESTS", "FILE", "A table of heats with Rp02_MPa, Rm_MPa or both",
                          &Arguments::input, true};
inline const Option history{"--history", "FILE", "Thermal histories: heat, time_h, T_C, prestrain",
                            &Arguments::history};
inline const Option parameters{"--parameters", "FILE", "Your own physics parameters, in TOML",
                               &Arguments::parameters};
inline const Option group{"--group", "COLUMN", "Tests that share this are held out together (heat)",
                          &Arguments::group};
}  // namespace option

[[nodiscard]] jobs::HeatsInput read_heats(const Arguments& arguments);
[[nodiscard]] wrought::Parameters read_parameters(const Arguments& arguments);

}  // namespace remelt::cli
