#pragma once

#include <span>
#include <vector>

#include "finder/nearest.hpp"
#include "finder/reach_flood.hpp"
#include "finder/workspace.hpp"
#include "model/vehicle.hpp"
#include "wayfield/query.hpp"

namespace wayfield::detail {

// These turn a query's places into the cells where a route may begin and end. The query has been
// checked, and the workspace has its obstacles. With offsets they also fill the spots.

/// Whether snapping would take a vehicle from an open cell through a wall or a fence, in a
/// straight line between the centres. For an agent that steps it is false.
[[nodiscard]] bool snaps_through_wall(Workspace& space, Cell from, Cell to);
/// Snapping: offers the cells around a spot where the agent can stand, and that pass `also`.
void offer_open_cells(Workspace& space, Spot spot, const RoomTest& has_room, Nearest& nearest,
                      const CellTest& also = {});
/// Fills `space.starts`, with each blocked or busy start snapped. It overwrites `spare`.
void find_starts(Workspace& space, const Query& query, Places& spare);
/// The cells from which `within` and `closest` measure to the agent's place. For a large body
/// they are the places where it would cover a goal, which are kept in `storage`.
[[nodiscard]] std::span<const Cell> aims_of(const Model& model, const Query& query,
                                            std::vector<Cell>& storage);
/// Fills `space.goals`, with the cells `within` reach of the aims, and `in_sight` of them.
void find_goals(Workspace& space, std::span<const Cell> aims, const Query& query);
/// False only if the edits after a revision are too far away to change what that finds.
[[nodiscard]] bool goals_may_have_changed(const Model& model, std::span<const Cell> aims,
                                          const Query& query, std::uint64_t since);

}  // namespace wayfield::detail
