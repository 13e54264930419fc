// Makes a route again, for a binding that keeps its routes as plain data and not as handles.

#include <algorithm>

#include "core/objects.hpp"

namespace wayfield::c {

struct RoutePartsObject final : Object {
  static constexpr char kNoun[] = "the parts of a route";
  RoutePartsObject() : Object(kNoun) {}

  void properties(Properties& each) override {
    each.option("status", route.status);
    each.option("cost", route.cost);
    each.option("exact", route.exact);
    each.option("breaks", route.breaks);
    each.option("start_time", route.start_time);
    each.option("start_heading", route.start_heading);
    each.option("goal_heading", route.goal_heading);
    each.option("path", path);
    each.option("waypoints", waypoints);
    each.option("points", points);
    each.option("poses", poses);
    each.option("links", links);
    each.option("covers", covers);
  }

  Route route;  ///< Holds the parts that mean the same on any grid.
  std::vector<Voxel> path, waypoints;
  std::vector<double> points, poses, links, covers;
};

namespace {

/// Calls `add` with each row of a list.
void for_each_part(const std::vector<double>& list, const char* name, std::size_t columns,
                   const auto& add) {
  const Given given{name, Form::array, WAYFIELD_FLOAT64, list.data(), list.size()};
  for (std::size_t row = 0; row < given.rows(columns); ++row) add(given, row * columns);
}

Point point_of_part(const Grid& grid, const Given& given, std::size_t at, std::int32_t floor) {
  const Point point{given.at(at), given.at(at + 1) + double(floor) * grid.height()};
  if (!(point.x > -1 && point.x < grid.width() && point.y > -1 && point.y < grid.rows())) {
    refuse(given.name, "must lie on the grid");
  }
  return point;
}

Route route_of_parts(const RoutePartsObject& parts, const Grid& grid) {
  Route route = parts.route;
  place_on(grid, parts.path, "path", route.path);
  place_on(grid, parts.waypoints, "waypoints", route.waypoints);
  for_each_part(parts.points, "points", 3, [&](const Given& given, std::size_t at) {
    route.points.push_back(point_of_part(grid, given, at, from_row<std::int32_t>(given, at + 2)));
  });
  for_each_part(parts.poses, "poses", 4, [&](const Given& given, std::size_t at) {
    const auto [x, y] = point_of_part(grid, given, at, 0);
    const double heading = given.at(at + 2);
    if (!(heading >= 0 && heading <= 360)) refuse("poses", "must have headings from 0 to 360");
    route.poses.push_back({x, y, heading, given.at(at + 3) != 0});
  });
  for_each_part(parts.links, "links", 2, [&](const Given& given, std::size_t at) {
    const LinkTaken taken{from_row<std::size_t>(given, at), from_row<std::size_t>(given, at + 1)};
    if (taken.step >= route.steps() || taken.link >= grid.links().size() ||
        (!route.links.empty() && taken.step <= route.links.back().step)) {
      refuse("links", "must name steps of the path, in order, and links of the grid");
    }
    route.links.push_back(taken);
  });
  for_each_part(parts.covers, "covers", 5, [&](const Given& given, std::size_t at) {
    const Tick until = given.at(at + 4) == kInfinity ? kForever : from_row<Tick>(given, at + 4);
    route.covers.push_back({cell_on(grid, from_row<Voxel>(given, at), "covers"),
                            from_row<Tick>(given, at + 3), until});
  });

  if (bool(route) == route.path.empty()) refuse("path", "must have cells just if it was found");
  if (std::ranges::adjacent_find(route.breaks, std::greater_equal()) != route.breaks.end() ||
      (!route.breaks.empty() &&
       route.breaks.back() >= std::max<std::size_t>(route.points.size(), 1) - 1)) {
    refuse("breaks", "must name points before the last, in order");
  }
  return route;
}

}  // namespace
}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_route_parts, RoutePartsObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_route_parts_new(wayfield_route_parts** parts) { return make_empty(parts); }

wayfield_code wayfield_route_from_parts(const void* owner, const wayfield_route_parts* parts,
                                        wayfield_route** route) {
  return make(route, owner, parts)([](const Object& source, const RoutePartsObject& given) {
    if (!source.grid) wrong_kind(source, "a pathfinder or a table of reservations");
    auto made = std::make_shared<RouteObject>(source, route_of_parts(given, grid_of(source)));
    if (!made->rules) made->rules = std::make_shared<const Rules>(source.grid->map.rules);
    return made;
  });
}
