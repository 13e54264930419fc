#pragma once

/// @file
/// Writes routes and fields to files, or to bytes in memory. A file's extension gives its format. A
/// file is written completely or not at all. Link `wayfield::io`. Bad input throws `Error`.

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

/// A format for output, named by its extension. GeoPackage and GeoTIFF need GDAL.
enum class FileFormat : std::uint8_t { csv, json, npy, geojson, gpx, gpkg, tif, tiff, txt };

template <>
inline constexpr auto kNames<FileFormat> =
    names_of("csv", "json", "npy", "geojson", "gpx", "gpkg", "tif", "tiff", "txt");

/// Returns a route as the content of a file. csv and npy hold the cells of the path, or a vehicle's
/// curve in fractional cells. The csv of a timed route also has each cell's tick. json holds the
/// whole answer. geojson, gpx and gpkg hold the route's lines and its measures. Only json accepts
/// an answer that has no path.
[[nodiscard]] std::string encode_route(const Route& route, MapView map, FileFormat format);
/// Writes a route in any format of `encode_route`, or as tif: a raster with 1 in each cell that the
/// route crosses, and no-data elsewhere.
void save_route(const Route& route, MapView map, const std::filesystem::path& file);

/// Appends a route's JSON as one line. It allocates no memory except to grow `text`, so it suits
/// large batches.
void append_json(std::string& text, const Route& route, MapView map);

/// Returns a route's `poses` as csv or json. A vehicle's poses also have a direction: 1 forward, or
/// -1 in reverse.
[[nodiscard]] std::string encode_poses(const Route& route, MapView map, FileFormat format);
/// Writes the output of `encode_poses` to a file.
void save_poses(const Route& route, MapView map, const std::filesystem::path& file);

/// Which values of a field `save_field` writes.
enum class FieldRaster : std::uint8_t { costs, directions, nearest };

template <>
inline constexpr auto kNames<FieldRaster> = names_of("costs", "directions", "nearest");

/// Writes a number for each cell of the grid, as csv, json, npy or tif. The threads of `work`
/// compress a GeoTIFF, and its `progress` cannot cancel the call. In a GeoTIFF of `nearest`, the
/// `names` of the places become category names.
///
/// For a volume, npy and json have the axes z, y and x. csv has a row of x, y, z and value for each
/// cell, and tif is refused.
void save_field(const Field& field, MapView map, const std::filesystem::path& file,
                FieldRaster raster = FieldRaster::costs, const Work& work = {},
                std::span<const std::string> names = {});

/// Writes any numbers in the way that `save_field` writes costs. `values` lists the cells of
/// `bounds`, row by row. Infinity marks a cell with no value, and cells outside `bounds` have none.
void save_raster(std::span<const double> values, Rect bounds, MapView map,
                 const std::filesystem::path& file, const Work& work = {});

/// Writes the corners of an any-angle field, as csv, json or npy. Each cell that has a
/// `Field::corner` gets a row with the cell's x and y, and then the corner's. The `progress` of
/// `work` cannot cancel the call.
void save_corners(const Field& field, const std::filesystem::path& file, const Work& work = {});

/// The suffixes that GDAL adds to a GeoTIFF's name to find its side files. Writing a new GeoTIFF
/// makes those files outdated.
[[nodiscard]] std::vector<std::string> geotiff_side_suffixes();

}  // namespace wayfield
