#pragma once

// A part of a raster, perhaps at another resolution.

#include <vector>

#include "io/gis/gdal.hpp"
#include "io/gis/interpret.hpp"

namespace wayfield::io {

/// Refuses a window or a resolution that means nothing on any file.
void check_window(const LoadOptions& options);

/// Points along the edge of the window, in the frame of `placement`. It is not given in cells.
[[nodiscard]] std::vector<Point> window_outline(const Source& source, const LoadOptions& options,
                                                const Placement& placement, Systems& systems);

/// How many columns and rows make `resolution` metres on the ground, about one column and row.
[[nodiscard]] Point cells_in_resolution(const Source& source, const LoadOptions& options,
                                        Placement placement, Point about, Systems& systems);

/// Sets the size of a map. Refuses one that is past the limits, or needs more memory than there is.
void set_size_within_memory(Gdal& gdal, const Source& source, double width, double height,
                            std::size_t value_size, Reading& reading);

/// Reads what the `window` and the `resolution` of the options ask for, and no other cells.
void read_window(Gdal& gdal, Source& source, const LoadOptions& options, GisRaster& raster,
                 Reading& reading);

}  // namespace wayfield::io
