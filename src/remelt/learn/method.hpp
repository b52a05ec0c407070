#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace remelt::learn {

enum class Method : unsigned char { physics, xgboost, blend, calibrated };
inline constexpr std::array methods{Method::physics, Method::xgboost, Method::blend,
                                    Method::calibrated};
inline constexpr std::array<std::string_view, methods.size()> method_names{"physics", "xgboost",
                                                                           "blend", "calibrated"};

[[nodiscard]] constexpr std::size_t index_of(Method method) {
  return static_cast<std::size_t>(method);
}
[[nodiscard]] constexpr std::string_view name_of(Method method) {
  return method_names[index_of(method)];
}
/// Throws InputError for any other name.
[[nodiscard]] Method method_named(std::string_view name);

}  // namespace remelt::learn
