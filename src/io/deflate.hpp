#pragma once

#include <cstdint>

namespace wayfield::io {

/// The most bytes that one byte of zlib, gzip or PNG data can unpack to.
inline constexpr std::uint64_t kBestDeflateRatio = 1032;

}  // namespace wayfield::io
