#pragma once

#include "finder/workspace.hpp"

namespace wayfield::detail {

/// Takes from a finished field's labels the cells that are in sight of none of its starts. If it is
/// `directed`, those that a route to a cell in sight passes lose only their costs. Returns as
/// `run_to_end` does.
[[nodiscard]] Status keep_in_sight(Workspace& space, const Task& task, bool directed,
                                   const Work& work);

}  // namespace wayfield::detail
