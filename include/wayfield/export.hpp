#pragma once

// Answers as files, or as their bytes. Link wayfield::io. Everything here throws `Error`.
// A file's extension gives its format, and it is written whole or not at all.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/map.hpp"
#include "wayfield/names.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// Each is named by its extension. GeoPackage and GeoTIFF need GDAL.
enum class FileFormat : std::uint8_t { csv, json, npy, geojson, gpx, gpkg, tif, tiff, txt };

template <>
inline constexpr auto kNames<FileFormat> =
    names_of("csv", "json", "npy", "geojson", "gpx", "gpkg", "tif", "tiff", "txt");

/// As csv or npy, the cells of its path, or a vehicle's curve in cells with fractions; as json, the
/// whole answer; as geojson, gpx or gpkg, its lines with its measures. Only json takes an answer
/// with no path. The csv of a timed route also has each cell's tick.
[[nodiscard]] std::string encode_route(const Route& route, MapView map, FileFormat format);
/// It also takes tif: a raster with 1 in each cell that the route crosses, and nodata elsewhere.
void save_route(const Route& route, MapView map, const std::filesystem::path& file);

/// Appends a route's JSON as one line. It allocates nothing but `text`, which suits a batch.
void append_json(std::string& text, const Route& route, MapView map);

/// A route's `poses`, as csv or json. A vehicle's have a direction too: 1, or -1 in reverse.
[[nodiscard]] std::string encode_poses(const Route& route, MapView map, FileFormat format);
void save_poses(const Route& route, MapView map, const std::filesystem::path& file);

enum class FieldRaster : std::uint8_t { costs, directions, nearest };

template <>
inline constexpr auto kNames<FieldRaster> = names_of("costs", "directions", "nearest");

/// A number for each cell of the grid, as csv, json, npy or tif. The threads of `work` compress a
/// GeoTIFF, and its `progress` cannot cancel. The `names` of the places become the category names
/// of a GeoTIFF of the nearest. For a volume, npy and json have the axes z, y and x, csv has a row
/// of x, y, z and value for each cell, and tif is refused.
void save_field(const Field& field, MapView map, const std::filesystem::path& file,
                FieldRaster raster = FieldRaster::costs, const Work& work = {},
                std::span<const std::string> names = {});

/// Any numbers, written as a field's costs are. They are those of the cells of `bounds`, row by
/// row. Infinity marks a cell that has none, like those outside `bounds`.
void save_raster(std::span<const double> values, Rect bounds, MapView map,
                 const std::filesystem::path& file, const Work& work = {});

/// For a field at any angle, as csv, json or npy: a row of x, y and the two numbers of its
/// `Field::corner` for each cell that has one. The `progress` of `work` cannot cancel.
void save_corners(const Field& field, const std::filesystem::path& file, const Work& work = {});

/// What GDAL adds to a GeoTIFF's name to find its side files, which a new GeoTIFF makes outdated.
[[nodiscard]] std::vector<std::string> geotiff_side_suffixes();

}  // namespace wayfield
