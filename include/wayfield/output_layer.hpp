#pragma once

// Answers as features with attributes, and the files that hold them. Link wayfield::io. Everything
// here throws `Error`.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

struct OutputColumn {
  enum class Type : std::uint8_t { text, real, integer };

  std::string name{};
  Type type = Type::real;
};

/// It lies in the map's frame, as `tracks_of` does. It has no shape where there is no answer.
struct OutputFeature {
  std::vector<Track> lines{};
  std::vector<Polygon> polygons{};
  std::vector<Attribute> attributes{};  ///< One for each column, of its type or else empty.
};

struct OutputLayer {
  enum class Kind : std::uint8_t { lines, lines_with_heights, polygons };

  std::string name{};
  Kind kind = Kind::lines;
  std::vector<OutputColumn> columns{};
  std::vector<OutputFeature> features{};
};

/// As gpkg, in the map's coordinate system; as geojson or gpx, in WGS 84; as csv, the attributes
/// alone. Only gpkg takes several layers, and gpx takes only lines.
[[nodiscard]] std::string encode_layers(std::vector<OutputLayer> layers, MapView map,
                                        FileFormat format);

/// A GeoPackage is replaced only if it holds nothing but earlier answers with these layers' names.
void save_layers(std::vector<OutputLayer> layers, MapView map, const std::filesystem::path& file);
void save_layer(OutputLayer layer, MapView map, const std::filesystem::path& file);

}  // namespace wayfield
