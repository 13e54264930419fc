#include "output/picture_files.hpp"

#include <algorithm>

#include "draw/png.hpp"
#include "io/gis/figures.hpp"
#include "io/text/message.hpp"
#include "output/advice.hpp"
#include "output/extensions.hpp"
#include "output/summary.hpp"
#include "terminal/progress.hpp"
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

std::string cell_text(Cell cell) { return io::concat(cell.x, ",", cell.y); }

std::string places_text(std::span<const Cell> places) {
  return places.size() == 1 ? cell_text(places[0]) : io::count_of(places.size(), "place");
}

}  // namespace

bool is_picture(const std::string& path) {
  if (extension_of(path) != ".png") return false;
  draw::require_png(path);
  return true;
}

draw::RoutePanel watched_route(const Pathfinder& finder, const Query& query) {
  constexpr std::uint64_t kSlice = 1 << 16;
  draw::RoutePanel panel;
  bool fits = true;
  Search search(finder, query, [&](const SearchEvent& event) {
    try {
      if (event.kind == SearchEvent::Kind::expanded) panel.expanded.push_back(event.cell);
    } catch (const std::bad_alloc&) {
      fits = false;  // A watcher must not throw.
    }
  });
  Progress progress("watching the search");
  while (fits && !search.advance(kSlice)) progress.update(0);
  require_answer(fits ? search.route().status : Status::out_of_memory);
  panel.route = search.route();
  return panel;
}

void write_route_picture(io::OutputFile& file, const Map& map, const Query& query,
                         draw::RoutePanel& panel) {
  const Route& route = panel.route;
  auto& [title, figures] = panel.heading;
  title = cost_or_reason(route, map);
  if (route) title += " in " + io::count_of(route.steps(), "step");
  figures = io::concat("from ", route ? cell_text(route.path.front()) : places_text(query.starts),
                       " to ", route ? cell_text(route.path.back()) : places_text(query.goals));
  if (route && io::is_terrain(map)) figures = figures_text(route, map);
  if (route.status == Status::closest) figures += ", as near to the goal as can be";
  if (!panel.expanded.empty()) {
    figures += io::concat(", with ", route.expanded, " expanded by ", name(route.algorithm));
  }
  draw::write_png(file, draw::picture_of_routes(map, query, {&panel, 1}));
}

void write_comparison(io::OutputFile& file, const Map& map, const Pathfinder& finder, Query query,
                      std::span<const Route> routes) {
  std::vector<draw::RoutePanel> panels;
  for (const Route& timed : routes) {
    query.algorithm = timed.algorithm;
    draw::RoutePanel& panel = panels.emplace_back(watched_route(finder, query));
    panel.heading = {title_of(timed.algorithm),
                     io::concat(cost_or_reason(timed, map), ",  ", panel.route.expanded,
                                " expanded,  ", time_text(timed.seconds))};
  }
  draw::write_png(file, draw::picture_of_routes(map, query, panels));
}

void write_field_picture(io::OutputFile& file, const Map& map, const FieldQuery& query,
                         bool from_places, const Field& field) {
  const double highest = field.max_cost();
  const draw::Unit unit = draw::unit_for(cost_unit(map), highest);
  const draw::Heading heading{
      io::concat(from_places ? "cost from " : "cost to ",
                 query.places.size() > 1 ? "the nearest of " : "", places_text(query.places)),
      io::concat(io::count_of(field.reached(), "cell"), " reached, at up to ",
                 amount_text(highest / unit.size, unit.name))};
  const draw::Mark mark = from_places ? draw::Mark::start : draw::Mark::goal;
  draw::write_png(file, draw::picture_of_field(map, {heading, field, query.places, mark, unit}));
}

}  // namespace wayfield::cli
