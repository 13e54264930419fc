// Fields, fixed and live.

#include "core/objects.hpp"

namespace wayfield::c {
namespace {

FieldQuery field_query_on(const Grid& grid, const FieldQueryObject& query) {
  FieldQuery placed = query.own.options;
  place_on(grid, query.own.places, "places", placed.places);
  place_on(grid, query.own.blocked, "blocked", placed.blocked);
  placed.step_rule.price = query.own.step.on(grid);
  return placed;
}

FieldQuery live_query_on(const Grid& grid, const Pathfinder& finder,
                         const FieldQueryObject& query) {
  FieldQuery placed = field_query_on(grid, query);
  if (const auto refusal = LiveField::refusal(finder, placed)) throw Error(*refusal);
  return placed;
}

/// Calls `use` with the `Field` or the `LiveField`.
auto either(const FieldObject& own, const auto& use) {
  return own.live ? use(*own.live) : use(own.field);
}

/// What each of a field's directions adds to a cell, up to the last that says so.
std::vector<Voxel> moves_under(const Rules& rules) {
  std::vector<Voxel> moves;
  moves.reserve(kFirstHighStep);
  for (const auto [x, y] : kDirections) moves.emplace_back(x, y, 0);
  for (const Leap& leap : rules.leaps) {
    moves.insert(moves.end(), {{leap.x, leap.y, 0}, {-leap.x, -leap.y, 0}});
  }
  moves.resize(kFirstLongMove);
  for (const auto [x, y] : kLongMoves) moves.emplace_back(x, y, 0);
  moves.insert(moves.end(), kVerticalMoves.begin(), kVerticalMoves.end());
  return moves;
}

/// Reads values that cover only the field's bounds as a layer of the whole grid.
template <class T>
void show_within(const Wanted& wanted, const Grid& grid, Rect bounds, std::span<const T> values,
                 double outside) {
  wanted.layer(grid, [&](Cell cell) {
    if (values.empty() || !bounds.contains(cell)) return row_of(outside);
    return row_of(values[std::size_t(cell.y - bounds.y) * bounds.width + (cell.x - bounds.x)]);
  });
}

void fixed_properties(Properties& each, const Field& field, const Grid& grid, const Rules& rules) {
  each.result("exact", field.exact());
  if (const Wanted* wanted = each.reads("nearest")) {
    show_within<std::int32_t>(*wanted, grid, field.bounds(), field.nearest(), -1);
  }
  if (const Wanted* wanted = each.reads("directions")) {
    show_within(*wanted, grid, field.bounds(), field.directions(), kNoDirection);
  }
  if (const Wanted* wanted = each.reads("moves")) show(*wanted, moves_under(rules));
  if (const Wanted* wanted = each.reads("links")) {
    wanted->rows(field.links(), [&](const FieldLink& link) {
      const Voxel from = grid.voxel(link.cell);
      const Voxel to = grid.voxel(link.next);
      return row_of(from.x, from.y, from.z, to.x, to.y, to.z, link.link);
    });
  }
  if (const Wanted* wanted = each.reads("reached")) show(*wanted, field.reached());
  each.result("min_cost", field.min_cost());
  if (const Wanted* wanted = each.reads("max_cost")) show(*wanted, field.max_cost());
}

}  // namespace

void FieldObject::properties(Properties& each) {
  const Grid& cells = grid_of(*this);
  each.result("status", live ? live->status() : field.status());
  if (const Wanted* wanted = each.reads("costs")) {
    if (!live) return show_within(*wanted, cells, field.bounds(), field.costs(), kInfinity);
    wanted->layer(cells, [&](Cell cell) { return row_of(live->cost(cell)); });
  }
  if (const Wanted* wanted = each.reads("next")) {
    wanted->layer(cells, [&, width = std::int64_t{cells.width()}](Cell cell) {
      const auto next = either(*this, [&](const auto& any) { return any.next(cell); });
      return row_of(next ? next->y * width + next->x : -1);
    });
  }
  if (const Wanted* wanted = each.reads("steering")) {
    wanted->layer(cells, [&](Cell cell) {
      return to_row(either(*this, [&](const auto& any) { return any.steer(cell); }));
    });
  }
  if (!live) return fixed_properties(each, field, cells, *rules);
  each.result("done", live->done());
  each.result("expanded", live->expanded());
}

LiveField& FieldObject::its_live() {
  if (live) return *live;
  throw CodedError(WAYFIELD_ERROR_HANDLE, "this call takes a live field, but this one is fixed");
}

void FieldObject::check_live() const {
  if (!live || !is_failure(live->status())) return;
  fail_as(live->status(), LiveField::refusal(*checker, placed));
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_find_field(wayfield_pathfinder* pathfinder,
                                  const wayfield_field_query* query, wayfield_field** field) {
  return make(field, pathfinder, query)([](PathfinderObject& own, const FieldQueryObject& asked) {
    const FieldQuery placed = field_query_on(grid_of(own), asked);
    const Work work{asked.own.threads};
    auto made = std::make_shared<FieldObject>();
    made->follow(own);
    made->field =
        asked.own.outward ? own.finder.field_from(placed, work) : own.finder.field_to(placed, work);
    const Status status = made->field.status();
    if (is_failure(status)) fail_as(status, own.finder.field_refusal(placed));
    return made;
  });
}

wayfield_code wayfield_live_field_new(const wayfield_pathfinder* pathfinder,
                                      const wayfield_field_query* query, wayfield_field** field) {
  return make(field, pathfinder,
              query)([](const PathfinderObject& own, const FieldQueryObject& asked) {
    auto made = std::make_shared<FieldObject>();
    made->follow(own);
    made->shared = false;
    made->outward = asked.own.outward;
    made->checker = own.finder;
    made->placed = live_query_on(grid_of(own), own.finder, asked);
    made->live = (made->outward ? LiveField::from : LiveField::to)(own.finder, made->placed);
    return made;
  });
}

wayfield_code wayfield_live_field_restart(wayfield_field* field,
                                          const wayfield_field_query* query) {
  return with(field, query)([](FieldObject& own, const FieldQueryObject& asked) {
    LiveField& live = own.its_live();
    if (asked.own.outward != own.outward) refuse("outward", "cannot change. Make a new live field");
    own.placed = live_query_on(grid_of(own), *own.checker, asked);
    live.restart(own.placed);
  });
}

wayfield_code wayfield_field_get(const wayfield_field* field, const wayfield_cell* cell,
                                 wayfield_field_cell* answer) {
  return with(field)([&](const FieldObject& own) {
    const Cell at = cell_on(grid_of(own), cell, "cell");
    required(answer, "answer") = either(own, [&](const auto& any) {
      const std::optional<Cell> next = any.next(at);
      return wayfield_field_cell{any.cost(at), c_cell(grid_of(own), next.value_or(at)),
                                 next.has_value()};
    });
  });
}

wayfield_code wayfield_field_steer(const wayfield_field* field, const wayfield_cell* cell,
                                   double offset_x, double offset_y, double* way) {
  return with(field)([&](const FieldObject& own) {
    require(way, "way");
    const Cell at = cell_on(grid_of(own), cell, "cell");
    const Point offset{a_number(offset_x, "offset_x"), a_number(offset_y, "offset_y")};
    const auto [x, y] = either(own, [&](const auto& any) { return any.steer(at, offset); });
    way[0] = x;
    way[1] = y;
  });
}

wayfield_code wayfield_field_route(const wayfield_field* field, const wayfield_cell* cell,
                                   wayfield_route** route) {
  return make(route, field)([&](const FieldObject& own) {
    const Cell at = cell_on(grid_of(own), cell, "cell");
    own.check_live();
    Route found = either(own, [&](const auto& any) { return any.route(at); });
    if (found.status == Status::unsupported) {
      throw Error(
          "the field has no `directions`, as under a rule about turns, so it has no routes");
    }
    if (is_failure(found.status)) fail_as(found.status, {});
    return std::make_shared<RouteObject>(own, std::move(found));
  });
}
