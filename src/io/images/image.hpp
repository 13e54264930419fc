#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

struct Pixel {
  std::array<unsigned, 3> colour;  ///< Red, green and blue, from 0 to the image's white.
  unsigned alpha;                  ///< From 0 for clear to the image's white for opaque.

  [[nodiscard]] unsigned sum() const { return colour[0] + colour[1] + colour[2]; }
  [[nodiscard]] double grey() const { return sum() / 3.0; }
};

/// Pixels as their file holds them, with no gamma or scaling: they may be heights.
struct Image {
  unsigned white = 255;                  ///< Above 255, a sample has two bytes, the high one first.
  unsigned channels = 1;                 ///< Grey, grey and alpha, RGB, or RGB and alpha.
  std::optional<unsigned> clear_grey{};  ///< The grey that stands for a clear pixel.
  bool from_palette = false;             ///< The file held numbers, which stand for these colours.
  std::vector<std::uint8_t> bytes{};

  [[nodiscard]] unsigned sample(std::size_t at) const {
    return white > 255 ? bytes[2 * at] * 256U + bytes[2 * at + 1] : bytes[at];
  }

  /// `index` counts row by row, and must be inside the image.
  [[nodiscard]] Pixel pixel(std::size_t index) const {
    const std::size_t at = index * channels;
    const unsigned first = sample(at);
    const unsigned alpha = channels % 2 == 0     ? sample(at + channels - 1)
                           : first == clear_grey ? 0
                                                 : white;
    if (channels < 3) return {{first, first, first}, alpha};
    return {{first, sample(at + 1), sample(at + 2)}, alpha};
  }
};

[[nodiscard]] bool is_png(Source& source);
[[nodiscard]] bool is_pgm(Source& source);

/// Reads a PNG or a PGM, and sets the size of `reading` to the image's.
[[nodiscard]] Image decode_image(Source& source, Reading& reading);
[[nodiscard]] Image decode_png(Source& source, Reading& reading);
[[nodiscard]] Image decode_pgm(Source& source, Reading& reading);

/// 1 for each pixel that is darker than half of white, seen on white paper.
[[nodiscard]] std::vector<std::uint8_t> dark_pixels(const Image& image, std::size_t count);

}  // namespace wayfield::io
