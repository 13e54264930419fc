#include "wayfield/pictures.hpp"

namespace wayfield {

std::vector<RouteLine> lines_of(MapView /*map*/, const Route& route) {
  if (route.path.empty()) return {};
  RouteLine line;
  for (const Cell cell : route.waypoints.empty() ? route.path : route.waypoints) {
    line.points.push_back(centre_of(Hex::none, cell));
  }
  return {line};
}

}  // namespace wayfield
