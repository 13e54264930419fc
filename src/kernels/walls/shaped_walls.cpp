#include "kernels/walls/shaped_walls.hpp"

#include "kernels/kernels.hpp"

namespace wayfield::detail {

// Sliding the rows of a long, thin map would take memory in step with the square of its length.
bool fits_axes(Shape shape) {
  const auto longest = std::uint64_t(std::max(shape.width, shape.height));
  const std::uint64_t room = longest * longest / 2;
  return room <= 8 * std::uint64_t{shape.cells()} + (1 << 24) && room + shape.cells() < 1U << 31;
}

void ShapedWalls::mend(Model& model, Rect edited) {
  const GridData& grid = model.grid();
  if (special.empty()) {
    axes = Axes(grid);
    special = BitPlane(grid.shape);
    masks = Buffer<std::uint8_t>(axes.shape.cells());
  }
  const Rect area = grid.around(model.affected_by(edited), 1);
  special.fill(area, false);
  if (const BitPlane* gates = model.gates()) special.copy(*gates, area);
  if (const Barriers* barriers = model.barriers()) {
    barriers->marked().for_each_near_set(area, 1, [&](Cell cell) { special.set(cell, true); });
  }
  const std::uint8_t* legal = model.masks().near();
  for_each_cell(area, [&](Cell cell) {
    masks[axes.shape.id(axes.place_of(cell))] =
        std::uint8_t(special.test(cell) ? 0 : axes.moves(cell, legal[grid.shape.id(cell)]));
  });
  const RayTables::Source source{model.footing(), &special, model.rules(), model.isa()};
  if (grid.hexagons()) return rays.mend_hexagons(source, axes, area);
  rays.mend(source, area);
}

}  // namespace wayfield::detail
