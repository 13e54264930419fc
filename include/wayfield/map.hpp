#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

/// Where the cells lie in their file's own coordinates.
struct Frame {
  Point origin{};      ///< The outer corner of cell 0,0.
  Point column{1, 0};  ///< The step from a cell to the one on its right.
  Point row{0, 1};     ///< The step from a cell to the one below it.
  std::string unit{};  ///< Of lengths, not of coordinates: "m" on a map in degrees too.
  std::string crs{};   ///< The coordinate system as WKT, if it is known.

  [[nodiscard]] constexpr Point centre(Cell cell) const {
    const double x = cell.x + 0.5;
    const double y = cell.y + 0.5;
    return {origin.x + x * column.x + y * row.x, origin.y + x * column.y + y * row.y};
  }

  /// The point as a column and a row with fractions.
  [[nodiscard]] constexpr Point in_cells(Point point) const {
    const double x = point.x - origin.x;
    const double y = point.y - origin.y;
    const double area = column.x * row.y - column.y * row.x;
    return {(x * row.y - y * row.x) / area, (y * column.x - x * column.y) / area};
  }

  /// The cell that holds the point. It may be outside the grid, as it is for NaN. A point
  /// on a border, to a millionth of a cell, is in the later column or row.
  [[nodiscard]] Cell cell_at(Point point) const;
};

/// The cells that bear one character.
struct Marker {
  std::string name{};
  std::vector<Cell> cells{};
};

/// A grid as a file gave it: with its format's usual rules, and its markers.
struct Map {
  Grid grid;
  Rules rules{};
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  std::string format{};                 ///< Such as "maze" or "npy".
  std::vector<Marker> markers{};        ///< Those of `LoadOptions::markers` that some cell bears.
  std::optional<Frame> frame{};         ///< None where the file knows only cells.
  std::vector<std::string> warnings{};  ///< What its user should hear about how it was read.
  std::vector<std::string> files{};     ///< The path of each file that was read.
  /// If a raster leaves the unit of its heights in doubt, this says why, and `rules.z_scale` is
  /// NaN. A pathfinder refuses those rules until the caller sets it.
  std::string z_scale_needed{};
};

}  // namespace wayfield
