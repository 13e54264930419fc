#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "io/write/sink.hpp"
#include "wayfield/cell.hpp"
#include "wayfield/export.hpp"

namespace wayfield::io {

enum class NumberType : std::uint8_t { float64, int32, uint8 };

/// Numbers to write, fetched a row at a time so that no second copy of them all is made.
struct Raster {
  std::size_t width = 0;
  std::size_t height = 0;
  NumberType type = NumberType::float64;
  std::function<void(std::size_t y, std::span<double> row)> fill_row{};
  double highest = kInfinity;  ///< No finite number is above it, so a format may use fewer bits.
  unsigned threads = 1;        ///< The most that may compress it; 0 is every core.
  double lowest = 0;           ///< No cost is below it.
  std::size_t floors = 0;      ///< Of a volume, whose `height` is the rows of them all; else 0.
};

/// With no headings; infinity is inf. A volume has headings, and a row for each cell.
void write_csv(Sink& file, const Raster& raster);
/// An array of rows, or of floors that are such arrays; infinity is null.
void write_json(Sink& file, const Raster& raster);
void write_npy(Sink& file, const Raster& raster);

/// One of those three.
void write_numbers(Sink& file, const Raster& raster, FileFormat format);

}  // namespace wayfield::io
