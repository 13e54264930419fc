// A camera stores its pixels as its sensor saw them, and notes in an Exif tag how it was held.

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "io/images/header.hpp"
#include "io/images/image.hpp"

namespace wayfield::io {
namespace {

/// The TIFF structure in a JPEG's Exif segment; empty if it has none.
std::string_view exif_of(std::string_view jpeg) {
  constexpr std::string_view kExifMark("Exif\0\0", 6);
  constexpr unsigned kExifSegment = 0xffe1;
  constexpr unsigned kPixelsSegment = 0xffda;
  for (std::size_t at = 2; at + 4 <= jpeg.size(); at += 2 + big_endian_at(jpeg, at + 2, 2)) {
    const unsigned marker = big_endian_at(jpeg, at, 2);
    if (marker == kPixelsSegment) break;
    if (marker == kExifSegment && jpeg.substr(at + 4).starts_with(kExifMark)) {
      return jpeg.substr(at + 4 + kExifMark.size());
    }
  }
  return {};
}

/// From 1 to 8, where 1 is upright.
unsigned exif_orientation(std::string_view exif) {
  constexpr unsigned kOrientationTag = 0x112;
  constexpr std::size_t kEntrySize = 12;
  const auto number_at = exif.starts_with("II") ? little_endian_at : big_endian_at;
  const std::size_t directory = number_at(exif, 4, 4);
  for (std::size_t i = 0; i < number_at(exif, directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntrySize;
    if (number_at(exif, entry, 2) == kOrientationTag) return number_at(exif, entry + 8, 2);
  }
  return 1;
}

}  // namespace

void turn_upright(Source& source, Image& image, Reading& reading) {
  if (!is_jpeg(source)) return;
  const unsigned code = exif_orientation(exif_of(source.bytes()));
  if (code < 2 || code > 8) return;
  const bool transposed = code >= 5;
  const bool from_right = code == 2 || code == 3 || code == 7 || code == 8;
  const bool from_bottom = code == 3 || code == 4 || code == 6 || code == 7;

  const std::size_t width = reading.layers.width;
  const std::size_t height = reading.layers.height;
  const std::size_t size = image.pixel_size();
  std::vector<std::uint8_t> upright(image.bytes.size());
  for (std::size_t y = 0; y < height; ++y) {
    const std::size_t down = from_bottom ? height - 1 - y : y;
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t across = from_right ? width - 1 - x : x;
      const std::size_t to = transposed ? across * height + down : down * width + across;
      std::copy_n(&image.bytes[(y * width + x) * size], size, &upright[to * size]);
    }
  }
  image.bytes = std::move(upright);
  if (transposed) std::swap(reading.layers.width, reading.layers.height);
}

}  // namespace wayfield::io
