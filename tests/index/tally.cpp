#include "index/tally.hpp"

#include "finder/finder.hpp"
#include "grid/access.hpp"

namespace wayfield::test {
namespace {

using detail::KernelKind;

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
  note("grid with classes", grid.has_classes());
  note("grid with oblong cells", grid.cell_size().x != grid.cell_size().y);
  note("grid with cells that differ by row", grid.cell_size(0) != grid.cell_size(1));
  note("rule of 4 moves", rules.moves == 4);
  note("rule of 16 moves", rules.moves == 16);
  note("rule diagonal_cost", rules.diagonal_cost.has_value());
  note("rule tobler", grid.has_heights() && rules.walk == Walk::tobler);
  note("rule naismith", grid.has_heights() && rules.walk == Walk::naismith);
  note("rule max_uphill", grid.has_heights() && rules.max_uphill < kInfinity);
  note("rule agent_size", rules.agent_size > 1);
  note("rule radius", rules.radius > 0);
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
  note("route with smooth", query.smooth);
  note("route with no search", route.expanded == 0);

  // The kernel depends on how many cells the places come to, which is plain only without these.
  if (route.expanded == 0 || query.within || query.snap > 0 || route.status == Status::closest ||
      query.starts.size() > 1 || query.goals.size() > 1) {
    return;
  }
  const detail::Workspace& space = detail::Access::inside(finder)->space;
  const auto choice = detail::choose_for_route(*space.terrain, space.index.get(), query, 1, 1);
  note("route by jumps", choice.kernel == KernelKind::jumps);
  note("route by canonical moves", choice.kernel == KernelKind::canonical);
  note("route by breadth-first search", choice.kernel == KernelKind::breadth_first);
  note("route by cells", choice.kernel == KernelKind::costs);
  note("route by tiles",
       choice.kernel == KernelKind::tiles && left_cells_behind(finder, query, route));
  note("route by waves", choice.kernel == KernelKind::waves);
  note("route by headings", choice.kernel == KernelKind::turns);
  note("route by a hierarchy", choice.kernel == KernelKind::hierarchy);
  note("route by landmarks", choice.landmarks.costs != nullptr);
}

void Tally::note_field(const Pathfinder& finder, const FieldQuery& query, const Field& field) {
  note("fields");
  if (field.reached() <= query.places.size()) return;
  const KernelKind kernel = detail::choose_for_field(detail::Access::inside(finder)->terrain());
  const bool whole = query.blocked.empty() && query.max_cost == kInfinity;
  note("field by breadth-first search", kernel == KernelKind::breadth_first);
  note("field by cells", kernel == KernelKind::costs);
  note("field by tiles", kernel == KernelKind::tiles && whole);
  note("field by headings", kernel == KernelKind::turns);
}

}  // namespace wayfield::test
