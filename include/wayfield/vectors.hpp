#pragma once

/// @file
/// Points, lines and polygons, as GIS files hold them. Link `wayfield::io`. Bad input throws
/// `Error`.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/map.hpp"

namespace wayfield {

/// A line through some points.
using Polyline = std::vector<Point>;
/// The outer ring and then its holes. A ring's last point repeats its first.
using Polygon = std::vector<Polyline>;

/// Any mix of points, lines and polygons, so that this one type can hold every simple feature.
struct Geometry {
  std::vector<Point> points{};
  std::vector<Polyline> lines{};
  std::vector<Polygon> polygons{};

  /// Whether the geometry has no parts.
  [[nodiscard]] bool empty() const { return points.empty() && lines.empty() && polygons.empty(); }
};

/// What a column holds for one feature: nothing, a number or a text.
using Attribute = std::variant<std::monostate, double, std::string>;

/// A shape with its attributes.
struct VectorFeature {
  Geometry geometry{};
  std::vector<Attribute> attributes{};  ///< One for each of its layer's `columns`.
};

/// A named table of features.
struct VectorLayer {
  std::string name{};
  std::string crs{};  ///< Its coordinate system, or empty if it names none.
  std::vector<std::string> columns{};
  std::vector<VectorFeature> features{};

  /// The index of the column with exactly this name, or else of a column whose name differs only in
  /// letter case.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view heading) const;
};

/// What to read from a GPX file if no layer is named. `points` reads its waypoints, or the points
/// of its routes or tracks if it has no waypoints. `lines` reads its routes or tracks as lines.
enum class GpxPart : std::uint8_t { points, lines };

/// The answer of `read_vector_file`.
struct VectorFile {
  VectorLayer layer{};
  std::vector<std::string> files{};  ///< The path of each file that was read.
};

/// The path part of "FILE" or "FILE:LAYER", if that file or folder exists.
[[nodiscard]] std::optional<std::string> vector_file_in(const std::string& name);

/// Reads "FILE:LAYER", or the only layer of "FILE" that has features. It may be any local file that
/// GDAL reads. Curves become short straight edges. A feature whose shape is null or empty is kept,
/// with an empty geometry, so that messages can count features from 1 as the file does.
[[nodiscard]] VectorFile read_vector_file(const std::string& name, GpxPart gpx = GpxPart::lines);

/// Where a map's cells lie, which is all that is needed to place a geometry on the map.
struct CellLayout {
  /// The layout of a map.
  CellLayout(const Map& map) : CellLayout(MapView(map)) {}
  /// The layout of a view of a map.
  CellLayout(MapView map);
  /// The layout of a grid of this size, with an optional frame.
  CellLayout(std::int32_t columns, std::int32_t rows, const std::optional<Frame>& its_frame,
             Hex hex = Hex::none, Systems* its_systems = nullptr);

  /// Includes the grid's size. If the map has no frame, the centres of cells are whole numbers.
  Frame frame;
  bool has_frame;
  Systems* systems;  ///< If it is null, GDAL converts coordinates.
  CutEdges cut_edges{};
};

/// Converts a layer to a map's frame. An edge is straight in the layer's own coordinates, so it
/// gains the points that it needs to keep its course. A line or a polygon is repeated wherever a
/// full turn round the Earth brings it onto the map. Its parts that are off the map may be cut
/// away, even if that leaves nothing. Every feature and every point keeps its index. A point that
/// cannot be converted becomes infinite.
///
/// `coords` says what the numbers mean if the layer names no coordinate system, or claims degrees
/// but holds numbers that cannot be degrees. By default, they are in the map's frame. Errors name
/// the feature, but not the layer.
[[nodiscard]] VectorLayer in_map_frame(VectorLayer layer, const CellLayout& map,
                                       std::optional<Coords> coords = {});

/// The cells under a geometry that is in the map's frame, row by row and without repeats. A point
/// gets the cell that holds it. A line gets every cell that it touches, even at a corner, so its
/// cells join side to side. A polygon gets every cell that it overlaps, however little.
[[nodiscard]] std::vector<Cell> cells_under(const Geometry& geometry, const CellLayout& map);

}  // namespace wayfield
