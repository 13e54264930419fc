#pragma once

#include <cstdint>
#include <vector>

#include "wayfield/grid.hpp"

namespace wayfield::test {

[[nodiscard]] constexpr Cell plus(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Cell minus(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

/// Where the cells of a grid lie. A wrapped map is taken to repeat for ever, so a cell here may be
/// past its edge, as an image of one on the map.
class Geometry {
 public:
  explicit Geometry(const Grid& grid);

  [[nodiscard]] bool hexagons() const { return rows_shoved_ || columns_shoved_; }
  /// The floors of a volume follow each other as more rows. A flat map has only floor 0.
  [[nodiscard]] int floor_of(Cell cell) const;
  /// Between two cells of a volume that does not wrap.
  [[nodiscard]] Voxel between(Cell from, Cell to) const;
  [[nodiscard]] double length(Voxel by) const;
  /// The cell that this is an image of. Past an edge that does not wrap, it stays as it is.
  [[nodiscard]] Cell wrapped(Cell cell) const;
  /// The images of `to` that are nearest to `from`: several if it is halfway round.
  [[nodiscard]] std::vector<Cell> nearest_images(Cell from, Cell to) const;
  /// The cells whose centres are one cell away.
  [[nodiscard]] std::vector<Cell> sides(Cell cell) const;

  /// From one centre to another as the map is drawn, in whole numbers so that ties are exact. Along
  /// the axis on which hexagons are shoved, it counts half cells.
  [[nodiscard]] Cell way(Cell from, Cell to) const;
  /// Of a way, anticlockwise from east.
  [[nodiscard]] double degrees(Cell way) const;
  /// The dot product of two ways, in some unit.
  [[nodiscard]] std::int64_t dot(Cell one, Cell other) const;

  /// In the map's units, at the size of the cells in one row.
  [[nodiscard]] double length(Cell way, int row) const;
  /// The same for a step, through the rows that it passes.
  [[nodiscard]] double step_length(Cell from, Cell to) const;
  /// Between two cells on the map, the short way round, as if they were on one floor.
  [[nodiscard]] double distance(Cell from, Cell to) const;
  /// From the centre of `cell` to the nearest point of the side that two others share.
  [[nodiscard]] double gap_to_side(Cell cell, Cell one, Cell other) const;

 private:
  [[nodiscard]] CellSize size(int row) const { return grid_.cell_size(row); }
  /// A way's two parts, in cells.
  [[nodiscard]] Point in_cells(Cell way) const;

  const Grid& grid_;
  Cell period_;  ///< 0 on an axis that does not wrap.
  bool rows_shoved_;
  bool columns_shoved_;
  int shoved_parity_;
};

}  // namespace wayfield::test
