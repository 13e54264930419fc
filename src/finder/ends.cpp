#include "finder/ends.hpp"

#include <algorithm>

#include "finder/end_spots.hpp"
#include "finder/sight.hpp"
#include "grid/clearance.hpp"
#include "model/body.hpp"
#include "model/traffic.hpp"
#include "model/vehicle.hpp"

namespace wayfield::detail {
namespace {

/// A route may end at a goal's own point, or at a centre that is `within` reach of that point.
void find_goals_off_centre(Workspace& space, const Query& query) {
  const GridData& grid = space.model->grid();
  const Sight sight(*space.model, space.obstacles);
  for (std::size_t i = 0; query.within && i < query.goals.size(); ++i) {
    const Spot goal = spot_at(query.goals[i], query.goal_offsets[i]);
    const CellSize size = grid.cell_size(goal.cell.y);
    grid.for_each_within(goal.cell, *query.within + size.x + size.y, [&](Cell cell) {
      if (space.goals.contains(cell) || !sight.can_stand(cell)) return;
      if (distance_to(*space.model, cell, goal) > inclusive(*query.within)) return;
      if (query.in_sight && !sight.sees(cell, goal.cell)) return;
      space.goals.add(cell);
      space.goal_spots.push_back({cell});
    });
  }
  const EndSpots spots(*space.model, space.obstacles, query.goal_offsets, EndSpots::Use::route);
  for (std::size_t i = 0; i < query.goals.size(); ++i) {
    const std::optional<Spot> goal = spots.find(query.goals[i], i);
    if (!goal) continue;
    space.goals.add(goal->cell);
    space.goal_spots.push_back(*goal);
  }
}

}  // namespace

bool snaps_through_wall(Workspace& space, Cell from, Cell to) {
  if (!space.model->drives()) return false;
  const BitPlane& passable = space.model->passable();
  const auto is_wall = [&](Cell cell) {
    return !passable.test(cell) ||
           (!space.obstacles.empty() && space.obstacles.walls().contains(cell));
  };
  if (is_wall(from)) return false;
  const GridData& grid = space.model->grid();
  const auto bars = [&](Cell here, Cell next) {
    return is_wall(next) ||
           (grid.fenced_cells != 0 && (grid.sides_at(here) & grid.moves_between(here, next)) != 0);
  };
  const Cell step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  const std::int64_t columns = std::abs(to.x - from.x);
  const std::int64_t rows = std::abs(to.y - from.y);
  for (Cell at = from; at != to;) {
    // Below 0 the line leaves by a column's border, above 0 by a row's, and at 0 by the corner.
    const std::int64_t lead =
        (2 * std::abs(at.x - from.x) + 1) * rows - (2 * std::abs(at.y - from.y) + 1) * columns;
    const Cell next{at.x + (lead <= 0 ? step.x : 0), at.y + (lead >= 0 ? step.y : 0)};
    const auto bars_by = [&](Cell side) { return bars(at, side) || bars(side, next); };
    if (lead == 0 ? bars_by({next.x, at.y}) && bars_by({at.x, next.y}) : bars(at, next))
      return true;
    at = next;
  }
  return false;
}

void offer_open_cells(Workspace& space, Spot spot, const RoomTest& has_room, Nearest& nearest,
                      const CellTest& also) {
  const GridData& grid = space.model->grid();
  const BitPlane& footing = space.model->footing();
  // An obstacle may cover the end of a run, or a vehicle not fit there. Then any of its cells may
  // be the nearest.
  const bool by_ends = space.obstacles.empty() && !space.model->drives() && !also;
  const auto candidates = [&](int y, int word) {
    return by_ends ? ends_facing(grid, footing, y, word, spot.cell.x) : footing.row(y)[word];
  };
  nearest.offer_around(
      *space.model, spot, candidates,
      [&](Cell cell) {
        return space.obstacles.can_stand(cell) && has_room(cell) && (!also || also(cell)) &&
               !snaps_through_wall(space, spot.cell, cell);
      },
      true);
}

void find_starts(Workspace& space, const Query& query, Places& spare) {
  space.starts.clear();
  space.start_spots.clear();
  const bool off_centre = !query.start_offsets.empty();
  const EndSpots spots(*space.model, space.obstacles, query.start_offsets, EndSpots::Use::route);
  const RoomTest has_room(*space.model, space.active_obstacles(), query.start_heading);
  CellTest is_free;
  if (linked(kBusyCellsPart) && query.busy != nullptr) {
    is_free = [traffic = Traffic(*space.model, *query.busy), tick = query.start_time](Cell cell) {
      return traffic.is_free(cell, tick);
    };
  }
  for (std::size_t i = 0; i < query.starts.size(); ++i) {
    const auto spot = spots.find(query.starts[i], i);
    if (spot && has_room(spot->cell) && (!is_free || is_free(spot->cell))) {
      space.starts.add(spot->cell);
      if (off_centre) space.start_spots.push_back(*spot);
      continue;
    }
    if (query.snap == 0) continue;
    Nearest nearest(spare, query.snap);
    offer_open_cells(space, Aims{query.starts, query.start_offsets}[i], has_room, nearest, is_free);
    for (const Cell cell : spare.cells()) {
      space.starts.add(cell);
      if (off_centre) space.start_spots.push_back({cell});
    }
  }
}

std::span<const Cell> aims_of(const Model& model, const Query& query, std::vector<Cell>& storage) {
  const int side = model.rules().agent_size;
  if (side == 1 || !(query.within || query.closest)) return query.goals;
  storage.clear();
  const Shape shape = model.shape();
  const auto keep = [&](Cell place) { storage.push_back(place); };
  const auto for_each_area = [&](const auto& visit) {
    for (const Cell goal : query.goals) {
      for_places_covering(model.grid(), {goal.x, goal.y, 1, 1}, side, visit);
    }
  };
  if (double(query.goals.size()) * side * side <= double(shape.cells())) {
    for_each_area([&](Rect places) { for_each_cell(places, keep); });
    return storage;
  }
  // So many would repeat that the list could outgrow the map.
  BitPlane covering(shape);
  for_each_area([&](Rect places) { covering.fill(places, true); });
  for_each_cell(shape.whole(), [&](Cell place) {
    if (covering.test(place)) keep(place);
  });
  return storage;
}

void find_goals(Workspace& space, std::span<const Cell> aims, const Query& query) {
  const GridData& grid = space.model->grid();
  space.goals.clear();
  space.goal_spots.clear();
  if (space.model->any_angle() && !query.goal_offsets.empty())
    return find_goals_off_centre(space, query);
  const RoomTest has_room(*space.model, space.active_obstacles(), query.goal_heading);
  const auto add = [&](Cell cell) {
    if (space.obstacles.can_stand(cell) && has_room(cell)) space.goals.add(cell);
  };
  if (!query.within) {
    std::ranges::for_each(aims, add);
    return;
  }
  const double reach = inclusive(*query.within);
  if (query.in_sight) {
    const Sight sight(*space.model, space.obstacles);
    for (const Cell goal : aims) {
      for_each_within(*space.model, goal, reach, [&](Cell cell) {
        if (!space.goals.contains(cell) && sight.can_stand(cell) && sight.sees(cell, goal))
          add(cell);
      });
    }
    return;
  }
  const double side = 2.0 * grid.cells_within(reach) + 1;
  const int floors = space.model->spans_floors() ? 2 * grid.floors_within(reach) + 1 : 1;
  const double circles =
      double(aims.size()) * std::min(side * side * floors, double(grid.shape.cells()));
  if (circles <= 8.0 * double(grid.shape.cells())) {
    for (const Cell goal : aims) for_each_within(*space.model, goal, reach, add);
    return;
  }
  // The circles overlap so much that one pass over the whole grid is quicker.
  if (!grid.even_rows() || grid.floors > 1) {
    BitPlane near(grid.shape);
    for (const Cell goal : aims) {
      for_each_span_within(*space.model, goal, reach, [&](Rect span) { near.fill(span, true); });
    }
    return for_each_cell(grid.shape.whole(), [&](Cell cell) {
      if (near.test(cell)) add(cell);
    });
  }
  const Buffer<double> squared = squared_distances_to(grid, aims);
  for_each_cell(grid.shape.whole(), [&](Cell cell) {
    if (squared[grid.shape.id(cell)] <= reach * reach) add(cell);
  });
}

bool goals_may_have_changed(const Model& model, std::span<const Cell> aims, const Query& query,
                            std::uint64_t since) {
  const GridData& grid = model.grid();
  const auto edits = grid.edits_since(since);
  if (!edits || !query.within) return true;
  const std::int64_t reach =
      grid.cells_within(inclusive(*query.within), model.spans_floors()) + model.step_reach();
  return std::ranges::any_of(*edits, [&](Rect edit) {
    const Rect near = model.around(edit, reach);
    return std::ranges::any_of(aims, [near](Cell aim) { return near.contains(aim); });
  });
}

}  // namespace wayfield::detail
