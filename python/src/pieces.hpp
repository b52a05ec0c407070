#pragma once

#include <nanobind/nanobind.h>

namespace remelt::python {

/// Adds the density weight and the reader of fields.
void bind_pieces(nanobind::module_& module);

}  // namespace remelt::python
