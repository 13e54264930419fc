#pragma once

/// @file
/// A map: a grid together with its rules, its markers and its coordinates.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

/// Converts between cells and the coordinates of their file, such as metres or degrees. Rows and
/// columns may be slanted, as on an isometric map.
struct Frame {
  /// The point half a column and half a row before the centre of cell 0,0, ignoring any shift of
  /// hexagons.
  Point origin{};
  Point column{1, 0};  ///< The step from one column to the next.
  Point row{0, 1};     ///< The step from one row to the next.
  /// The unit of lengths, not of coordinates. It is "m" even on a map in degrees.
  std::string unit{};
  std::string crs{};        ///< The coordinate system as WKT, if it is known.
  Hex hex = Hex::none;      ///< Which rows or columns of hexagons are shifted by half a cell.
  std::int32_t width = 0;   ///< The grid's width, which tells `cell_at` where the outer edges are.
  std::int32_t height = 0;  ///< The grid's height.

  /// The coordinates of a fractional column and row. It ignores the shift of hexagons.
  [[nodiscard]] constexpr Point at(Point cells) const {
    return {origin.x + cells.x * column.x + cells.y * row.x,
            origin.y + cells.x * column.y + cells.y * row.y};
  }

  /// The fractional column and row of a point. This is the inverse of `at`.
  [[nodiscard]] constexpr Point in_cells(Point point) const {
    const double x = point.x - origin.x;
    const double y = point.y - origin.y;
    const double area = column.x * row.y - column.y * row.x;
    return {(x * row.y - y * row.x) / area, (y * column.x - x * column.y) / area};
  }

  /// A cell's centre as a fractional column and row.
  [[nodiscard]] constexpr Point centre_in_cells(Cell cell) const {
    const bool shoved = is_shoved(hex, cell);
    return {cell.x + (shoved && shoves_rows(hex) ? 1 : 0.5),
            cell.y + (shoved && shoves_columns(hex) ? 1 : 0.5)};
  }

  /// The coordinates of a cell's centre.
  [[nodiscard]] constexpr Point centre(Cell cell) const { return at(centre_in_cells(cell)); }

  /// The cell that holds a point, or the hexagon with the nearest centre. The result may be outside
  /// the grid, and always is for NaN. A point within a millionth of a cell of a border belongs to
  /// the later column or row. A point on the grid's outer edge belongs to the cell inside.
  [[nodiscard]] Cell cell_at(Point point) const;
};

/// What the two numbers of a position mean: a column and a row (`cell`), coordinates in the map's
/// frame (`map`), or a longitude and a latitude in WGS 84 (`lonlat`).
enum class Coords : std::uint8_t { cell, map, lonlat };

/// A named set of cells: those that hold one character, number or colour, or that lie under the
/// objects with one name.
struct Marker {
  std::string name{};
  std::vector<Cell> cells{};
};

/// For a map that is a window of a larger file: the edges beyond which the file continues. The top
/// is row 0.
struct CutEdges {
  bool left = false;
  bool top = false;
  bool right = false;
  bool bottom = false;
  /// Beyond the remaining edges the ground is blank, as it is round a file of features. No route
  /// gains by going there, but a place may lie there.
  bool blank_beyond = false;

  /// Whether any member is true.
  [[nodiscard]] constexpr bool any() const {
    return left || top || right || bottom || blank_beyond;
  }
};

/// The lines and polygons that were made into walls. Snapping uses them to keep a place on its own
/// side.
struct BurntWalls {
  /// One straight segment, in fractional columns and rows.
  struct Side {
    Point from{};
    Point to{};
    /// The number of the polygon that it outlines, or -1 if it is part of a line.
    std::int32_t polygon = -1;
  };

  std::vector<Side> sides{};
  std::vector<Rect> cells{};  ///< The cells that only these walls block, as runs along rows.
};

/// Records how a ROS map's values became cells, so that `update_occupancy` can read new values in
/// the same way.
struct OccupancyReading {
  /// Whether the values came from a Nav2 cost map, and were not percentages.
  bool from_costmap = false;
  std::uint8_t unknown = 0;  ///< The percentage that unknown space counts as.
  std::uint8_t lethal = 0;   ///< The lowest percentage that is a wall in a message.
  /// The masks' percentage for each cell. It is empty without masks.
  std::vector<std::uint8_t> keep_out{};
};

/// What `load` returns: a grid, the default rules of its format, and whatever else the file held.
struct Map {
  Grid grid;                   ///< The cells.
  Rules rules{};               ///< The default rules for this kind of file. You may change them.
  std::vector<Cell> starts{};  ///< The starts that the file marks.
  std::vector<Cell> goals{};   ///< The goals that the file marks.
  std::string format{};        ///< The file's format, such as "maze" or "npy".
  /// The `LoadOptions::markers` that occur in the map. A Tiled map lists all its named objects.
  std::vector<Marker> markers{};
  std::optional<Frame> frame{};  ///< The map's coordinates, if the file has any besides cells.
  std::vector<std::string> warnings{};  ///< Messages for the user about how the file was read.
  std::vector<std::string> files{};     ///< The path of each file that was read.
  /// If the unit of a raster's heights is unclear, this says why, and `rules.z_scale` is NaN. A
  /// pathfinder refuses the rules until you set `z_scale`.
  std::string z_scale_needed{};
  CutEdges cut_edges{};
  BurntWalls burnt_walls{};
  /// Set only for a map that `update_occupancy` accepts.
  std::optional<OccupancyReading> occupancy{};
};

class Systems;

/// A view of a map, for the functions that explain, measure, draw and write answers. A `Map`
/// converts to it automatically. The data that it refers to must outlive it.
struct MapView {
  /// Views a whole map.
  MapView(const Map& map) : MapView(map.grid, map.rules, map.frame ? &*map.frame : nullptr) {
    format = map.format;
    cut_edges = map.cut_edges;
    burnt_walls = &map.burnt_walls;
  }
  /// Views a grid, rules and a frame that you keep separately.
  MapView(const Grid& its_grid, const Rules& its_rules, const Frame* its_frame = nullptr,
          Systems* its_systems = nullptr)
      : grid(its_grid), rules(its_rules), frame(its_frame), systems(its_systems) {}

  const Grid& grid;
  const Rules& rules;
  const Frame* frame;  ///< Null if the map has no coordinates besides cells.
  Systems* systems;    ///< Converts longitudes and latitudes. If it is null, GDAL converts them.
  /// See `Map::format`. Pictures of "letters" and "digits" show their characters.
  std::string_view format{};
  CutEdges cut_edges{};                     ///< See `Map::cut_edges`.
  const BurntWalls* burnt_walls = nullptr;  ///< See `Map::burnt_walls`.
};

}  // namespace wayfield
