#pragma once

#include <vector>

#include "remelt/commands/command.hpp"
#include "remelt/jobs/heat_specs.hpp"

/// The arguments that say what a product must meet.
namespace remelt::commands {

namespace option {
inline const Option standards{"--standards", "FILE",
                              "Your own alloy limits or temper minima, before the built-in ones",
                              &Arguments::standards};
}  // namespace option

/// These options, and then those of a spec.
[[nodiscard]] std::vector<Option> with_spec_options(std::vector<Option> options);

[[nodiscard]] plan::Standards read_standards(const Arguments& arguments);
[[nodiscard]] jobs::SpecOptions read_spec(const Arguments& arguments);

}  // namespace remelt::commands
