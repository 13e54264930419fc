#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cmath>

#include "arrays.hpp"
#include "field_state.hpp"
#include "module.hpp"
#include "pathfinders.hpp"
#include "places.hpp"
#include "wayfield/field.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/route.hpp"

namespace wayfield::python {
namespace {

using LinksTaken = std::vector<std::pair<std::size_t, std::size_t>>;

/// Every enumerator has a name, and no other value does.
template <class Enum>
Enum named(std::string_view wanted) {
  for (std::uint8_t i = 0; !name(Enum(i)).empty(); ++i) {
    if (name(Enum(i)) == wanted) return Enum(i);
  }
  throw nb::value_error("unknown status or algorithm");
}

Route make_route(std::string_view status, double cost, const CellTable& path,
                 std::string_view algorithm, std::uint64_t expanded, double seconds,
                 const CellTable& waypoints, const LinksTaken& links, bool exact,
                 const PointTable& points, std::vector<std::size_t> breaks) {
  Route route{named<Status>(status),       cost,     to_cells(path),
              named<Algorithm>(algorithm), expanded, seconds,
              to_cells(waypoints)};
  route.links.reserve(links.size());
  for (const auto& [step, link] : links) {
    if (step >= route.steps()) throw nb::value_error("a link is not on the path");
    route.links.push_back({step, link});
  }
  route.exact = exact;
  route.points = to_points(points);
  route.breaks = std::move(breaks);
  if (!std::ranges::is_sorted(route.breaks) ||
      (!route.breaks.empty() && route.breaks.back() >= route.points.size())) {
    throw nb::value_error("a break is not between two corners");
  }
  return route;
}

/// A row of x, y, the heading and the direction for each, as `cell_poses` gives them.
void set_cell_poses(Route& route, const Table<double>& rows) {
  if (rows.shape(1) != 4) throw nb::value_error("a pose has four numbers");
  route.poses.resize(rows.shape(0));
  for (std::size_t i = 0; i < rows.shape(0); ++i) {
    if (!std::isfinite(rows(i, 0) + rows(i, 1) + rows(i, 2))) {
      throw nb::value_error("a pose is not finite");
    }
    route.poses[i] = {rows(i, 0), rows(i, 1), rows(i, 2), rows(i, 3) < 0};
  }
}

nb::object cell_poses(const Route& route) {
  std::vector<double> numbers;
  for (const auto& [x, y, heading, reverse] : route.poses) {
    numbers.insert(numbers.end(), {x, y, heading, reverse ? -1.0 : 1.0});
  }
  return to_array(std::move(numbers), {route.poses.size(), 4});
}

LinksTaken links_taken(const Route& route) {
  LinksTaken links;
  links.reserve(route.links.size());
  for (const LinkTaken taken : route.links) links.emplace_back(taken.step, taken.link);
  return links;
}

nb::list wait_list(const Route& route) {
  nb::list waits;
  for (const auto& [cell, time, until] : waits_of(route)) {
    waits.append(nb::make_tuple(cell.x, cell.y, time, until));
  }
  return waits;
}

/// The next cell's x and y, and the number of the link that leads there or else -1.
std::optional<std::array<std::int64_t, 3>> onward(const Field& field, int x, int y) {
  const std::optional<Cell> next = field.next({x, y});
  if (!next) return std::nullopt;
  const std::optional<std::size_t> link = field.link({x, y});
  return std::array<std::int64_t, 3>{next->x, next->y, link ? std::int64_t(*link) : -1};
}

std::optional<std::pair<double, double>> corner(const Field& field, int x, int y) {
  const std::optional<Point> point = field.corner({x, y});
  return point ? std::optional(std::pair{point->x, point->y}) : std::nullopt;
}

/// What a direction adds to a cell, if that is the same on every grid.
std::optional<Voxel> step_of(std::size_t code) {
  const auto level = [](Cell step) { return Voxel(step.x, step.y, 0); };
  if (code < kFirstLeap) return level(kDirections[code]);
  if (code < kFirstLongMove) return std::nullopt;
  if (code < kFirstVerticalMove) return level(kLongMoves[code - kFirstLongMove]);
  if (code - kFirstVerticalMove >= kVerticalMoves.size()) return std::nullopt;
  return kVerticalMoves[code - kFirstVerticalMove];
}

/// A row of x, y and `onward` for each cell whose next is not its direction's step away: all that a
/// pickle needs to know of leaps, links and wrapped edges. Only a volume has `floor_rows`.
nb::object jumps(const Field& field, std::optional<int> floor_rows) {
  const Rect bounds = field.bounds();
  std::vector<std::int32_t> numbers;
  for (std::size_t i = 0; const std::uint8_t code : field.directions()) {
    const int x = bounds.x + int(i % std::size_t(bounds.width));
    const int y = bounds.y + int(i++ / std::size_t(bounds.width));
    if (code == 0 || code == kNoDirection) continue;
    if (const std::optional<Voxel> step = step_of(code)) {
      const Cell to{x + step->x, y + step->y + step->z * floor_rows.value_or(0)};
      if (floor_rows ? field.next({x, y}) == to : bounds.contains(to)) continue;
    }
    if (const auto way = onward(field, x, y)) {
      numbers.insert(numbers.end(), {x, y, int((*way)[0]), int((*way)[1]), int((*way)[2])});
    }
  }
  const std::size_t rows = numbers.size() / 5;
  return to_array(std::move(numbers), {rows, 5});
}

template <class T>
nb::object window(const Field& field, std::span<const T> values) {
  if (values.empty()) return nb::none();
  const Rect bounds = field.bounds();
  return to_array(values.data(), {std::size_t(bounds.height), std::size_t(bounds.width)}, field);
}

nb::object nearest(const Field& field) {
  if (field.directions().empty()) return nb::none();
  std::vector<std::int32_t> places;
  {
    const Released released;
    places = field.nearest();
  }
  const Rect bounds = field.bounds();
  return to_array(std::move(places), {std::size_t(bounds.height), std::size_t(bounds.width)});
}

}  // namespace

void bind_answers(nb::module_& module) {
  nb::class_<Route>(module, "Route")
      .def_prop_ro("status", [](const Route& route) { return name(route.status); })
      .def_prop_ro("algorithm", [](const Route& route) { return name(route.algorithm); })
      .def_prop_ro("found", [](const Route& route) { return bool(route); })
      .def_prop_ro("steps", &Route::steps)
      .def_ro("exact", &Route::exact)
      .def_rw("cut_short", &Route::cut_short)
      .def_rw("order", &Route::order)
      .def_rw("unreached", &Route::unreached)
      .def_rw("lower_bound", &Route::lower_bound)
      .def("cell_poses", cell_poses)
      .def("set_cell_poses", set_cell_poses)
      .def_rw("start_heading", &Route::start_heading)
      .def_rw("goal_heading", &Route::goal_heading)
      .def_rw("start_time", &Route::start_time)
      .def_prop_ro("waited", ticks_waited)
      .def("waits", wait_list)
      .def("covers", [](const Route& route) { return busy_array(route.covers); })
      .def("set_covers", [](Route& route, const BusyRows& rows) { route.covers = to_busy(rows); })
      .def("links", links_taken)
      .def_ro("breaks", &Route::breaks)
      .def("corners", [](const Route& route) { return point_array(route.points); })
      .def_ro("cost", &Route::cost)
      .def_ro("expanded", &Route::expanded)
      .def_ro("seconds", &Route::seconds)
      .def("path", [](const Route& route, bool yx) { return cell_array(route.path, yx); })
      .def("waypoints",
           [](const Route& route, bool yx) { return cell_array(route.waypoints, yx); });
  module.def("make_route", make_route);

  nb::class_<Field>(module, "Field")
      .def_prop_ro("status", [](const Field& field) { return name(field.status()); })
      .def("bounds",
           [](const Field& field) {
             const Rect bounds = field.bounds();
             return nb::make_tuple(bounds.x, bounds.y, bounds.width, bounds.height);
           })
      .def("costs", [](const Field& field) { return window(field, field.costs()); })
      .def("directions", [](const Field& field) { return window(field, field.directions()); })
      .def_prop_ro("exact", &Field::exact)
      .def("cost", [](const Field& field, int x, int y) { return field.cost({x, y}); })
      .def("onward", onward)
      .def("corner", corner)
      .def("jumps", jumps, nb::arg("floor_rows").none())
      .def("nearest", nearest)
      .def("route",
           [](const Field& field, int x, int y) {
             Route route = field.route({x, y});
             check_status(route.status);
             return route;
           })
      .def("steer", steer_each<Field>)
      .def("state", field_state);
  bind_field_state(module);

  nb::list steps;
  for (const Cell step : kDirections) steps.append(nb::make_tuple(step.x, step.y));
  module.attr("DIRECTIONS") = nb::tuple(steps);
  module.attr("FIRST_LEAP") = kFirstLeap;
  steps = nb::list();
  for (const Cell step : kLongMoves) steps.append(nb::make_tuple(step.x, step.y));
  module.attr("LONG_MOVES") = nb::tuple(steps);
  module.attr("FIRST_LONG_MOVE") = kFirstLongMove;
  steps = nb::list();
  for (const Voxel step : kVerticalMoves) steps.append(nb::make_tuple(step.x, step.y, step.z));
  module.attr("VERTICAL_MOVES") = nb::tuple(steps);
  module.attr("FIRST_VERTICAL_MOVE") = kFirstVerticalMove;
  module.attr("FIRST_HIGH_STEP") = kFirstHighStep;
  module.attr("BY_LINK") = kByLink;
  module.attr("NO_DIRECTION") = kNoDirection;
}

}  // namespace wayfield::python
