#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

/// Where the cells lie in their file's own coordinates. The steps may be slanted, as those of an
/// isometric map are.
struct Frame {
  Point origin{};       ///< Half a column and half a row before the centre of cell 0,0, unshoved.
  Point column{1, 0};   ///< The step from one column to the next.
  Point row{0, 1};      ///< The step from one row to the next.
  std::string unit{};   ///< Of lengths, not of coordinates: "m" on a map in degrees too.
  std::string crs{};    ///< The coordinate system as WKT, if it is known.
  Hex hex = Hex::none;  ///< Which rows are shoved by half a `column`, or columns by half a `row`.
  std::int32_t width = 0;  ///< Of the grid, so that `cell_at` knows its outer edges.
  std::int32_t height = 0;

  /// Where a column and a row with fractions lie. Nothing is shoved.
  [[nodiscard]] constexpr Point at(Point cells) const {
    return {origin.x + cells.x * column.x + cells.y * row.x,
            origin.y + cells.x * column.y + cells.y * row.y};
  }

  /// The reverse of `at`.
  [[nodiscard]] constexpr Point in_cells(Point point) const {
    const double x = point.x - origin.x;
    const double y = point.y - origin.y;
    const double area = column.x * row.y - column.y * row.x;
    return {(x * row.y - y * row.x) / area, (y * column.x - x * column.y) / area};
  }

  /// A cell's centre as a column and a row with fractions.
  [[nodiscard]] constexpr Point centre_in_cells(Cell cell) const {
    const bool shoved = is_shoved(hex, cell);
    return {cell.x + (shoved && shoves_rows(hex) ? 1 : 0.5),
            cell.y + (shoved && shoves_columns(hex) ? 1 : 0.5)};
  }

  [[nodiscard]] constexpr Point centre(Cell cell) const { return at(centre_in_cells(cell)); }

  /// The cell that holds the point; of hexagons, the one with the nearest centre. It may be outside
  /// the grid, as it is for NaN. A point on a border, to a millionth of a cell, is in the later
  /// column or row, but one on the grid's outer edge is in the cell inside.
  [[nodiscard]] Cell cell_at(Point point) const;
};

/// What the numbers of a place mean: a column and a row, a point of the map's frame, or a longitude
/// and a latitude in WGS 84.
enum class Coords : std::uint8_t { cell, map, lonlat };

/// The cells that bear one character, number or colour, or that lie under objects of one name.
struct Marker {
  std::string name{};
  std::vector<Cell> cells{};
};

/// The edges of a window beyond which its file goes on. The top is row 0.
struct CutEdges {
  bool left = false;
  bool top = false;
  bool right = false;
  bool bottom = false;
  /// Beyond the other edges the ground is blank, as round a file of features. No route gains by
  /// going there, but a place may lie there.
  bool blank_beyond = false;

  [[nodiscard]] constexpr bool any() const {
    return left || top || right || bottom || blank_beyond;
  }
};

/// The lines and polygons that were burnt as walls. Snapping tells their sides apart by this.
struct BurntWalls {
  /// In columns and rows with fractions.
  struct Side {
    Point from{};
    Point to{};
    std::int32_t polygon = -1;  ///< The number of the one that it outlines, or -1 in a line.
  };

  std::vector<Side> sides{};
  std::vector<Rect> cells{};  ///< Those that nothing else blocks, as parts of rows.
};

/// How a ROS map's occupancy became its cells. An update reads a changed window in the same way.
struct OccupancyReading {
  bool from_costmap = false;  ///< Whether its values were a Nav2 cost map's, and not percent.
  std::uint8_t unknown = 0;   ///< The percent that unknown space counts as.
  std::uint8_t lethal = 0;    ///< The least percent that is a wall in a message.
  std::vector<std::uint8_t> keep_out{};  ///< The masks' percent on each cell; empty without masks.
};

/// A grid as a file gave it: with its format's usual rules, and its markers.
struct Map {
  Grid grid;
  Rules rules{};
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  std::string format{};  ///< Such as "maze" or "npy".
  /// Those of `LoadOptions::markers` that some cell bears; of a Tiled map, all its named objects.
  std::vector<Marker> markers{};
  std::optional<Frame> frame{};         ///< None where the file knows only cells.
  std::vector<std::string> warnings{};  ///< What its user should hear about how it was read.
  std::vector<std::string> files{};     ///< The path of each file that was read.
  /// If a raster leaves the unit of its heights in doubt, this says why, and `rules.z_scale` is
  /// NaN. A pathfinder refuses those rules until the caller sets it.
  std::string z_scale_needed{};
  CutEdges cut_edges{};
  BurntWalls burnt_walls{};
  std::optional<OccupancyReading> occupancy{};  ///< Only of a map that `update_occupancy` takes.
};

class Systems;

/// What an answer is explained, measured, drawn and written against. It refers to a `Map`, or to
/// the same parts kept elsewhere, which must outlive it.
struct MapView {
  MapView(const Map& map) : MapView(map.grid, map.rules, map.frame ? &*map.frame : nullptr) {
    format = map.format;
    cut_edges = map.cut_edges;
    burnt_walls = &map.burnt_walls;
  }
  MapView(const Grid& its_grid, const Rules& its_rules, const Frame* its_frame = nullptr,
          Systems* its_systems = nullptr)
      : grid(its_grid), rules(its_rules), frame(its_frame), systems(its_systems) {}

  const Grid& grid;
  const Rules& rules;
  const Frame* frame;         ///< Null where there are only cells.
  Systems* systems;           ///< Converts longitudes and latitudes. If it is null, GDAL does.
  std::string_view format{};  ///< Pictures show the characters of "letters" and "digits".
  CutEdges cut_edges{};       ///< As in a `Map`, like the next.
  const BurntWalls* burnt_walls = nullptr;
};

}  // namespace wayfield
