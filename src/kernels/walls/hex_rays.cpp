// The tables of rays among hexagons. Three of the six moves are rays, and the planes of each count
// along it, and along a sweep beside it.

#include "kernels/walls/rays.hpp"

namespace wayfield::detail {
namespace {

/// Takes a place in axial coordinates to a column and a row of a ray's planes.
struct Slant {
  Slant(const Axes& axes, Shape grid, Move ray, Move sweep) {
    const Cell along = kMoves[ray];
    const Cell aside = kMoves[sweep];
    const int turn = along.x * aside.y - along.y * aside.x;  // It is 1 or -1.
    per_x = {aside.y * turn, -along.y * turn};
    per_y = {-aside.x * turn, along.x * turn};
    Rect box;
    for (const Cell corner : {Cell{0, 0},
                              {grid.width - 1, 0},
                              {0, grid.height - 1},
                              Cell{grid.width - 1, grid.height - 1}}) {
      for_each_cell(grid.around(corner, 1),
                    [&](Cell cell) { box = including(box, (*this)(axes.place_of(cell))); });
    }
    first = {-box.x, -box.y};
    shape = {box.width, box.height};
  }

  Cell operator()(Cell place) const {
    return first +
           Cell{place.x * per_x.x + place.y * per_y.x, place.x * per_x.y + place.y * per_y.y};
  }

  Cell first;
  Cell per_x;
  Cell per_y;
  Shape shape;
};

}  // namespace

void RayTables::mend_hexagons(const Source& source, const Axes& axes, Rect area) {
  const bool first_time = planes_[0].open.empty();
  for (const Move ray : kAxialMoves) {
    if (holds(sweeping_moves(6), ray)) continue;
    // Either sweep would do, but on a long map one makes far larger planes.
    const Slant slant =
        std::ranges::min({Slant(axes, source.footing.shape(), ray, turned_on_hexagons(ray, -1)),
                          Slant(axes, source.footing.shape(), ray, turned_on_hexagons(ray, 1))},
                         {}, [](const Slant& one) { return one.shape.cells(); });
    if (first_time) add_table(source, ray, slant.shape, slant.first, slant.per_x, slant.per_y);
    Planes& planes = planes_[ray / 2];
    Rect changed;
    for_each_cell(area, [&](Cell cell) {
      const Cell bit = slant(axes.place_of(cell));
      planes.open.set(bit, source.footing.test(cell));
      planes.also_stops.set(bit, source.also_stops->test(cell));
      changed = including(changed, bit);
    });
    planes.mend_stops(changed, true, false);
  }
  if (first_time) add_sweeps(source.rules, axes.shape);
}

}  // namespace wayfield::detail
