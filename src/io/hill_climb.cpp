#include "io/hill_climb.hpp"

#include <algorithm>
#include <new>

#include "wayfield/pathfinder.hpp"

namespace wayfield::io {

const LoadOptions& hill_options() {
  static const LoadOptions options{.markers = {"a"}};
  return options;
}

HillAnswers climb_hill(const Map& hill) {
  const Field field = Pathfinder(hill).field_to(FieldQuery{.places = hill.goals});
  if (field.status() == Status::out_of_memory) throw std::bad_alloc();
  const Rect bounds = field.bounds();
  const std::span<const double> costs = field.costs();
  const auto cheapest = [&](const std::vector<Cell>& cells) {
    double best = kInfinity;
    for (const Cell cell : cells) {
      if (!bounds.contains(cell)) continue;
      const auto row = static_cast<std::size_t>(cell.y - bounds.y);
      best = std::min(best, costs[row * bounds.width + (cell.x - bounds.x)]);
    }
    return best;
  };
  return {cheapest(hill.starts),
          hill.markers.empty() ? kInfinity : cheapest(hill.markers[0].cells)};
}

}  // namespace wayfield::io
