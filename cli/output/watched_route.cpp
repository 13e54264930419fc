#include "output/watched_route.hpp"

#include <algorithm>

#include "io/text/message.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/progress.hpp"
#include "wayfield/error.hpp"
#include "wayfield/search.hpp"

namespace wayfield::cli {
namespace {

std::string title_of(Algorithm algorithm) {
  if (algorithm == Algorithm::bfs) return "Breadth-first";
  if (algorithm == Algorithm::dijkstra) return "Dijkstra";
  if (algorithm == Algorithm::astar) return "A*";
  return algorithm == Algorithm::jps ? "Jump points" : std::string(name(algorithm));
}

std::string cost_or_reason(const Route& route, const Map& map) {
  if (route) return "cost " + cost_text(route.cost, map);
  std::string reason(name(route.status));
  std::ranges::replace(reason, '_', ' ');
  return "no route: " + reason;
}

}  // namespace

Overlay overlay_of(const Route& route, const Query& query, std::span<const Cell> expanded) {
  return {.route = &route,
          .starts = query.starts,
          .goals = query.goals,
          .via = query.via,
          .expanded = expanded,
          .visit = query.visit,
          .start_heading = query.start_heading,
          .goal_heading = query.goal_heading};
}

Route watched_route(const Pathfinder& finder, const Query& query, std::vector<Cell>& expanded) {
  constexpr std::uint64_t kSlice = 1 << 16;
  if (!query.via_zones.empty()) {
    throw Error("the cells that a search expands cannot be drawn with a --via of several cells");
  }
  if (!query.visit.empty()) {
    throw Error(
        "the cells that a search expands cannot be drawn with --visit, which takes many searches; "
        "give the places in order as --via");
  }
  bool fits = true;
  Search search(finder, query, [&](const SearchEvent& event) {
    try {
      if (event.kind == SearchEvent::Kind::expanded) expanded.push_back(event.cell);
    } catch (const std::bad_alloc&) {
      fits = false;  // A watcher must not throw.
    }
  });
  Progress progress("watching the search");
  while (fits && !search.advance(kSlice)) progress.update(0);
  require_answer(fits ? search.route().status : Status::out_of_memory);
  return search.route();
}

Picture comparison_of(const Map& map, Query query, std::span<const Route> routes) {
  const Pathfinder finder(map);
  std::vector<Route> watched(routes.size());
  std::vector<std::vector<Cell>> expanded(routes.size());
  std::vector<Overlay> overlays(routes.size());
  for (std::size_t i = 0; i < routes.size(); ++i) {
    query.algorithm = routes[i].algorithm;
    watched[i] = watched_route(finder, query, expanded[i]);
    overlays[i] = overlay_of(watched[i], query, expanded[i]);
    overlays[i].title = title_of(query.algorithm);
    overlays[i].caption = io::concat(cost_or_reason(routes[i], map), ",  ", watched[i].expanded,
                                     " expanded,  ", time_text(routes[i].seconds));
  }
  return side_by_side(map, overlays);
}

}  // namespace wayfield::cli
