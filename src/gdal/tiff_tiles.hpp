#pragma once

// GDAL writes all that a GeoTIFF says of itself, but takes no tile that is compressed already. So
// the tiles are added here, as TIFF 6.0 and Adobe's Technical Note 3 describe them.

#include <cpl_vsi.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gdal/support.hpp"

namespace wayfield::gdal {

inline constexpr std::size_t kTileSide = 256;
inline constexpr std::size_t kTileCells = kTileSide * kTileSide;

/// What is stored in place of each number. The values are those of the TIFF tag.
enum class Predictor : std::uint8_t {
  none = 1,
  difference = 2,   ///< From the number to its left, with both taken for whole numbers.
  byte_planes = 3,  ///< A row's highest bytes come first, and each is less the one before.
};

/// Compresses tiles of `T`, one at a time, and keeps its memory for the next.
template <class T>
class TilePacker {
 public:
  /// The bytes hold until the next call.
  std::span<const std::uint8_t> pack(std::span<const T> tile, Predictor predictor);

 private:
  std::vector<std::uint64_t> predicted_ =
      std::vector<std::uint64_t>(kTileCells * sizeof(T) / sizeof(std::uint64_t));
  std::vector<std::uint8_t> stream_;
};

/// A tiled TIFF that GDAL has just made, on this machine, and that has no tiles yet.
class TileFile {
 public:
  explicit TileFile(const std::string& path);

  /// They come row by row.
  void append(std::span<const std::uint8_t> tile);
  /// Enters the tiles in the file's directory, and closes it.
  void finish();

 private:
  [[nodiscard]] std::uint64_t number_at(std::uint64_t position, std::size_t bytes);
  void fill_tag(unsigned tag, const std::vector<std::uint64_t>& numbers);

  Owned<VSILFILE*, VSIFCloseL> file_;
  std::vector<std::uint64_t> offsets_;
  std::vector<std::uint64_t> sizes_;
};

}  // namespace wayfield::gdal
