#include "index/tally.hpp"

#include "base/access.hpp"
#include "finder/finder.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::test {
namespace {

/// Until tiles take over, their search is A* by cells, step for step.
bool left_cells_behind(Pathfinder& finder, Query query, const Route& route) {
  query.algorithm = Algorithm::astar;
  return route.algorithm != Algorithm::index && finder.route(query).expanded != route.expanded;
}

}  // namespace

bool Tally::note(std::string_view what, bool occurred) {
  auto count = counts_.find(what);
  if (count == counts_.end()) count = counts_.emplace(what, 0).first;
  count->second += occurred ? 1 : 0;
  return occurred;
}

void Tally::note_world(const World& world) {
  const auto& [grid, rules] = world;
  note("cases");
  note("grid with costs", grid.has_costs());
  note("grid with heights", grid.has_heights());
  note("grid with friction", grid.has_friction());
  note("grid of paces", grid.timed());
  note("grid with classes", grid.has_classes());
  note("grid with oblong cells", grid.cell_size().x != grid.cell_size().y);
  note("grid with cells that differ by row", grid.cell_size(0) != grid.cell_size(1));
  note("grid of hexagons", grid.hex() != Hex::none);
  note("grid that wraps", grid.wrap() != Wrap::none);
  note("grid with fences", grid.has_fences());
  note("grid with one-way cells", grid.has_one_way_cells());
  note("rule of leaps alone", rules.moves == 0);
  note("rule of 4 moves", rules.moves == 4);
  note("rule of 16 moves", rules.moves == 16);
  note("rule of 32 moves", rules.moves == 32);
  note("rule walk_table", grid.has_heights() && !rules.walk_table.empty());
  note("rule diagonal_cost", rules.diagonal_cost.has_value());
  note("rule tobler", grid.has_heights() && rules.walk == Walk::tobler);
  note("rule naismith", grid.has_heights() && rules.walk == Walk::naismith);
  note("rule max_uphill", grid.has_heights() && rules.max_uphill < kInfinity);
  note("rule agent_size", rules.agent_size > 1);
  note("rule radius", rules.radius > 0);
  note("rule angle_cost", rules.angle_cost > 0);
  note("rule max_turn", rules.max_turn < 180);
  note("rule min_run", rules.min_run > 1);
  note("rule max_run", rules.max_run.has_value());
  note("rule keep_away", rules.keep_away.reach > 0);
}

void Tally::note_route(Pathfinder& finder, const Query& query, const Route& route) {
  note("routes");
  for (const Status status :
       {Status::found, Status::closest, Status::unreachable, Status::beyond_max_cost,
        Status::start_blocked, Status::goal_blocked}) {
    note("status " + std::string(name(status)), route.status == status);
  }
  if (route.steps() == 0) return;
  note("route with within", query.within > 0);
  note("route with snap", query.snap > 0 && !finder.can_stand(query.starts[0]));
  note("route with via", !query.via.empty());
  note("route with max_cost", query.max_cost < kInfinity);
  note("route with blocked", !query.blocked.empty());
  note("route with headings", query.start_heading && query.goal_heading);
  note("route with smooth", query.smooth);
  note("route with a link", !route.links.empty());
  note("route with a step rule", bool(query.step_rule.price));
  note("route with no search", route.expanded == 0);

  // The kernel depends on how many cells the places come to, which is plain only without these.
  if (route.expanded == 0 || query.within || query.snap > 0 || route.status == Status::closest ||
      query.starts.size() > 1 || query.goals.size() > 1) {
    return;
  }
  const detail::Workspace& space = detail::Access::inside(finder)->space;
  const bool indexed = space.index && query.algorithm == Algorithm::automatic && query.shortcuts;
  detail::Request request{.shape = space.model->shape()};
  request.features = space.model->profile().features |
                     (query.blocked.empty() ? detail::Features{} : detail::kBlockedCells) |
                     detail::heading_features(query);
  request.asked = query.algorithm;
  request.goals = 1;
  request.shortcuts = query.shortcuts;
  request.index = indexed ? space.index.get() : nullptr;
  const detail::KernelType* kernel = &detail::choose(request).kernel;
  note("route by jumps", kernel == &detail::kJumpSearch);
  note("route by canonical moves", kernel == &detail::kCanonicalSearch);
  note("route by breadth-first search", kernel == &detail::kBreadthFirstSearch);
  note("route by level cells", kernel == &detail::kLevelSearch);
  note("route by cells", kernel == &detail::kCellSearch);
  note("route by tiles", kernel == &detail::kTileSearch && left_cells_behind(finder, query, route));
  note("route by waves", kernel == &detail::kWaveSearch);
  note("route by headings", kernel == &detail::kHeadingSearch);
  note("route by a hierarchy", kernel == &detail::kHierarchySearch);
  note("route by landmarks", indexed && space.index->landmarks);
}

void Tally::note_field(const Pathfinder& finder, const FieldQuery& query, const Field& field) {
  note("fields");
  if (field.reached() <= query.places.size()) return;
  detail::Request request = detail::Access::inside(finder)->space.field_request();
  const detail::KernelType* kernel = &detail::choose(request).kernel;
  note("field by breadth-first search", kernel == &detail::kBreadthFirstSearch);
  note("field by level cells", kernel == &detail::kLevelSearch);
  note("field by cells", kernel == &detail::kCellSearch);
  note("field by tiles", kernel == &detail::kTileSearch && query.max_cost == kInfinity);
  note("field by headings", kernel == &detail::kHeadingSearch);
}

}  // namespace wayfield::test
