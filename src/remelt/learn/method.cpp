#include "remelt/learn/method.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/error.hpp"

namespace remelt::learn {

Method method_named(std::string_view name) {
  const auto* const found = std::ranges::find(method_names, name);
  if (found == method_names.end()) {
    throw InputError(fmt::format("there is no method '{}': choose from {}", name,
                                 fmt::join(method_names, ", ")));
  }
  return static_cast<Method>(found - method_names.begin());
}

}  // namespace remelt::learn
