// Pathfinders and their routes.

#include <algorithm>

#include "core/objects.hpp"

namespace wayfield::c {
namespace {

Route answer(PathfinderObject& own, const wayfield_cell* start, const wayfield_cell* goal,
             const QueryObject* query) {
  const Grid& grid = grid_of(own);
  if (query != nullptr) place_query(grid, start, goal, query, own.scratch);
  Route route = query != nullptr
                    ? own.finder.route(own.scratch)
                    : own.finder.route(cell_on(grid, start, "start"), cell_on(grid, goal, "goal"));
  if (!is_failure(route.status)) return route;
  place_query(grid, start, goal, query, own.scratch);
  fail_as(route.status, own.finder.refusal(own.scratch));
}

/// Each with its floor, and with y from the first row of that floor.
std::vector<std::array<double, 3>> points_of(const Route& route, const Grid& grid) {
  std::vector<std::array<double, 3>> rows;
  for (std::size_t last = 0; last < route.points.size(); ++last) {
    if (last + 1 < route.points.size() && !std::ranges::binary_search(route.breaks, last)) continue;
    const auto line = std::span(route.points).subspan(rows.size(), last + 1 - rows.size());
    // A point on the edge of a floor would not tell which of two it is on.
    const auto [top, bottom] = std::ranges::minmax(line, {}, &Point::y);
    const int z = grid.voxel({0, int(std::lround((top.y + bottom.y) / 2))}).z;
    for (const auto [x, y] : line) rows.push_back(row_of(x, y - z * grid.height(), z));
  }
  return rows;
}

std::int64_t position_or_none(std::optional<std::size_t> position) {
  return position ? std::int64_t(*position) : -1;
}

}  // namespace

PathfinderObject::PathfinderObject(const GridObject& its_grid, Pathfinder its_finder)
    : Object(kNoun), finder(std::move(its_finder)) {
  shared = false;
  grid = share(its_grid);
  rules = std::make_shared<const Rules>(finder.rules());
}

void RouteObject::properties(Properties& each) {
  each.result("status", route.status);
  each.result("cost", route.cost);
  if (const Wanted* wanted = each.reads("path")) wanted->cells(grid_of(*this), route.path);
  each.result("exact", route.exact);
  each.result("lower_bound", route.lower_bound);
  if (const Wanted* wanted = each.reads("waypoints")) {
    wanted->cells(grid_of(*this), route.waypoints);
  }
  if (const Wanted* wanted = each.reads("points")) {
    wanted->rows(points_of(route, grid_of(*this)), [](auto row) { return row; });
  }
  each.result("breaks", route.breaks);
  if (const Wanted* wanted = each.reads("poses")) {
    wanted->rows(route.poses,
                 [](CellPose pose) { return row_of(pose.x, pose.y, pose.heading, pose.reverse); });
  }
  each.result("links", route.links);
  each.result("order", route.order);
  each.result("unreached", route.unreached);
  each.result("start_time", route.start_time);
  if (const Wanted* wanted = each.reads("covers")) {
    wanted->rows(route.covers, [&](const Busy& busy) {
      const auto [x, y, z] = c_cell(grid_of(*this), busy.cell);
      const Tick until = busy.until.value_or(busy.time);
      return row_of(x, y, z, busy.time, until == kForever ? kInfinity : double(until));
    });
  }
  each.result("start_heading", route.start_heading);
  each.result("goal_heading", route.goal_heading);
  each.result("algorithm", route.algorithm);
  each.result("expanded", route.expanded);
  each.result("seconds", route.seconds);
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_pathfinder_new(const wayfield_grid* grid, const wayfield_rules* rules,
                                      wayfield_pathfinder** pathfinder) {
  return make(pathfinder, grid, maybe(rules))([](const GridObject& own, const RulesObject* given) {
    return std::make_shared<PathfinderObject>(own, Pathfinder(own.map.grid, rules_on(own, given)));
  });
}

wayfield_code wayfield_pathfinder_clone(const wayfield_pathfinder* pathfinder,
                                        wayfield_pathfinder** copy) {
  return make(copy, pathfinder)([](const PathfinderObject& own) {
    return std::make_shared<PathfinderObject>(*own.grid, own.finder);
  });
}

wayfield_code wayfield_check_query(wayfield_pathfinder* pathfinder, const wayfield_query* query) {
  return with(pathfinder, query)([](PathfinderObject& own, const QueryObject& asked) {
    place_query(grid_of(own), nullptr, nullptr, &asked, own.scratch);
    if (const auto refusal = own.finder.refusal(own.scratch)) throw Error(*refusal);
  });
}

wayfield_code wayfield_find_route(wayfield_pathfinder* pathfinder, const wayfield_cell* start,
                                  const wayfield_cell* goal, const wayfield_query* query,
                                  wayfield_route** route) {
  return make(route, pathfinder,
              maybe(query))([&](PathfinderObject& own, const QueryObject* asked) {
    return std::make_shared<RouteObject>(own, answer(own, start, goal, asked));
  });
}

wayfield_code wayfield_find_path(wayfield_pathfinder* pathfinder, const wayfield_cell* start,
                                 const wayfield_cell* goal, const wayfield_query* query,
                                 wayfield_cell* cells, int32_t capacity, wayfield_path* path) {
  return with(pathfinder, maybe(query))([&](PathfinderObject& own, const QueryObject* asked) {
    wayfield_path& found = required(path, "path");
    const Route route = answer(own, start, goal, asked);
    found = {route.cost, int32_t(route.status), 0};
    Room{cells, capacity, &found.count}.put_cells(
        grid_of(own), route.waypoints.empty() ? route.path : route.waypoints);
  });
}

wayfield_code wayfield_can_stand(wayfield_pathfinder* pathfinder, const wayfield_cell* cell,
                                 int32_t* answer) {
  return with(pathfinder)([&](PathfinderObject& own) {
    give(answer, own.finder.can_stand(grid_of(own).cell(voxel_of(required(cell, "cell")))));
  });
}

wayfield_code wayfield_line_of_sight(wayfield_pathfinder* pathfinder, const wayfield_cell* from,
                                     const wayfield_cell* to, int32_t* answer) {
  return with(pathfinder)([&](PathfinderObject& own) {
    const Grid& grid = grid_of(own);
    give(answer, own.finder.line_of_sight(cell_on(grid, from, "from"), cell_on(grid, to, "to")));
  });
}

wayfield_code wayfield_path_first_blocked(wayfield_pathfinder* pathfinder,
                                          const wayfield_cell* cells, int32_t count,
                                          int32_t* position) {
  return with(pathfinder)([&](PathfinderObject& own) {
    const std::vector<Cell> path = cells_on(grid_of(own), cells, count, "cells");
    give(position, position_or_none(own.finder.first_blocked(path)));
  });
}

wayfield_code wayfield_route_first_blocked(wayfield_pathfinder* pathfinder,
                                           const wayfield_route* route, int32_t* position) {
  return with(pathfinder, route)([&](PathfinderObject& own, const RouteObject& found) {
    require_fit(found, grid_of(own));
    give(position, position_or_none(own.finder.first_blocked(found.route)));
  });
}
