#include "kernels/walls/trail.hpp"

#include <algorithm>

#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {

void Trail::trace(Model& model, const Axes& axes, bool backward, Cell cell, std::uint32_t parent,
                  Way& way) {
  const int moves = model.rules().moves;
  const StepCosts& costs = model.step_costs();
  const auto charge = [&](Cell place) {
    return costs.charges.at(costs.shape.id(axes.cell_at(place)), 1);
  };
  stretches.clear();
  landings.clear();
  double priced = 0;  // Links, and every step where charges differ.
  std::size_t steps = 0;
  Cell place = axes.place_of(cell);
  for (std::uint32_t at = parent; at != kNoParent; at = footprints[at].parent) {
    const Cell from = axes.shape.cell(footprints[at].place);
    const auto add = [&](Stretch stretch) {
      if (stretch.steps == 0) return;
      stretches.push_back(stretch);
      steps += std::size_t(stretch.steps);
      if (!costs.charges) return;
      priced += stretch.steps * costs.moves->lengths_from(0)[stretch.move] *
                costs.shares(backward)(charge(from), charge(place));
    };
    const auto far = std::ranges::lower_bound(departures, at, {}, &Departure::footprint);
    if (far == departures.end() || far->footprint != at) {
      const auto [swept, straight] =
          moves == 6 ? across_hexagons(place - from) : across_open_ground(from, place, moves);
      add(straight);
      add(swept);
    } else {
      landings.push_back({stretches.size(), place});
      if (far->edge.move == kLinkMove) {
        stretches.push_back({kEast, 0});
        way.links.push_back({steps++, far->edge.link});
        priced += model.grid().links[far->edge.link].cost;
      } else {
        add({far->edge.move, 1});
      }
    }
    place = from;
  }
  std::ranges::reverse(stretches);
  way.arrival.cost = priced + (costs.charges ? 0 : costs.of(stretches));
  if (landings.empty() && moves != 6) return unroll(place, stretches, way.path);

  std::ranges::reverse(way.links);
  for (LinkTaken& taken : way.links) taken.step = steps - 1 - taken.step;
  way.path.reserve(steps + 1);
  way.path.push_back(axes.cell_at(place));
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    if (!landings.empty() && landings.back().stretches_after == stretches.size() - 1 - i) {
      way.path.push_back(axes.cell_at(place = landings.back().place));
      landings.pop_back();
      continue;
    }
    for (int step = 0; step < stretches[i].steps; ++step) {
      way.path.push_back(axes.cell_at(place = moved(place, stretches[i].move)));
    }
  }
}

}  // namespace wayfield::detail
