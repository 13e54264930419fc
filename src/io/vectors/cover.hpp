#pragma once

// The cells under a geometry whose coordinates are columns and rows with fractions.
//
// GDAL fills polygons. Lines and outlines are traced here, since GDAL's ALL_TOUCHED skips cells at
// corners and beside nearly upright lines, and a barrier would leak there.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "io/vectors/paths.hpp"

namespace wayfield::io {

/// The cells of one row, from `first` up to but not with `end`. All are on the map.
struct RowSpan {
  std::int32_t y;
  std::int32_t first;
  std::int32_t end;
};

/// Turns the frame's coordinates into columns and rows.
void to_cell_units(Geometry& geometry, const Frame& frame);

/// These add to `spans`, which may then overlap. The first two add the cells that an edge or a line
/// touches, and the third those of all points, lines and outlines.
void trace_edge(Point from, Point to, const Frame& frame, std::vector<RowSpan>& spans);
void trace_line(const Polyline& line, const Frame& frame, std::vector<RowSpan>& spans);
void trace(const Geometry& geometry, const Frame& frame, std::vector<RowSpan>& spans);

/// Visits each edge of a line with each cell that it touches. One vertex alone is an edge too.
void for_each_cell_along(const Polyline& line, const Frame& frame,
                         const std::function<void(const Segment&, Cell)>& visit);

/// The part of an edge that is in a cell, or on its border.
[[nodiscard]] std::optional<Segment> part_within(const Segment& edge, Cell cell,
                                                 const Frame& frame);

/// The point by which `fill` judges cell 0,0. It lies in a hexagon whether that is shoved or not.
[[nodiscard]] constexpr Point filled_point(Hex hex) {
  return {shoves_rows(hex) ? 0.75 : 0.5, shoves_columns(hex) ? 0.75 : 0.5};
}

/// Visits at least those cells of some polygons that their outlines leave out, with the position of
/// the last polygon that holds them.
void fill(std::vector<Polygon> polygons, const CellLayout& map,
          const std::function<void(std::size_t, RowSpan)>& visit);

/// Each once, row by row.
[[nodiscard]] std::vector<Cell> cells_in(std::vector<RowSpan> spans);

}  // namespace wayfield::io
