#include "kernels/tiles/tiling.hpp"

namespace wayfield::detail {
namespace {

/// The same lines, counted from a corner that is so much further on.
Lines from_corner(Lines lines, int further) {
  return further >= 0 ? lines >> further : lines << -further;
}

}  // namespace

Tiling::Tiling(const Lattice& lattice, bool bricks)
    : bricks_(bricks),
      x_(lattice.shape.width, bricks ? kBrickWidth : kTileSide, false),
      y_(bricks ? lattice.floor_rows : lattice.shape.height, bricks ? kBrickRows + 2 : kTileSide,
         bricks),
      z_(bricks ? lattice.floors : 1, kBrickFloors + 2, true),
      tiles_{x_.tiles, y_.tiles * z_.tiles} {}

Cuboid Tiling::block(Tile tile) const {
  return {x_.begin(tile.x),  y_.begin(tile.y),  z_.begin(tile.z),
          x_.extent(tile.x), y_.extent(tile.y), z_.extent(tile.z)};
}

Cell Tiling::middle(Tile tile) const {
  const auto [x, y, z, width, height, depth] = block(tile);
  return {x + width / 2, y + height / 2 + (z + depth / 2) * y_.size};
}

Tile Tiling::mark(Cell cell, Wake& news) const {
  const Voxel at{cell.x, cell.y % y_.size, cell.y / y_.size};
  const Tile tile{x_.holding(at.x), y_.holding(at.y), z_.holding(at.z)};
  const Voxel first = corner(tile);
  if (bricks_) {
    wake_brick_row(news, at.y - first.y - 1, at.z - first.z - 1, news.least);
  } else {
    news.lines = {line_bit(at.y - first.y), line_bit(at.x - first.x)};
  }
  return tile;
}

Tile Tiling::pass_on(Tile tile, Voxel toward, Wake& news) const {
  // The grid's edge is no rim: a cell there has no neighbours beyond it.
  const Tile next{x_.nearest(tile.x + toward.x), y_.nearest(tile.y + toward.y), tile.z + toward.z};
  if (bricks_) return next;
  news.lines = {from_corner(news.lines[kRows], y_.first(next.y) - y_.first(tile.y)),
                from_corner(news.lines[kColumns], x_.first(next.x) - x_.first(tile.x))};
  news.mean /= news.cells;
  news.side = opposite(move_by({toward.x, toward.y})) & ~1U;
  return next;
}

}  // namespace wayfield::detail
