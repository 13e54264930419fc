#pragma once

/// @file
/// Answers as GIS features with attributes, and the files that hold them. Link `wayfield::io`. Bad
/// input throws `Error`.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

/// A column in the attribute table of a layer.
struct OutputColumn {
  /// The type of a column's values.
  enum class Type : std::uint8_t { text, real, integer };

  std::string name{};
  Type type = Type::real;
};

/// A shape in the map's frame, with its attributes. The shape is empty if there is no answer.
struct OutputFeature {
  std::vector<Track> lines{};
  std::vector<Polygon> polygons{};
  /// A value for each column. It has the column's type, or is empty.
  std::vector<Attribute> attributes{};
};

/// A named table of features, such as `layer_of` makes and `save_layers` writes.
struct OutputLayer {
  /// The kind of shape that the features have.
  enum class Kind : std::uint8_t { lines, lines_with_heights, polygons };

  std::string name{};
  Kind kind = Kind::lines;
  std::vector<OutputColumn> columns{};
  std::vector<OutputFeature> features{};
};

/// Returns layers as the content of a file. gpkg uses the map's coordinate system, and geojson and
/// gpx use WGS 84. csv holds only the attributes. Only gpkg accepts several layers, and gpx accepts
/// only lines.
[[nodiscard]] std::string encode_layers(std::vector<OutputLayer> layers, MapView map,
                                        FileFormat format);

/// Writes layers to a file. It replaces an existing GeoPackage only if that holds nothing but
/// earlier answers with the same names as these layers.
void save_layers(std::vector<OutputLayer> layers, MapView map, const std::filesystem::path& file);
/// Like `save_layers`, for one layer.
void save_layer(OutputLayer layer, MapView map, const std::filesystem::path& file);

}  // namespace wayfield
