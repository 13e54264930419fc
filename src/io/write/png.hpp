#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace wayfield::io {

/// False in a build without libpng.
[[nodiscard]] bool can_encode_png();

/// A PNG file of rows of pixels, each one grey byte or three of red, green and blue.
[[nodiscard]] std::string encode_png(int width, int height, std::span<const std::uint8_t> pixels);

}  // namespace wayfield::io
