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

std::vector<std::string> fleet_warnings(MapView map) {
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
  return warnings;
}

}  // namespace wayfield
