#include "model/footing.hpp"

#include <algorithm>
#include <functional>

#include "grid/balls.hpp"
#include "grid/clearance.hpp"
#include "model/body.hpp"
#include "model/walker.hpp"

namespace wayfield::detail {

Footing::Footing(const GridData& grid, const Rules& rules, bool flies)
    : grid_(grid),
      rules_(rules),
      flies_(flies),
      radius_cells_(grid.cells_within(rules.radius, flies)),
      has_wall_classes_(std::ranges::count(rules.class_costs, kInfinity) != 0) {}

const BitPlane& Footing::passable() {
  if (!has_wall_classes_) return grid_.open;
  return passable_.current(grid_, 0, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    plane.copy(grid_.open, area);
    plane.clear_where(area,
                      [&](std::size_t id) { return grid_.class_cost(id, rules_) == kInfinity; });
  });
}

const BitPlane& Footing::clear_of_walls() {
  if (rules_.radius == 0) return passable();
  return clear_of_walls_.current(grid_, 2 * radius_cells_, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    if (linked(kVolumesPart) && flies_) {
      return fit_balls(grid_, passable(), grid_.block_around(area, radius_cells_), rules_.radius,
                       plane);
    }
    fit_discs(grid_, passable(), grid_.around(area, radius_cells_), rules_.radius, plane);
  });
}

const BitPlane& Footing::plane() {
  if (linked(kVolumesPart) && rules_.headroom) {
    return fitting_.current(grid_, *rules_.headroom, [&](BitPlane& plane, Rect edited) {
      if (plane.empty()) plane = sparse_plane(grid_.shape);
      grid_.for_each_slice(grid_.block_around(edited, 0, *rules_.headroom), [&](Rect area) {
        fit_walkers(grid_, passable(), *rules_.headroom, area, plane);
      });
    });
  }
  if (rules_.agent_size == 1) return clear_of_walls();
  return fitting_.current(grid_, reach() + rules_.agent_size, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    const BitPlane& clear = clear_of_walls();
    const int side = rules_.agent_size;
    fold_body<std::uint8_t>(
        grid_, affected_by(area), {side, side}, 0, [&](Cell cell) { return clear.test(cell); },
        std::bit_and(),
        [&](Cell place, bool fits) {
          plane.set(place, fits && grid_.keeps_floor(place, side - 1));
        });
    if (grid_.fenced_cells == 0) return;
    // No fence may run under the body, whichever way it bars.
    for (const Move move : {kEast, kSouth}) {
      const auto parted = [&](Cell cell) {
        const Cell next = grid_.wrapped(moved(cell, move));
        return holds(grid_.sides_at(cell), move) ||
               (grid_.shape.contains(next) && holds(grid_.sides_at(next), opposite(move)));
      };
      fold_body<std::uint8_t>(grid_, affected_by(area), Cell{side, side} - kMoves[move], 0, parted,
                              std::bit_or(), [&](Cell place, bool astride) {
                                if (astride) plane.set(place, false);
                              });
    }
  });
}

}  // namespace wayfield::detail
