#pragma once

// The functions behind `io::Gdal`, which describes them. They throw `Failure`.

#include "gdal/support.hpp"

namespace wayfield::gdal {

std::unique_ptr<io::GisRaster> open_raster(const io::GisFile& file, int band);
VectorLayer attribute_table(const io::GisFile& file);
VectorFile read_vectors(const io::GisFile& file, const std::string& layer, GpxPart gpx);
std::vector<std::int32_t> rasterise(std::span<const Polygon> polygons, std::int32_t width,
                                    std::int32_t height);

std::optional<Crs> find_crs(const std::string& name);
bool same_crs(const std::string& one, const std::string& other);
Conversion conversion(const std::string& from, const std::string& to);
Conversion unprojection(const std::string& crs);

inline constexpr const char* kUnwritten = "cannot be written";

std::string crs_beside_geotiff(const std::string& crs);
std::string write_geotiff(const std::string& path, const io::Raster& raster,
                          const std::optional<Frame>& frame);
std::string encode_geopackage(std::span<const OutputLayer> layers, const std::string& crs);
std::vector<std::string> layers_at_stake(const io::GisFile& file,
                                         std::span<const std::string> replaced);
std::vector<Polygon> within_one_turn(std::span<const Polygon> polygons);

/// Runs `job` where it cannot reach the network, and waits for it.
void run_offline(const std::function<void()>& job);

}  // namespace wayfield::gdal
