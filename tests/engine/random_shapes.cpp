#include "engine/random_shapes.hpp"

#include <algorithm>
#include <optional>

#include "engine/reference_geometry.hpp"

namespace wayfield::test {
namespace {

/// On any side of a cell. There is none where that is an edge, or leads round to the cell itself.
std::optional<Fence> fence_at(Random& random, const Grid& grid, Cell cell, double one_way) {
  const Geometry geometry(grid);
  const Cell other = geometry.wrapped(random.pick(geometry.sides(cell)));
  if (other == cell || !grid.contains(other) || geometry.between(cell, other).z != 0)
    return std::nullopt;
  return Fence{cell, other, random.chance(one_way)};
}

/// From a few to a maze's worth, and long ones with gaps, which a route must go far to get round.
std::vector<Fence> random_fences(Random& random, const Grid& grid) {
  std::vector<Fence> fences;
  const double one_way = random.pick({0.0, 0.0, 0.3, 1.0});
  const int cells = grid.width() * grid.rows();
  for (int left = 1 + random.pick({0, 3, cells / 100, cells / 10, cells / 2}); left > 0; --left) {
    const auto fence = fence_at(random, grid, random.cell(grid), one_way);
    if (fence) fences.push_back(*fence);
  }
  const Geometry geometry(grid);
  for (int lines = random.pick({0, 0, 1, 4}); lines > 0; --lines) {
    const Cell along = random.pick({Cell{1, 0}, Cell{0, 1}});
    const bool all_one_way = random.chance(one_way);
    Cell cell = random.cell(grid);
    if (random.chance(0.5)) cell = {cell.x * along.y, cell.y * along.x};
    for (; grid.contains(cell); cell = plus(cell, along)) {
      for (const Cell side : geometry.sides(cell)) {
        const Cell other = geometry.wrapped(side);
        const bool across = along.x == 0 ? side.x > cell.x : side.y > cell.y;
        if (!across || other == cell || !grid.contains(other) || random.chance(0.02)) continue;
        if (geometry.between(cell, other).z == 0) fences.push_back({cell, other, all_one_way});
      }
    }
  }
  return fences;
}

/// Its ends may be blocked, side by side, or those of another link.
std::optional<Link> random_link(Random& random, const Grid& grid, std::span<const Link> others,
                                double unit) {
  Link link{random.cell(grid), random.cell(grid),
            unit * random.pick({0.0, 0.25, 1.0, 1.0, 7.0, 30.5, 1000.0}), random.chance(0.4)};
  if (random.chance(0.2)) {
    link.to =
        Geometry(grid).wrapped(plus(link.from, {random.between(-2, 2), random.between(-1, 1)}));
  }
  if (!others.empty() && random.chance(0.2)) {
    const Link& other = others[std::size_t(random.between(1, int(others.size())) - 1)];
    link.from = other.to;
    if (random.chance(0.5)) link.to = other.from;
  }
  if (link.from == link.to || !grid.contains(link.to)) return std::nullopt;
  return link;
}

std::vector<Link> random_links(Random& random, const Grid& grid, double unit) {
  std::vector<Link> links;
  const int many = std::min(300, 1 + grid.width() * grid.rows() / 10);
  const bool both_ways = random.chance(0.3);
  for (int left = random.pick({1, 2, 4, 12, many}); left > 0; --left) {
    auto link = random_link(random, grid, links, unit);
    if (!link) continue;
    link->one_way = link->one_way && !both_ways;
    links.push_back(*link);
  }
  return links;
}

OneWay random_direction(Random& random) { return OneWay(random.between(1, 4)); }

/// Scattered cells, or whole aisles.
std::vector<OneWay> random_one_way_cells(Random& random, const Layers& size) {
  const double share = random.pick({0.01, 0.1, 0.5});
  const bool aisles = random.chance(0.3);
  std::vector<OneWay> cells;
  for (int y = 0; y < size.rows(); ++y) {
    const OneWay aisle = random.chance(0.3) ? random_direction(random) : OneWay::none;
    for (int x = 0; x < size.width; ++x) {
      const OneWay scattered = random.chance(share) ? random_direction(random) : OneWay::none;
      cells.push_back(aisles ? aisle : scattered);
    }
  }
  return cells;
}

void add_leaps(Random& random, Rules& rules, double unit) {
  const bool only_leaps = random.chance(0.3);
  for (int left = random.between(1, only_leaps ? 8 : 4); left > 0; --left) {
    const int reach = random.pick({1, 2, 2, 3, 11});
    Leap leap{random.between(-reach, reach), random.between(-reach, reach)};
    if (leap.x == 0 && leap.y == 0) leap.x = 2;
    if (random.chance(0.4)) leap.length = unit * random.pick({0.125, 0.5, 1.0, 9.0});
    rules.leaps.push_back(leap);
    if (random.chance(0.4)) rules.leaps.push_back({-leap.x, -leap.y, leap.length});
  }
  if (!only_leaps) return;
  rules.moves = 0;
  rules.diagonal_cost.reset();
}

}  // namespace

void random_lattice(Random& random, unsigned shapes, Layers& layers) {
  if ((shapes & kHexagons) != 0) layers.hex = Hex(random.between(1, 4));
  if ((shapes & kWrapping) == 0) return;
  layers.wrap = Wrap(random.between(1, 3));
  // On so narrow a map, a step may come round to its own cell, or to where another leads.
  for (std::int32_t* side : {&layers.width, &layers.height}) {
    if (*side < 40 && random.chance(0.15)) *side = random.between(1, 3);
  }
  if (shoves_rows(layers.hex) && wraps_y(layers.wrap)) layers.height += layers.height % 2;
  if (shoves_columns(layers.hex) && wraps_x(layers.wrap)) layers.width += layers.width % 2;
}

void add_shapes(Random& random, unsigned shapes, Layers& layers, Rules& rules) {
  const double unit = layers.cell_sizes.empty() ? 1 : layers.cell_sizes[0].x;
  if (wraps_y(layers.wrap) && !layers.cell_sizes.empty()) layers.cell_sizes.resize(1);
  if (layers.hex != Hex::none) {
    layers.cell_sizes = {{unit, unit}};
    rules.moves = random.pick({6, 8});
    rules.diagonal_cost.reset();
    rules.agent_size = 1;
  }
  const Grid bare({.width = layers.width,
                   .height = layers.height,
                   .hex = layers.hex,
                   .wrap = layers.wrap,
                   .depth = layers.depth});
  if ((shapes & kLeaps) != 0) add_leaps(random, rules, unit);
  if ((shapes & kFences) != 0) layers.fences = random_fences(random, bare);
  if ((shapes & kLinks) != 0) layers.links = random_links(random, bare, unit);
  if ((shapes & kOneWay) != 0) layers.one_way = random_one_way_cells(random, layers);
}

void edit_shapes(Random& random, unsigned shapes, Grid& grid) {
  const unsigned shape = shapes & random.pick({kFences, kFences, kLinks, kLinks, kOneWay});
  const bool removing = random.chance(0.4);
  if (shape == kOneWay) {
    const Cell corner = random.cell(grid);
    grid.set_one_way({corner.x - 1, corner.y, random.pick({2, 2, 20}), random.pick({1, 1, 20})},
                     removing ? OneWay::none : random_direction(random));
  } else if (shape == kFences && removing && grid.has_fences()) {
    const Fence fence = random.pick(grid.fences());
    grid.remove_fence({fence.from, fence.to, random.chance(0.3)});
  } else if (shape == kFences) {
    if (const auto fence = fence_at(random, grid, random.cell(grid), 0.3)) grid.add_fence(*fence);
  } else if (shape == kLinks) {
    const auto link = random_link(random, grid, grid.links(), grid.cell_size().x);
    const auto number = std::size_t(random.between(0, 2 * int(grid.links().size())));
    if (number >= grid.links().size()) {
      if (link) grid.add_link(*link);
    } else if (removing || !link) {
      grid.remove_link(number);
    } else {
      grid.set_link(number, *link);
    }
  }
}

}  // namespace wayfield::test
