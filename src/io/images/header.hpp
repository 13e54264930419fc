#pragma once

// The few fields of images' headers that the decoders do not report.

#include <cstdint>
#include <string_view>

namespace wayfield::io {

inline constexpr std::size_t kPngDepthAt = 24;
inline constexpr std::size_t kPngColourTypeAt = 25;
inline constexpr std::size_t kBmpPixelsAt = 10;
inline constexpr std::size_t kBmpHeaderAt = 14;
inline constexpr std::size_t kBmpWidthAt = 18;
inline constexpr std::size_t kBmpHeightAt = 22;
inline constexpr std::size_t kBmpDepthAt = 28;
inline constexpr std::size_t kBmpCompressionAt = 30;

/// Bytes past the end count as 0.
[[nodiscard]] inline std::uint32_t byte_at(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
}

[[nodiscard]] inline std::uint32_t big_endian_at(std::string_view bytes, std::size_t at,
                                                 std::size_t size) {
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < size; ++i) number = number << 8 | byte_at(bytes, at + i);
  return number;
}

[[nodiscard]] inline std::uint32_t little_endian_at(std::string_view bytes, std::size_t at,
                                                    std::size_t size) {
  std::uint32_t number = 0;
  while (size-- > 0) number = number << 8 | byte_at(bytes, at + size);
  return number;
}

}  // namespace wayfield::io
