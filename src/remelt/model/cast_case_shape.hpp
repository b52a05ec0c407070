#pragma once

#include <string_view>
#include <vector>

#include "remelt/model/cast_case.hpp"
#include "remelt/model/cast_case_table.hpp"

namespace remelt::model {

/// The shape of a part, a chill or a core, whose table may hold these other keys too.
[[nodiscard]] cast::Shape read_shape(const CaseTable& table, std::vector<std::string_view> others,
                                     const FileSource& files);

}  // namespace remelt::model
