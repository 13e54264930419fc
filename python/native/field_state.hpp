#pragma once

// What a pickled field needs, besides its arrays, to give routes and to steer.

#include "arrays.hpp"
#include "wayfield/field.hpp"

namespace wayfield::python {

/// Plain values, by the names of the arguments of `restore_field`; or None without directions.
[[nodiscard]] nb::object field_state(const Field& field);

/// Binds `restore_field`, whose field has no places, and so no `nearest`.
void bind_field_state(nb::module_& module);

}  // namespace wayfield::python
