#include "io/images/bmp_runs.hpp"

#include <cstdint>
#include <string_view>

#include "io/images/header.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {

bool has_bmp_runs(const Source& source) {
  const std::uint32_t method = little_endian_at(source.head(), kBmpCompressionAt, 4);
  return method == 1 || method == 2;  // Of pixels with 8 bits, and with 4.
}

std::string without_bmp_runs(Source& source, Reading& reading) {
  const std::string_view file = source.bytes();
  const std::size_t width = little_endian_at(file, kBmpWidthAt, 4);
  const std::size_t height = little_endian_at(file, kBmpHeightAt, 4);
  reading.set_size(source, static_cast<double>(width), static_cast<double>(height));
  std::size_t at = little_endian_at(file, kBmpPixelsAt, 4);
  if (at <= kBmpCompressionAt || at >= file.size()) source.fail("is cut off");
  const bool nibbles = byte_at(file, kBmpCompressionAt) == 2;
  const auto next = [&] {
    if (at >= file.size()) source.fail("is cut off");
    return byte_at(file, at++);
  };

  std::string plain(file.substr(0, at));
  plain[kBmpDepthAt] = 8;
  plain[kBmpCompressionAt] = 0;
  const std::size_t row_size = (width + 3) / 4 * 4;
  for (std::size_t y = 0; y < height; ++y) {
    std::string row;
    const auto add = [&](unsigned byte, unsigned i) {
      row += static_cast<char>(!nibbles ? byte : i % 2 == 0 ? byte >> 4 : byte & 15);
    };
    // A pair is a count and a pixel to repeat; or 0 and then the row's end, or a count of pixels.
    for (;;) {
      const unsigned repeats = next();
      const unsigned second = next();
      for (unsigned i = 0; i < repeats; ++i) add(second, i);
      if (repeats > 0) continue;
      if (second <= 2) break;
      for (unsigned i = 0, byte = 0; i < second; ++i) {
        if (!nibbles || i % 2 == 0) byte = next();
        add(byte, i);
      }
      if ((nibbles ? (second + 1) / 2 : second) % 2 == 1) next();
    }
    if (row.size() < width) {
      source.fail(concat("leaves pixels out of its row ", height - 1 - y, ". Save it as a PNG"));
    }
    row.resize(row_size);
    plain += row;
  }
  return plain;
}

}  // namespace wayfield::io
