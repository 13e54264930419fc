#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/write/raster.hpp"
#include "output/outputs.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::cli {

/// The file for a raster that a flag names, if it names one.
struct RasterOutput {
  std::string flag;
  std::optional<FieldRaster> raster{};  ///< Which of a field's it is for, if any.
  std::string path{};
  FileFormat format{};
  io::OutputFile* file = nullptr;
  std::vector<std::string> categories{};  ///< The names of its numbers, for a GeoTIFF.

  /// Refuses an extension that names none.
  void choose_format();
  /// Opens the file among `outputs`, with a GeoTIFF's side files.
  void open(Outputs& outputs, const Map& map);
  void write(const Field& field, const Map& map, unsigned threads) const;
  void write(const RouteCounts& counts, const Map& map, unsigned threads) const;
  void write(io::Raster numbers, const Map& map, unsigned threads) const;
};

}  // namespace wayfield::cli
