#pragma once

#include <algorithm>
#include <cstdlib>

#include "kernels/tiles/tile.hpp"

namespace wayfield::detail {

/// A tile's column, row and floor among the tiles.
using Tile = Voxel;

/// Where the tiles of a grid lie. Flat tiles take the floors of a volume as more rows.
class Tiling {
 public:
  /// The grid is at least as wide as a tile, and unless they are bricks, as high.
  Tiling(const Lattice& lattice, bool bricks);

  [[nodiscard]] bool bricks() const { return bricks_; }
  [[nodiscard]] std::size_t count() const { return tiles_.cells(); }
  [[nodiscard]] CellId number(Tile tile) const {
    return tiles_.id({tile.x, tile.y + tile.z * y_.tiles});
  }
  [[nodiscard]] Tile tile(CellId number) const {
    const Cell cell = tiles_.cell(number);
    return {cell.x, cell.y % y_.tiles, cell.y / y_.tiles};
  }

  /// Its first cell, rim included. A brick's may lie on a row or a floor outside the grid.
  [[nodiscard]] Voxel corner(Tile tile) const {
    return {x_.first(tile.x), y_.first(tile.y), z_.first(tile.z)};
  }
  /// Its cells inside the grid.
  [[nodiscard]] Cuboid block(Tile tile) const;
  [[nodiscard]] Cell middle(Tile tile) const;
  [[nodiscard]] bool overlap(Tile one, Tile other) const {
    return x_.overlap(one.x, other.x) && y_.overlap(one.y, other.y) && z_.overlap(one.z, other.z);
  }
  /// Visits a `block`, as a rectangle for each floor.
  void for_each_area(Cuboid block, const auto& visit) const {
    for (int z = block.z; z < block.z + block.depth; ++z) {
      visit(Rect{block.x, block.y + z * y_.size, block.width, block.height});
    }
  }

  /// The tile that holds a cell with all its neighbours. The cell's lines there are added to
  /// `news`.
  [[nodiscard]] Tile mark(Cell cell, Wake& news) const;
  /// The neighbour that is to hear what a tile has to tell of one part of its rim, or the tile
  /// itself if none is. `news` is put into that neighbour's terms.
  [[nodiscard]] Tile pass_on(Tile tile, Voxel toward, Wake& news) const;

 private:
  struct Axis {
    /// Tiles that may `overhang` the grid are evenly spaced. Otherwise the last overlaps more, so
    /// as to end where the grid does.
    Axis(int cells, int tile_side, bool overhang)
        : size(cells),
          side(tile_side),
          lead(overhang ? 1 : 0),
          last(overhang ? cells : cells - side),
          tiles((cells + 2 * lead - 3) / spacing() + 1) {}

    [[nodiscard]] int spacing() const { return side - 2; }
    [[nodiscard]] int first(int tile) const { return std::min(tile * spacing() - lead, last); }
    [[nodiscard]] int begin(int tile) const { return std::max(first(tile), 0); }
    [[nodiscard]] int extent(int tile) const {
      return std::min(first(tile) + side, size) - begin(tile);
    }
    [[nodiscard]] int nearest(int tile) const { return std::clamp(tile, 0, tiles - 1); }
    [[nodiscard]] int holding(int cell) const { return nearest((cell + lead - 1) / spacing()); }
    [[nodiscard]] bool overlap(int one, int other) const {
      return std::abs(first(one) - first(other)) < side;
    }

    int size;
    int side;
    int lead;
    int last;
    int tiles;
  };

  bool bricks_;
  Axis x_;
  Axis y_;
  Axis z_;
  Shape tiles_;  ///< With their floors as more rows.
};

}  // namespace wayfield::detail
