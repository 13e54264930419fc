#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wayfield::gdal {

/// A zlib stream (RFC 1950 and 1951) that has Huffman codes and runs of zeros, and no other
/// matches. The digits of measured numbers seldom repeat, so on them it is about as short as any,
/// and takes a fraction of the time. `words` is not empty, and the machine is little-endian.
void deflate_noise(std::span<const std::uint64_t> words, std::vector<std::uint8_t>& stream);

}  // namespace wayfield::gdal
