#include "finder/reach_flood.hpp"

namespace wayfield::detail {

bool ReachFlood::shuts_in(const Places& goals, const Places& starts, bool backward,
                          bool masks_backward, const Obstacles* obstacles, std::uint64_t most,
                          const CellTest& usable) {
  if (met_ || goals.size() > most) return false;
  const auto add = [&](Cell cell) {
    if (!met_ && (!usable || usable(cell))) met_ = cells_.add(cell) && starts.contains(cell);
  };
  for (const Cell goal : goals.cells()) add(goal);

  const StepGraph graph(model_, masks_backward, obstacles);
  const FarSteps far(model_, !backward, obstacles);
  for (; most != 0 && !met_ && done_ < cells_.size(); --most) {
    const Cell cell = cells_.cells()[done_++];
    if (masks_backward != backward) {
      graph.for_each_near_edge(cell, [&](Edge edge) { add(edge.to); });
    } else {
      for_each_move(model_.moves().moves, [&](Move move) {
        const Cell other = moved(cell, move);
        if (model_.shape().contains(other) && !cells_.contains(other) &&
            detail::holds(graph.moves_from(other), opposite(move))) {
          add(other);
        }
      });
    }
    if (far.may_leave(cell)) far.for_each(cell, [&](Edge edge) { add(edge.to); });
  }
  return !met_ && done_ == cells_.size();
}

}  // namespace wayfield::detail
