#include "kernels/walls/trail.hpp"

#include <algorithm>

#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {

void Trail::trace(Model& model, Cell cell, std::uint32_t parent, Way& way) {
  stretches.clear();
  for (std::uint32_t at = parent; at != kNoParent; at = footprints[at].parent) {
    const Cell from = model.shape().cell(footprints[at].place);
    const auto [swept, straight] = across_open_ground(from, cell, model.rules().moves);
    if (straight.steps != 0) stretches.push_back(straight);
    if (swept.steps != 0) stretches.push_back(swept);
    cell = from;
  }
  std::ranges::reverse(stretches);
  unroll(cell, stretches, way.path);
  way.arrival.cost = model.step_costs().of(stretches);
}

void Trail::trace(Model& model, const Axes& axes, Cell cell, std::uint32_t parent, Way& way) {
  const int moves = model.rules().moves;
  stretches.clear();
  double tolls = 0;
  cells.assign(1, cell);
  Cell place = axes.place_of(cell);
  for (std::uint32_t at = parent; at != kNoParent; at = footprints[at].parent) {
    const Cell from = axes.shape.cell(footprints[at].place);
    const auto far = std::ranges::lower_bound(departures, at, {}, &Departure::footprint);
    if (far != departures.end() && far->footprint == at) {
      if (far->edge.move == kLinkMove) {
        way.links.push_back({cells.size() - 1, far->edge.link});
        tolls += model.grid().links[far->edge.link].cost;
      } else {
        stretches.push_back({far->edge.move, 1});
      }
      cells.push_back(axes.cell_at(place = from));
      continue;
    }
    const auto [swept, straight] =
        moves == 6 ? across_hexagons(place - from) : across_open_ground(from, place, moves);
    for (const Stretch stretch : {straight, swept}) {
      stretches.push_back(stretch);
      for (int step = 0; step < stretch.steps; ++step) {
        cells.push_back(axes.cell_at(place = place - kMoves[stretch.move]));
      }
    }
  }
  way.path = cells;
  way.reverse();
  way.arrival.cost = model.step_costs().of(stretches) + tolls;
}

}  // namespace wayfield::detail
