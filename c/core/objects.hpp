#pragma once

// The objects that more than one file uses, and the tags that tie wayfield.h's types to them.

#include <optional>
#include <string>
#include <vector>

#include "core/properties.hpp"
#include "wayfield/live_field.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::c {

struct GridObject final : Object {
  static constexpr char kNoun[] = "a grid";
  explicit GridObject(Map its_map) : Object(kNoun), map(std::move(its_map)) {}
  void properties(Properties& each) override;

  Map map;
};

[[nodiscard]] inline const Grid& grid_of(const Object& object) { return object.grid->map.grid; }

/// An object's map, under the object's rules.
[[nodiscard]] inline MapView view_of(const Object& object) {
  const Map& map = object.grid->map;
  MapView view(map.grid, *object.rules, map.frame ? &*map.frame : nullptr);
  view.format = map.format;
  view.cut_edges = map.cut_edges;
  view.burnt_walls = &map.burnt_walls;
  return view;
}

struct RulesObject final : Object {
  static constexpr char kNoun[] = "rules";
  RulesObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override;

  void note_set(std::string_view name);

  Rules values;
  std::vector<std::string> named;  ///< Those that were set.
};

/// The grid's usual rules, changed by those that were set.
[[nodiscard]] Rules rules_on(const GridObject& grid, const RulesObject* given);

struct PathfinderObject final : Object {
  static constexpr char kNoun[] = "a pathfinder";
  PathfinderObject(const GridObject& its_grid, Pathfinder its_finder);

  Pathfinder finder;
  Query scratch;  ///< Each query is placed on the grid here, which then allocates nothing.
};

struct ReservationsObject final : Object {
  static constexpr char kNoun[] = "a table of reservations";
  explicit ReservationsObject(Reservations its_table)
      : Object(kNoun), table(std::move(its_table)) {}
  void properties(Properties& each) override { each.result("period", table.period()); }

  Reservations table;
};

/// The core knows no more of fleets than that their queries take a table too.
inline constexpr char kFleetQueryNoun[] = "a fleet query";

/// The table that `wayfield_set_busy` gave a query, or null.
[[nodiscard]] const Reservations* busy_of(const Object& query, const Grid& grid);

/// A step rule as the caller gave it. It needs a grid to name the cells.
struct Callback {
  wayfield_step_rule rule = nullptr;
  void* context = nullptr;

  /// The grid must outlive what it returns.
  [[nodiscard]] std::function<double(const Step&)> on(const Grid& grid) const;
};

// A query knows no grid, so it keeps its cells beside the engine's options until it is placed.

struct QueryObject final : Object {
  static constexpr char kNoun[] = "a query";
  QueryObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override;

  struct {
    Query options;
    std::vector<Voxel> starts, goals, via, visit, blocked;
    Callback step;
  } own;
};

/// Makes `placed` the query of a call. Any of the three may be null.
void place_query(const Grid& grid, const wayfield_cell* start, const wayfield_cell* goal,
                 const QueryObject* query, Query& placed);

struct FieldQueryObject final : Object {
  static constexpr char kNoun[] = "a field query";
  FieldQueryObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override { own = {}; }

  struct Own {
    FieldQuery options;
    std::vector<Voxel> places, blocked;
    Callback step;
    bool outward = false;
    unsigned threads = 1;
  } own;
};

/// Whether the call was at fault or ran out of memory, so that there is no answer.
[[nodiscard]] bool is_failure(Status status);
/// Throws the error of such a status: the refusal if there is one, and else its other cause.
[[noreturn]] void fail_as(Status status, const std::optional<std::string>& refusal);

struct RouteObject final : Object {
  static constexpr char kNoun[] = "a route";
  RouteObject(const Object& source, Route its_route) : Object(kNoun), route(std::move(its_route)) {
    follow(source);
  }
  void properties(Properties& each) override;

  Route route;
};

struct FieldObject final : Object {
  static constexpr char kNoun[] = "a field";
  FieldObject() : Object(kNoun) {}
  void properties(Properties& each) override;

  /// Refuses a field that is not live.
  [[nodiscard]] LiveField& its_live();
  /// Throws if an edit or the step rule has spoiled a live field.
  void check_live() const;

  Field field;  ///< Unless it is live.
  std::optional<LiveField> live;
  // A live field keeps these for its refusals, since an edit may spoil its query.
  std::optional<Pathfinder> checker;
  FieldQuery placed;
  bool outward = false;
};

}  // namespace wayfield::c

/// Defines a type of wayfield.h as the tag of a class.
#define WAYFIELD_HANDLE(type, Class)   \
  struct type {                        \
    using Object = wayfield::c::Class; \
  }

WAYFIELD_HANDLE(wayfield_grid, GridObject);
WAYFIELD_HANDLE(wayfield_rules, RulesObject);
WAYFIELD_HANDLE(wayfield_pathfinder, PathfinderObject);
WAYFIELD_HANDLE(wayfield_reservations, ReservationsObject);
WAYFIELD_HANDLE(wayfield_query, QueryObject);
WAYFIELD_HANDLE(wayfield_field_query, FieldQueryObject);
WAYFIELD_HANDLE(wayfield_route, RouteObject);
WAYFIELD_HANDLE(wayfield_field, FieldObject);
