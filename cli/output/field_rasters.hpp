#pragma once

#include <functional>
#include <span>
#include <string>

#include "output/raster_files.hpp"
#include "wayfield/field.hpp"

namespace wayfield::cli {

/// Fills one row of the map. It may refer to its field.
using FillRow = std::function<void(int y, std::span<double> row)>;

[[nodiscard]] FillRow rows_of_costs(const Field& field);
[[nodiscard]] FillRow rows_of_directions(const Field& field);
[[nodiscard]] FillRow rows_of_nearest(const Field& field);

/// One of the field's rasters, and the file that its flag names, if any.
struct RasterOutput {
  std::string flag;
  io::NumberType type;
  FillRow (*rows_of)(const Field& field);
  std::string path{};
  const RasterFormat* format = nullptr;
  io::OutputFile* file = nullptr;

  void write(const Field& field, const Map& map, double highest, unsigned threads) const;
};

}  // namespace wayfield::cli
