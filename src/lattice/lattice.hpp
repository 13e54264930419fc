#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string>
#include <vector>

#include "lattice/moves.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Where the cells of a grid lie, whatever they hold.
///
/// A map that wraps is taken to repeat for ever, so a cell past its edge is an image of one on it.
/// Hexagons are measured in doubled coordinates, which count half cells along the axis on which
/// they are shoved. For squares those are the cells' own.
///
///     cells   0,0   1,0   2,0      doubled   0,0   2,0   4,0
///                0,1   1,1                      1,1   3,1
///
/// The floors of a volume follow each other as more rows, so `shape` is as high as all of them.
struct Lattice {
  explicit Lattice(const Layers& layers);
  /// With cells of size 1.
  Lattice(Shape size, Hex layout, Wrap wrapping)
      : shape(size),
        hex(layout),
        wrap(wrapping),
        cell_sizes{{1, 1}},
        least_cell_size{1, 1},
        floor_rows(size.height) {}

  Shape shape;
  Hex hex;
  Wrap wrap;
  std::vector<CellSize> cell_sizes;  ///< One for all rows, or one for each.
  CellSize least_cell_size{kInfinity, kInfinity};
  int floor_rows;
  int floors = 1;
  bool volume = false;
  double cell_depth = 1;

  [[nodiscard]] bool contains(Voxel at) const {
    return unsigned(at.x) < unsigned(shape.width) && unsigned(at.y) < unsigned(floor_rows) &&
           unsigned(at.z) < unsigned(floors);
  }
  /// Of a voxel inside the grid, or of a short offset.
  [[nodiscard]] Cell cell_of(Voxel at) const { return {at.x, at.y + at.z * floor_rows}; }
  /// Of any voxel. One that is outside the grid must not pass for a cell of the next floor.
  [[nodiscard]] Cell cell_or_outside(Voxel at) const {
    return contains(at) ? cell_of(at) : Cell{-1, -1};
  }
  [[nodiscard]] Voxel voxel_of(Cell cell) const {
    const int z = std::clamp(cell.y / floor_rows, 0, floors - 1);
    return {cell.x, cell.y - z * floor_rows, z};
  }
  /// For a cell inside the grid: whether so many rows further on is still its floor. On a flat map
  /// every row is, even past the edge.
  [[nodiscard]] bool keeps_floor(Cell cell, int rows) const {
    return floors == 1 || unsigned(cell.y % floor_rows + rows) < unsigned(floor_rows);
  }
  /// The floors up from one cell to another.
  [[nodiscard]] int floors_between(Cell from, Cell to) const {
    return floors == 1 ? 0 : voxel_of(to).z - voxel_of(from).z;
  }
  [[nodiscard]] Cell raised(Cell cell, int by_floors) const {
    return {cell.x, cell.y + by_floors * floor_rows};
  }
  /// A block of the grid that holds every cell within so many columns, rows and floors of an area.
  [[nodiscard]] Cuboid block_around(Rect area, std::int64_t margin, int more_floors = 0) const;
  /// The least rectangle that holds a block of the grid, and so all the rows between its floors.
  [[nodiscard]] Rect rows_of(Cuboid block) const {
    if (block.empty()) return {};
    return {block.x, block.y + block.z * floor_rows, block.width,
            (block.depth - 1) * floor_rows + block.height};
  }
  /// A cell as a message shows it: x,y, or x,y,z in a volume.
  [[nodiscard]] std::string name_of(Cell cell) const;
  /// The same lattice with cells of size 1.
  [[nodiscard]] Lattice without_sizes() const;

  /// Visits the part of a block that is inside the grid, as a rectangle for each floor.
  void for_each_slice(Cuboid block, const auto& visit) const {
    const Rect area =
        Shape{shape.width, floor_rows}.around({block.x, block.y, block.width, block.height});
    const auto end = std::min<std::int64_t>(floors, std::int64_t{block.z} + block.depth);
    for (int z = std::max(block.z, 0); z < end && !area.empty(); ++z) {
      visit(Rect{area.x, area.y + z * floor_rows, area.width, area.height});
    }
  }

  [[nodiscard]] bool hexagons() const { return hex != Hex::none; }
  [[nodiscard]] bool wraps() const { return wrap != Wrap::none; }
  [[nodiscard]] bool even_rows() const { return cell_sizes.size() == 1; }
  [[nodiscard]] bool square_cells() const {
    return even_rows() && cell_sizes[0].x == cell_sizes[0].y;
  }
  [[nodiscard]] CellSize cell_size(int row) const {
    return cell_sizes[std::min(std::size_t(std::max(row, 0)), cell_sizes.size() - 1)];
  }
  /// The moves to the cells that share a side with this one.
  [[nodiscard]] MoveSet side_moves(Cell cell) const;
  /// Those of them that lead to another cell. Round a narrow map there may be several.
  [[nodiscard]] MoveSet moves_between(Cell from, Cell to) const;

  /// The cell that this is an image of. Past an edge that does not wrap, it stays outside.
  [[nodiscard]] Cell wrapped(Cell cell) const {
    return shape.contains(cell) ? cell : wrapped_from_outside(cell);
  }
  /// From one cell to the nearest image of another.
  [[nodiscard]] Cell offset(Cell from, Cell to) const;
  /// A rectangle of the grid that holds every cell within so many columns and rows of an area.
  [[nodiscard]] Rect around(Rect area, std::int64_t margin) const;
  /// The same as cells and images, with no more of them than it takes to hold the nearest of each.
  [[nodiscard]] Rect unrolled(Rect area, std::int64_t margin) const;
  /// Visits the rectangles of the grid that a rectangle of cells and images stands for.
  void for_each_piece(Rect area, const auto& visit) const {
    const Cell first = wrapped({area.x, area.y});
    for (int y = 0; y <= (wraps_y(wrap) ? shape.height : 0); y += shape.height) {
      for (int x = 0; x <= (wraps_x(wrap) ? shape.width : 0); x += shape.width) {
        const Rect piece = shape.around({first.x - x, first.y - y, area.width, area.height});
        if (!piece.empty()) visit(piece);
      }
    }
  }

  [[nodiscard]] Cell doubled(Cell cell) const {
    if (!hexagons()) return cell;
    const int shove = is_shoved(hex, cell) ? 1 : 0;
    return shoves_rows(hex) ? Cell{2 * cell.x + shove, cell.y} : Cell{cell.x, 2 * cell.y + shove};
  }
  /// The cell whose centre is at a point in doubled coordinates, or half a cell from it.
  [[nodiscard]] Cell halved(Cell point) const {
    return {point.x >> int(shoves_rows(hex)), point.y >> int(shoves_columns(hex))};
  }
  /// The least rectangle in doubled coordinates that holds the centres of an area.
  [[nodiscard]] Rect doubled(Rect area) const;
  /// How far it is round a map that wraps, in doubled coordinates.
  [[nodiscard]] Cell doubled_size() const {
    return {shape.width << int(shoves_rows(hex)), shape.height << int(shoves_columns(hex))};
  }
  /// An offset from a cell, in doubled coordinates. It points as the map is drawn.
  [[nodiscard]] Cell way(Cell from, Cell by) const { return doubled(from + by) - doubled(from); }
  /// The length of one unit of each doubled coordinate, among cells of that size.
  [[nodiscard]] CellSize pitch(CellSize size) const {
    if (!hexagons()) return size;
    const double along = size.x / 2;
    const double across = along * std::numbers::sqrt3;
    return shoves_rows(hex) ? CellSize{along, across} : CellSize{across, along};
  }

  /// The true length of a straight step that leaves a cell by an offset.
  [[nodiscard]] double step_length(Cell from, Cell by) const;
  /// The length of a way, were every row's cells of this row's size.
  [[nodiscard]] double length_in_row(int row, Cell way) const;
  /// Straight-line distance in the map's units, with the cell size of the row midway.
  [[nodiscard]] double distance(Cell a, Cell b) const {
    if (const int up = floors_between(a, b); up != 0) {
      return std::hypot(distance(raised(a, up), b), up * cell_depth);
    }
    return length_in_row((a.y + b.y) / 2, way(a, offset(a, b)));
  }
  /// The distance down a column, between two rows of doubled coordinates.
  [[nodiscard]] double rows_apart(int row, int other_row) const {
    return std::abs(row - other_row) * pitch(cell_size((row + other_row) / 2)).y;
  }
  /// The most columns apart that squares of two rows can be, and be within a distance; else -1.
  [[nodiscard]] int columns_within(int row, int other_row, double distance) const;
  /// How many cells a distance can span, at most, within a floor or else along any axis.
  [[nodiscard]] int cells_within(double distance, bool across_floors = false) const;
  [[nodiscard]] int floors_within(double distance) const {
    return int(std::min<double>(std::ceil(distance / cell_depth), floors - 1));
  }

  /// Visits the cells of its floor that are at most `reach` from `centre`, open or not, as spans of
  /// rows.
  void for_each_span_within(Cell centre, double reach, const auto& visit) const {
    const Rect box = unrolled({centre.x, centre.y, 1, 1}, cells_within(reach));
    if (hexagons()) {
      return for_each_cell(box, [&](Cell image) {
        const Cell cell = wrapped(image);
        if (keeps_floor(centre, image.y - centre.y) && distance(centre, cell) <= reach)
          visit(Rect{cell.x, cell.y, 1, 1});
      });
    }
    for (int y = box.y; y < bottom(box); ++y) {
      const int columns = columns_within(y, centre.y, reach);
      if (columns >= 0 && keeps_floor(centre, y - centre.y))
        for_each_piece({centre.x - columns, y, 2 * columns + 1, 1}, visit);
    }
  }
  void for_each_within(Cell centre, double reach, const auto& visit) const {
    for_each_span_within(centre, reach, [&](Rect span) { for_each_cell(span, visit); });
  }
  /// The same on every floor.
  void for_each_span_in_ball(Cell centre, double reach, const auto& visit) const {
    const int z = voxel_of(centre).z;
    const int most = floors_within(reach);
    for (int up = std::max(-most, -z); up <= std::min(most, floors - 1 - z); ++up) {
      const double gap = std::abs(up) * cell_depth;
      if (gap > reach) continue;
      for_each_span_within(raised(centre, up),
                           up == 0 ? reach : std::sqrt((reach - gap) * (reach + gap)), visit);
    }
  }

 private:
  [[nodiscard]] Cell wrapped_from_outside(Cell cell) const;
};

}  // namespace wayfield::detail
