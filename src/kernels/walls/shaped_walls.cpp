#include "kernels/walls/shaped_walls.hpp"

#include <algorithm>

#include "kernels/kernels.hpp"
#include "kernels/walls/step_ticks.hpp"

namespace wayfield::detail {

namespace {

// Sliding the rows of a long, thin map would take memory in step with the square of its length.
bool fits_axes(Shape shape) {
  const auto longest = std::uint64_t(std::max(shape.width, shape.height));
  const std::uint64_t room = longest * longest / 2;
  return room <= 8 * std::uint64_t{shape.cells()} + (1 << 24) && room + shape.cells() < 1U << 31;
}

/// A bit for each of so many values, set where it differs from the one that is so far ahead.
template <class T>
Word differences(const T* values, std::ptrdiff_t ahead, int count) {
  std::array<std::uint8_t, 64> flags{};
  for (int i = 0; i < count; ++i) flags[std::size_t(i)] = values[i] != values[i + ahead] ? 1 : 0;
  return pack_flags(flags);
}

}  // namespace

bool suits_shaped_jumps(Model& model) {
  return only(model.profile().features, kShapedJumpSearch.handles) &&
         (!model.grid().hexagons() || fits_axes(model.shape())) && StepTicks::suits(model);
}

void ShapedWalls::mend(Model& model, Rect edited) {
  const GridData& grid = model.grid();
  if (special.empty()) {
    axes = Axes(grid);
    special = BitPlane(grid.shape);
    masks = Buffer<std::uint8_t>(axes.shape.cells());
  }
  const Rect area = grid.around(edited, model.charge_reach() + 1);
  special.fill(area, false);
  if (const BitPlane* gates = model.gates()) special.copy(*gates, area);
  if (const Barriers* barriers = model.barriers()) {
    barriers->marked().for_each_near_set(area, 1, [&](Cell cell) { special.set(cell, true); });
  }
  // On squares the rays themselves end with a floor.
  for (int y = area.y; grid.hexagons() && y < bottom(area); ++y) {
    if (!grid.keeps_floor({0, y}, -1) || !grid.keeps_floor({0, y}, 1)) {
      special.fill({area.x, y, area.width, 1}, true);
    }
  }
  with_isa(model.isa(), [&] {
    mark_changes_of_charge(model, area);
    count_cheap_cells(model, area);
  });

  const std::uint8_t* legal = model.masks().near();
  for (int y = area.y; y < bottom(area); ++y) {
    if (!grid.hexagons()) {
      std::copy_n(legal + grid.shape.id({area.x, y}), area.width,
                  &masks[grid.shape.id({area.x, y})]);
      continue;
    }
    for_each_cell({area.x, y, area.width, 1}, [&](Cell cell) {
      masks[axes.shape.id(axes.place_of(cell))] =
          std::uint8_t(axes.moves(cell, legal[grid.shape.id(cell)]));
    });
  }
  special.for_each_near_set(area, 0,
                            [&](Cell cell) { masks[axes.shape.id(axes.place_of(cell))] = 0; });

  const RayTables::Source source{model.footing(), &special, model.rules(), model.isa(),
                                 grid.floors};
  if (grid.hexagons()) return rays.mend_hexagons(source, axes, area);
  rays.mend(source, area);
}

void ShapedWalls::mark_changes_of_charge(Model& model, Rect area) {
  const Shape shape = model.shape();
  const BitPlane& footing = model.footing();
  model.step_costs().charges.visit([&](const auto* charges) {
    for_each_move(0xFF, [&](Move move) {
      // The cells of the area from which the move stays on the grid.
      const Cell by = kMoves[move];
      const Rect ends = shape.around({area.x + by.x, area.y + by.y, area.width, area.height});
      special.change_words(
          {ends.x - by.x, ends.y - by.y, ends.width, ends.height},
          [&](Word& word, Word, Cell first, int count) {
            const int at = first.x >> 6;
            const Word both = footing.row(first.y)[at] & footing.shifted(first.y + by.y, at, by.x);
            if (both == 0) return;
            word |= both & differences(charges + shape.id(first), shape.offset(by), count)
                               << (first.x & 63);
          });
    });
  });
}

void ShapedWalls::count_cheap_cells(Model& model, Rect area) {
  const Shape shape = model.shape();
  const bool any =
      model.profile().has(kCosts) && model.profile().charges.least < model.common_charge();
  const double common = any ? model.common_charge() : 0;
  if (std::exchange(common_charge_, common) != common) area = shape.whole();
  cheap = {};
  if (!any) return;
  cheap_by_row_.resize(std::size_t(shape.height));
  model.step_costs().charges.visit([&]<class T>(const T* charges) {
    for (int y = area.y; y < bottom(area); ++y) {
      const std::span row(charges + shape.id({0, y}), std::size_t(shape.width));
      Cheap& found = cheap_by_row_[std::size_t(y)] = {};
      const auto is_cheap = [least = T(common)](T charge) {
        return (charge >= 0) & (charge < least);
      };
      found.cells = double(std::ranges::count_if(row, is_cheap));
      for (std::size_t x = 0; found.cells != 0 && x < row.size(); ++x) {
        if (is_cheap(row[x])) found.saving += 1 - row[x] / common;
      }
    }
  });
  for (const Cheap row : cheap_by_row_)
    cheap = {cheap.cells + row.cells, cheap.saving + row.saving};
}

}  // namespace wayfield::detail
