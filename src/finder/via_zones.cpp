// A route that must pass some cell of each of several zones. The cell that is cheapest to reach may
// be dear to leave, so each leg is a field from all the cells of the zone before, in which each
// starts at the cost of reaching it. The best goal then leads back to one cell of each zone.

#include <algorithm>
#include <chrono>
#include <utility>

#include "finder/ends.hpp"
#include "finder/finder.hpp"
#include "finder/zones.hpp"

namespace wayfield::detail {
namespace {

/// The cheapest of the cells where the route may end; none if the field reaches none.
std::optional<Cell> cheapest_end(Workspace& space, const Query& query, const Field& field) {
  std::vector<Cell> storage;
  const Aims aims{aims_of(*space.model, query, storage), query.goal_offsets};
  find_goals(space, aims.cells, query);
  const auto cost = [&](Cell cell) { return field.cost(cell); };
  const auto reached = [&](Cell cell) { return cost(cell) < kInfinity; };
  if (std::ranges::none_of(space.goals.cells(), reached)) {
    if (!query.closest) return std::nullopt;
    const BitPlane& footing = space.model->footing();
    const auto open = [&](int y, int word) { return footing.row(y)[word]; };
    Nearest nearest(space.goals);
    for (std::size_t i = 0; i < aims.size(); ++i) {
      nearest.offer_around(*space.model, aims[i], open, reached);
    }
  }
  return std::ranges::min(space.goals.cells(), {}, cost);
}

/// Fills `via` with the best cell of each zone, and leaves it where there is no route. Returns the
/// status of the last field.
Status choose_via(Finder& finder, const Query& query, const ZoneList& zones, const Work& work,
                  std::vector<Cell>& via) {
  Workspace& space = finder.space;
  FieldQuery leg{{}, query.max_cost, query.blocked, false, query.step_rule};
  space.assign(query.blocked, query.step_rule);
  find_starts(space, query, space.goals);
  if (space.start_spots.empty()) std::ranges::copy(space.starts.cells(), back_inserter(leg.places));
  for (const Spot spot : space.start_spots) {
    leg.places.push_back(spot.cell);
    leg.offsets.push_back(spot.offset);
  }
  if (leg.places.empty()) return Status::start_blocked;

  // For each cell of each zone but the first, the cell of the zone before that it is reached from.
  std::vector<std::vector<std::int32_t>> came_from(zones.size());
  Field field = finder.field(leg, false, work);
  std::vector<std::int32_t> nearest;
  const auto origin = [&](Cell cell) { return nearest[position_in(field.bounds(), cell)]; };
  leg.offsets.clear();
  leg.directions = true;
  for (std::size_t zone = 0; zone < zones.size() && field; ++zone) {
    leg.places.assign(zones[zone].cells.begin(), zones[zone].cells.end());
    leg.start_costs.clear();
    for (const Cell cell : leg.places) {
      leg.start_costs.push_back(field.cost(cell));
      if (zone > 0) came_from[zone].push_back(field.cost(cell) < kInfinity ? origin(cell) : -1);
    }
    field = finder.field(leg, false, work);
    nearest = field.nearest();
  }
  const std::optional<Cell> end = field ? cheapest_end(space, query, field) : std::nullopt;
  if (!end) return field.status();
  auto chosen = std::size_t(origin(*end));
  for (std::size_t zone = zones.size(); zone-- > 0;) {
    via[zone] = zones[zone].cells[chosen];
    if (zone > 0) chosen = std::size_t(came_from[zone][chosen]);
  }
  return Status::found;
}

}  // namespace

Route Finder::route_by_zones(const Query& query, const Work& work, Wanted wanted) {
  if (const auto refusal = refuse_query(model(), query)) return {refusal->status};
  const auto began = std::chrono::steady_clock::now();
  const ZoneList zones(query.via, query.via_zones);
  Query plain = query;
  plain.via_zones.clear();
  // Where no route passes the zones, none passes these cells, and its status says why.
  plain.via.resize(zones.size());
  for (std::size_t zone = 0; zone < zones.size(); ++zone) plain.via[zone] = zones[zone].cells[0];
  const Status status = choose_via(*this, query, zones, work, plain.via);
  if (status >= Status::out_of_bounds) return {status};

  Route found = route(plain, work, wanted);
  // The fields know a goal only by its centre.
  found.exact = found.exact && query.goal_offsets.empty();
  found.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return found;
}

}  // namespace wayfield::detail
