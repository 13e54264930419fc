#pragma once

// Which answers go in which formats.

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "wayfield/export.hpp"

namespace wayfield::io {

inline constexpr std::array kRouteFormats = {FileFormat::csv, FileFormat::json,
                                             FileFormat::npy, FileFormat::geojson,
                                             FileFormat::gpx, FileFormat::gpkg};
/// A GeoTIFF may need a second file beside it, so it has no `encode_route`.
inline constexpr std::array kRouteFileFormats = {
    FileFormat::csv, FileFormat::json, FileFormat::npy, FileFormat::geojson,
    FileFormat::gpx, FileFormat::gpkg, FileFormat::tif, FileFormat::tiff};
inline constexpr std::array kLineFormats = {FileFormat::gpkg, FileFormat::geojson, FileFormat::gpx,
                                            FileFormat::csv};
inline constexpr std::array kPlanFormats = {FileFormat::json,    FileFormat::csv, FileFormat::txt,
                                            FileFormat::geojson, FileFormat::gpx, FileFormat::gpkg};
inline constexpr std::array kAreaFormats = {FileFormat::gpkg, FileFormat::geojson, FileFormat::csv};
inline constexpr std::array kPoseFormats = {FileFormat::csv, FileFormat::json};
inline constexpr std::array kTableFormats = {FileFormat::csv, FileFormat::json, FileFormat::npy};
inline constexpr std::array kRasterFormats = {FileFormat::csv, FileFormat::json, FileFormat::npy,
                                              FileFormat::tif, FileFormat::tiff};

[[nodiscard]] constexpr bool is_geotiff(FileFormat format) {
  return format == FileFormat::tif || format == FileFormat::tiff;
}

[[nodiscard]] constexpr bool holds_shapes(FileFormat format) {
  return format == FileFormat::geojson || format == FileFormat::gpx || format == FileFormat::gpkg;
}

/// With its dot, in lower case.
[[nodiscard]] std::string extension_of(const std::string& path);

/// The one of `formats` that a file's extension names. Refuses any other, and lists what `writer`
/// writes: those, and an extension that its caller has `also` dealt with.
[[nodiscard]] FileFormat format_of(const std::string& path, std::span<const FileFormat> formats,
                                   std::string_view writer, std::string_view also = {});

/// Refuses a format that is not among them.
void require_among(FileFormat format, std::span<const FileFormat> formats, std::string_view writer);

}  // namespace wayfield::io
