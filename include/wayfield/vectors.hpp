#pragma once

// Points, lines and polygons, as GIS files hold them. Link wayfield::io. Bad input throws `Error`.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/map.hpp"

namespace wayfield {

using Polyline = std::vector<Point>;
/// The outer ring and then its holes. A ring's last point repeats its first.
using Polygon = std::vector<Polyline>;

/// Any mix of parts, so that one type holds every simple feature.
struct Geometry {
  std::vector<Point> points{};
  std::vector<Polyline> lines{};
  std::vector<Polygon> polygons{};

  [[nodiscard]] bool empty() const { return points.empty() && lines.empty() && polygons.empty(); }
};

/// What a column holds for one feature: nothing, a number or a text.
using Attribute = std::variant<std::monostate, double, std::string>;

struct VectorFeature {
  Geometry geometry{};
  std::vector<Attribute> attributes{};  ///< One for each of its layer's `columns`.
};

struct VectorLayer {
  std::string name{};
  std::string crs{};  ///< Empty if it names none.
  std::vector<std::string> columns{};
  std::vector<VectorFeature> features{};

  /// The position of the column with just this name, or else of one that differs only in case.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view heading) const;
};

/// What a GPX file gives where no layer is named: its waypoints, or with none the points of its
/// routes or tracks; or its routes or tracks as lines.
enum class GpxPart : std::uint8_t { points, lines };

struct VectorFile {
  VectorLayer layer{};
  std::vector<std::string> files{};  ///< The path of each file that was read.
};

/// The path in "FILE" or "FILE:LAYER", if there is such a file or folder.
[[nodiscard]] std::optional<std::string> vector_file_in(const std::string& name);

/// Reads "FILE:LAYER", or the only layer of "FILE" that has features. It may be any local file that
/// GDAL reads. Curves become short straight edges. A feature whose shape is null or empty is kept,
/// with an empty geometry, so that messages can count features from 1 as the file does.
[[nodiscard]] VectorFile read_vector_file(const std::string& name, GpxPart gpx = GpxPart::lines);

/// Where a map's cells lie, which is all that a geometry needs to know of it.
struct CellLayout {
  CellLayout(const Map& map) : CellLayout(MapView(map)) {}
  CellLayout(MapView map);
  CellLayout(std::int32_t columns, std::int32_t rows, const std::optional<Frame>& its_frame,
             Hex hex = Hex::none, Systems* its_systems = nullptr);

  /// It knows the grid's size. For a map with no frame, the centres of cells are whole numbers.
  Frame frame;
  bool has_frame;
  Systems* systems;  ///< If it is null, GDAL converts coordinates.
  CutEdges cut_edges{};
};

/// Moves a layer into a map's frame. An edge is straight in the layer's own coordinates, and gains
/// the points that it needs to keep its course. A line or a polygon is repeated wherever a turn
/// round the Earth brings it onto the map, and its parts off the map may be cut away, all of them
/// too. Every feature keeps its position, and so does every point, which becomes infinite if it has
/// no place in the frame.
///
/// `coords` says what the numbers mean if the layer names no coordinate system, or claims degrees
/// that they cannot be. Without it they are the frame's. Errors name a feature, but not the layer.
[[nodiscard]] VectorLayer in_map_frame(VectorLayer layer, const CellLayout& map,
                                       std::optional<Coords> coords = {});

/// The map's cells under a geometry that is in its frame: each once, row by row. A point has the
/// cell that holds it, a line every cell that it touches, if only at a corner, and a polygon every
/// cell that it overlaps, however little. So the cells of a line join side to side.
[[nodiscard]] std::vector<Cell> cells_under(const Geometry& geometry, const CellLayout& map);

}  // namespace wayfield
