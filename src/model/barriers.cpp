#include "model/barriers.hpp"

#include <functional>

#include "model/body.hpp"

namespace wayfield::detail {

void Barriers::mend(const GridData& grid, int agent_size, Rect area) {
  grid_ = &grid;
  if (marked_.empty()) marked_ = BitPlane(grid.shape);
  if (agent_size > 1) {
    if (of_body_.empty()) of_body_ = Buffer<Sides>(grid.shape.cells());
    fold_body<Sides>(
        grid, area, {agent_size, agent_size}, 0, [&](Cell cell) { return grid.sides_at(cell); },
        std::bit_or(), [&](Cell place, Sides sides) { of_body_[grid.shape.id(place)] = sides; });
  }
  const Sides* sides = (agent_size > 1 ? of_body_ : grid.sides).data();
  marked_.fill(area, true);
  marked_.clear_where(area, [sides](std::size_t id) { return sides[id] == 0; });
}

}  // namespace wayfield::detail
