#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/large_vector.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Robots' map savers write unexplored space as this grey, out of 255.
inline constexpr unsigned kUnexploredGrey = 205;
/// How far a JPEG's pixels stray from the grey that was drawn, but for a few beside sharp edges.
inline constexpr unsigned kJpegBlur = 16;

struct Pixel {
  std::array<unsigned, 3> colour;  ///< Red, green and blue, from 0 to the image's white.
  unsigned alpha;                  ///< From 0 for clear to the image's white for opaque.

  [[nodiscard]] unsigned sum() const { return colour[0] + colour[1] + colour[2]; }
  [[nodiscard]] double grey() const { return sum() / 3.0; }
  [[nodiscard]] bool is_grey() const { return colour[0] == colour[1] && colour[1] == colour[2]; }
};

/// Pixels as their file holds them, with no gamma or scaling: they may be heights.
struct Image {
  unsigned white = 255;                  ///< Above 255, a sample has two bytes, the high one first.
  unsigned channels = 1;                 ///< Grey, grey and alpha, RGB, or RGB and alpha.
  std::optional<unsigned> clear_grey{};  ///< The grey that stands for a clear pixel.
  bool from_palette = false;             ///< The file held numbers, which stand for these colours.
  bool lossy = false;                    ///< Its pixels are only near to those that were drawn.
  std::vector<std::uint8_t> bytes{};

  [[nodiscard]] std::size_t pixel_size() const { return white > 255 ? 2 * channels : channels; }
  [[nodiscard]] std::size_t pixels() const { return bytes.size() / pixel_size(); }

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

  /// The index of the first pixel that is not clear and passes `test`.
  template <class Test>
  [[nodiscard]] std::optional<std::size_t> find(Test test) const {
    for (std::size_t i = 0, count = pixels(); i < count; ++i) {
      if (const Pixel found = pixel(i); found.alpha != 0 && test(found)) return i;
    }
    return std::nullopt;
  }

  /// A number for each pixel. A clear one has none, and so is blocked.
  template <class T, class Number>
  [[nodiscard]] std::vector<T> numbers(Number number) const {
    auto all = large_vector<T>(pixels());
    for (std::size_t i = 0, count = pixels(); i < count; ++i) {
      const Pixel each = pixel(i);
      all.push_back(each.alpha == 0 ? static_cast<T>(NAN) : static_cast<T>(number(each)));
    }
    return all;
  }
};

[[nodiscard]] bool is_png(Source& source);
/// Or a PBM or a PPM, its black-and-white and coloured kin.
[[nodiscard]] bool is_pgm(Source& source);
[[nodiscard]] bool is_bmp(Source& source);
[[nodiscard]] bool is_gif(Source& source);
[[nodiscard]] bool is_jpeg(Source& source);
[[nodiscard]] bool is_image(Source& source);

/// Reads any of those as it is stored, and sets the size of `reading` to the image's.
[[nodiscard]] Image decode_image(Source& source, Reading& reading);
[[nodiscard]] Image decode_pgm(Source& source, Reading& reading);
/// Defined only in a build with libpng.
[[nodiscard]] Image decode_png(Source& source, Reading& reading);
/// Defined only in a build with stb_image.
[[nodiscard]] Image decode_with_stb(Source& source, Reading& reading);

/// Turns a JPEG the way that its camera was held, as viewers show it. `reading` has its size.
void turn_upright(Source& source, Image& image, Reading& reading);

/// 1 for each pixel that is darker than half of white, seen on white paper.
[[nodiscard]] std::vector<std::uint8_t> dark_pixels(const Image& image);

/// If it is a robot's saved map, which is mainly black, white and one grey, that grey.
[[nodiscard]] std::optional<unsigned> unexplored_grey(const Image& image);

}  // namespace wayfield::io
