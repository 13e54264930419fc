#include "draw/scene.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "draw/geometry.hpp"
#include "draw/text.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield::draw {
namespace {

MapView map_of(MapView whole, const Facet* facet) {
  if (facet == nullptr) return whole;
  MapView flat(facet->grid, facet->rules, facet->floor ? whole.frame : nullptr);
  if (facet->floor) flat.format = whole.format;
  return flat;
}

/// The number that ends a name, as 7 does AMR-007, or else its first two characters.
std::string tag_of(std::string_view name) {
  const std::string_view number = name.substr(name.find_last_not_of("0123456789") + 1);
  if (!number.empty())
    return std::string(number.substr(std::min(number.find_first_not_of('0'), number.size() - 1)));
  std::string tag;
  for (int i = 0; i < 2 && !name.empty(); ++i) tag += io::take_character(name);
  return tag;
}

/// Those of the names, where a second 7 is 7b. If any is too long or missing, they are the numbers.
std::vector<std::string> tags_of(std::span<const std::string> names, std::size_t agents) {
  std::vector<std::string> tags;
  std::map<std::string, int> uses;
  for (const std::string& name : names) {
    std::string tag = tag_of(name);
    const int before = uses[tag]++;
    if (before > 0) tag += char('a' + std::min(before, 25));
    if (name.empty() || before > 25 || tag.size() > 3 || !can_write(tag)) break;
    tags.push_back(std::move(tag));
  }
  if (tags.size() == agents) return tags;
  tags.resize(agents);
  for (std::size_t i = 0; i < agents; ++i) tags[i] = std::to_string(i);
  return tags;
}

}  // namespace

Scene::Scene(MapView whole_map, const Overlay& overlay, const Facet* its_facet)
    : whole(whole_map),
      answer(overlay),
      facet(its_facet),
      map(map_of(whole_map, its_facet)),
      parts(overlay.route, overlay.route != nullptr ? 1 : 0),
      routes(overlay.routes),
      places(overlay.places),
      marks(places_of(overlay)),
      corridor(overlay.corridor) {
  if (overlay.field != nullptr) field = {overlay.field->bounds(), overlay.field->costs()};
  if (overlay.route != nullptr) add_waits(*overlay.route);
  if (overlay.fleet != nullptr) add_agents(routes_of(*overlay.fleet, whole.grid));
  if (facet == nullptr) return;
  for (const Route& route : parts) add_parts(route, parts_);
  for (const Route& route : routes) add_parts(route, routes_);
  parts = parts_;
  routes = routes_;
  find_places();
  if (facet->floor) stairs = stairs_on(*facet->floor, whole, overlay);
  field = shown(field);
  corridor = shown(corridor);
}

std::vector<Cell> Scene::find(std::span<const Cell> cells) const {
  std::vector<Cell> found;
  for (const Cell cell : cells) {
    if (const std::optional<Cell> here = find(cell)) found.push_back(*here);
  }
  return found;
}

void Scene::add_waits(const Route& route) {
  for (const auto [cell, time, until] : waits_of(route)) {
    if (const std::optional<Cell> here = find(cell)) waits.push_back({*here, time, until});
  }
}

void Scene::add_agents(std::span<const Route> all) {
  std::set<std::pair<int, int>> ends;
  const std::vector<std::string> tags = tags_of(answer.names, all.size());
  for (const Route& route : all) {
    Agent& agent = agents.emplace_back(Agent{.tag = tags[agents.size()]});
    add_parts(route, agent.parts);
    agent.start = find(route.path.front());
    agent.goal = find(route.path.back());
    for (const Cell end : {route.path.front(), route.path.back()}) ends.emplace(end.x, end.y);
  }
  // Only the starts and goals that no agent uses keep their plain marks.
  for (Places& some : marks) {
    std::vector<Cell>& rest = cells_.emplace_back(some.cells.begin(), some.cells.end());
    std::erase_if(rest, [&](Cell cell) { return ends.contains({cell.x, cell.y}); });
    some.cells = rest;
  }
  std::erase_if(marks, [](const Places& some) { return some.cells.empty(); });
}

void Scene::add_parts(const Route& route, std::vector<Route>& found) const {
  const std::size_t first = found.size();
  auto waypoint = route.waypoints.begin();
  std::optional<Cell> last;
  for (std::size_t i = 0; i < route.path.size(); ++i) {
    const bool turns = waypoint != route.waypoints.end() && *waypoint == route.path[i];
    if (turns) ++waypoint;
    const std::optional<Cell> cell = find(route.path[i]);
    if (cell && !last) found.emplace_back();
    // A step along the line of sight stays on its cell.
    if (cell && cell != last) {
      Route& part = found.back();
      if (last && std::ranges::binary_search(route.links, i - 1, {}, &LinkTaken::step))
        part.links.push_back({part.path.size() - 1});
      part.path.push_back(*cell);
    }
    if (cell && turns) {
      std::vector<Cell>& waypoints = found.back().waypoints;
      if (waypoints.empty() || waypoints.back() != *cell) waypoints.push_back(*cell);
    }
    last = cell;
  }
  if (facet != nullptr && facet->floor && found.size() > first)
    add_points(route, std::span(found).subspan(first));
}

/// Shares out the legs of a route at any angle, and a vehicle's poses.
void Scene::add_points(const Route& route, std::span<Route> found) const {
  const double first_row = 1.0 * *facet->floor * whole.grid.height();
  std::size_t visits = 0;
  bool here = false;
  const auto go_to = [&](int floor) {
    const bool was_here = std::exchange(here, floor == facet->floor);
    if (here && !was_here) visits = std::min(visits + 1, found.size());
  };
  for (const auto& [points, after_link] : io::stretches_of(route, whole.grid)) {
    go_to(io::floor_of(points, whole.grid));
    if (!here) continue;
    Route& part = found[visits - 1];
    if (!part.points.empty()) part.breaks.push_back(part.points.size() - 1);
    for (const Point point : points) part.points.push_back({point.x, point.y - first_row});
  }
  for (const CellPose& pose : route.poses) {
    go_to(0);  // A vehicle has only one floor.
    if (here) found[visits - 1].poses.push_back(pose);
  }
}

void Scene::find_places() {
  for (Places& some : marks) {
    some.cells = cells_.emplace_back(find(some.cells));
    if (is_projection()) some.offset = {};
  }
  std::erase_if(marks, [](const Places& some) { return some.cells.empty(); });
  for (std::size_t i = 0; i < places.size(); ++i) {
    Place place{.name = can_write(places[i].name) ? places[i].name : io::concat("#", i),
                .cells = find(places[i].cells)};
    const std::optional<Cell> cell = find(places[i].cell);
    if (!cell && place.cells.empty()) continue;
    place.cell = cell ? *cell : place.cells[0];
    places_.push_back(std::move(place));
  }
  places = places_;
}

CostPatch Scene::shown(const CostPatch& patch) {
  const Rect box = patch.bounds;
  if (patch.costs.empty()) return {};
  if (is_projection())
    return {whole_of(map.grid), costs_.emplace_back(least_in_sight(*facet, whole.grid, patch))};
  const int first_row = *facet->floor * map.grid.height();
  const int top = std::max(box.y, first_row);
  const int rows = std::min(box.y + box.height, first_row + map.grid.height()) - top;
  if (rows <= 0) return {};
  const auto width = static_cast<std::size_t>(box.width);
  return {{box.x, top - first_row, box.width, rows},
          patch.costs.subspan((top - box.y) * width, rows * width)};
}

std::deque<Scene> scenes_of(MapView map, std::span<const Overlay> overlays,
                            std::span<const Facet> facets) {
  std::deque<Scene> scenes;
  for (const Overlay& overlay : overlays) {
    if (facets.empty()) scenes.emplace_back(map, overlay, nullptr);
    for (const Facet& facet : facets) scenes.emplace_back(map, overlay, &facet);
  }
  return scenes;
}

}  // namespace wayfield::draw
