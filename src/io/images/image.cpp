#include "io/images/image.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

#include "io/formats.hpp"
#include "io/images/header.hpp"

namespace wayfield::io {

bool is_png(Source& source) { return source.head().starts_with("\x89PNG"); }

bool is_bmp(Source& source) {
  const std::uint32_t header_size = little_endian_at(source.head(), kBmpHeaderAt, 4);
  return source.head().starts_with("BM") && header_size >= 12 && header_size <= 124;
}

bool is_gif(Source& source) {
  return source.head().starts_with("GIF87a") || source.head().starts_with("GIF89a");
}

bool is_jpeg(Source& source) {
  // An SRTM tile has no header, and opens the same way if its corner is 40 m below the sea.
  return source.head().starts_with("\xff\xd8\xff") && source.extension() != ".hgt";
}

bool is_image(Source& source) {
  return is_png(source) || is_bmp(source) || is_gif(source) || is_jpeg(source) || is_pgm(source);
}

Image decode_image(Source& source, Reading& reading) {
#ifdef WAYFIELD_HAS_PNG
  // Unlike stb_image, libpng verifies checksums, and takes no more memory than the pixels need.
  if (is_png(source)) return decode_png(source, reading);
#endif
  if (is_pgm(source)) return decode_pgm(source, reading);
  if (source.size() == 0) source.fail("is empty");
  if (!is_image(source)) source.fail("is not a PNG, PGM, BMP, GIF or JPEG; save it as one");
#ifdef WAYFIELD_HAS_STB
  return decode_with_stb(source, reading);
#else
  fail_for_want_of(source, is_png(source) ? kPng.package : kBmp.package, "this kind of image");
#endif
}

std::vector<std::uint8_t> dark_pixels(const Image& image) {
  std::vector<std::uint8_t> dark(image.pixels());
  const std::uint64_t white = image.white;
  for (std::size_t i = 0; i < dark.size(); ++i) {
    const Pixel pixel = image.pixel(i);
    const std::uint64_t ink = (3 * white - pixel.sum()) * pixel.alpha;
    dark[i] = 2 * ink > 3 * white * white ? 1 : 0;
  }
  return dark;
}

std::optional<unsigned> unexplored_grey(const Image& image) {
  constexpr std::size_t kDarkest = 200;
  const auto is_near = [](unsigned grey) {
    return grey >= kDarkest && grey <= kUnexploredGrey + 3;
  };
  if (image.white != 255 || std::ranges::count_if(image.bytes, is_near) == 0) return std::nullopt;
  std::array<std::size_t, 256> counts{};
  std::size_t coloured = 0;
  for (std::size_t i = 0, count = image.pixels(); i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    const auto [least, most] = std::ranges::minmax(pixel.colour);
    ++(most - least <= (image.lossy ? kJpegBlur / 2 : 0) ? counts[pixel.colour[1]] : coloured);
  }
  const auto between = [&](std::size_t first, std::size_t last) {
    return std::accumulate(counts.data() + first, counts.data() + last + 1, std::size_t{0});
  };
  if (image.lossy) {
    // Even ground keeps its grey nearly, and the shades next to black and white are their blur.
    const std::size_t even = between(kUnexploredGrey - 3, kUnexploredGrey + 3);
    const std::size_t others = between(2 * kJpegBlur, kUnexploredGrey - kJpegBlur) +
                               between(kUnexploredGrey + kJpegBlur, 255 - 2 * kJpegBlur) + coloured;
    const bool is_saved = even > others && between(252, 255) > others;
    return is_saved ? std::optional(kUnexploredGrey) : std::nullopt;
  }
  // A paint program may shift the grey. Drawings use such greys too, but not the savers' white.
  const bool has_savers_white = counts[254] > counts[255];
  const std::size_t* const found = std::max_element(
      &counts[has_savers_white ? kDarkest : kUnexploredGrey], &counts[kUnexploredGrey + 1]);
  // It must outnumber all the shades that a touch-up added.
  const std::size_t others = between(1, 253) + coloured - *found;
  if (between(254, 255) == 0 || *found <= others) return std::nullopt;
  return static_cast<unsigned>(found - counts.data());
}

}  // namespace wayfield::io
