#include <algorithm>

#include "io/answers/floors.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield {

int fleet_moves(MapView map) {
  const bool flies = io::steps_between_floors(map) && !map.rules.headroom;
  return flies || map.grid.hex() != Hex::none ? 6 : 4;
}

Rules fleet_rules(MapView map, std::span<const std::string> named) {
  Rules rules = map.rules;
  if (std::ranges::count(named, "moves") == 0) rules.moves = fleet_moves(map);
  if (std::ranges::count(named, "walk") == 0) rules.walk = Walk::distance;
  return rules;
}

std::vector<std::string> fleet_warnings(MapView map, const FleetQuery& query) {
  const Grid& grid = map.grid;
  std::vector<std::string> priced;
  if (grid.has_costs() || grid.has_friction() ||
      (grid.has_classes() && !io::only_walls(map.rules.class_costs)))
    priced.emplace_back("cells");
  const auto has_price = [](const Link& link) { return link.cost != 1 && link.cost < kInfinity; };
  if (std::ranges::any_of(grid.links(), has_price)) priced.emplace_back("links");
  std::vector<std::string> warnings;
  if (!priced.empty()) {
    warnings.push_back(io::concat(
        "a fleet's cost counts ticks, and every step takes one, so the costs of the map's ",
        io::list(priced), " do not count"));
  }
  if (map.cut_edges.any()) {
    warnings.emplace_back(
        "the plan keeps to the window, and its bound and its proofs hold only there. Give a wider "
        "`window` to let the agents go further");
  }
  bool on_a_path = query.previous.empty();
  for (std::size_t i = 0; i < std::min(query.previous.size(), query.starts.size()); ++i)
    on_a_path = on_a_path || std::ranges::count(query.previous[i], query.starts[i]) > 0;
  if (!on_a_path)
    warnings.emplace_back("no agent starts on its path in `previous`, so all are planned anew");
  return warnings;
}

}  // namespace wayfield
