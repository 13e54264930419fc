#pragma once

// How the search for a field is begun, and how its labels then become the field.

#include "finder/field_starts.hpp"

namespace wayfield::detail {

/// The task is of the query's `FieldStarts`.
void begin_field(Workspace& space, const FieldQuery& query, Task task);
/// Once that search has ended. `work` may stop it, unless no cell has to be in sight.
[[nodiscard]] Field end_field(Workspace& space, const FieldQuery& query, const FieldStarts& starts,
                              bool backward, const Work& work);

}  // namespace wayfield::detail
