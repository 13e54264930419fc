#pragma once

#include "finder/workspace.hpp"
#include "wayfield/query.hpp"

namespace wayfield::detail {

// These turn a query's places into the cells where a route may begin and end. The query has been
// checked, and the workspace has its obstacles.

/// Fills `space.starts`, with each blocked start snapped. It overwrites `spare`.
void find_starts(Workspace& space, const Query& query, Places& spare);
/// Fills `space.goals`, with the cells `within` reach of them.
void find_goals(Workspace& space, const Query& query);

}  // namespace wayfield::detail
