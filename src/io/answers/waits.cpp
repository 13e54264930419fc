#include "wayfield/measures.hpp"

namespace wayfield {

std::vector<Wait> waits_of(const Route& route) {
  std::vector<Wait> waits;
  if (!route.start_time) return waits;
  for (std::size_t step = 0; step < route.steps(); ++step) {
    if (route.path[step] != route.path[step + 1]) continue;
    const Tick tick = *route.start_time + Tick(step);
    if (waits.empty() || waits.back().until != tick)
      waits.push_back({route.path[step], tick, tick});
    ++waits.back().until;
  }
  return waits;
}

Tick ticks_waited(const Route& route) {
  Tick ticks = 0;
  for (std::size_t step = 0; route.start_time && step < route.steps(); ++step)
    ticks += route.path[step] == route.path[step + 1] ? 1 : 0;
  return ticks;
}

std::string_view cost_unit_of(const Route& route, MapView map) {
  const std::string_view unit = cost_unit(map);
  return unit == "s" || ticks_waited(route) == 0 ? unit : "";
}

}  // namespace wayfield
