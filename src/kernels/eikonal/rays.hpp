#pragma once

#include <bit>
#include <cstdint>

#include "lattice/vec.hpp"

namespace wayfield::detail::eikonal {

/// The offset to a cell's centre from its virtual source: the point from which the wave there
/// seems to spread. Its two parts have 14 bits each and share an exponent, so that an offset from
/// a centre or a corner is exact up to 4,096 cells.
class Ray {
 public:
  Ray() = default;
  explicit Ray(Vec offset) {
    // The least power of two that exceeds both parts. A longer ray keeps only its direction.
    const int power = std::max(0, int(std::bit_cast<std::uint64_t>(span(offset)) >> 52) - 1022);
    const auto part = [scale = two_to(kBits - 1 - power)](double along) {
      constexpr double kZero = 1 << (kBits - 1);
      return std::min(std::uint32_t(along * scale + (kZero + 0.5)), kMask);
    };
    bits_ = part(offset.x) | part(offset.y) << kBits | std::uint32_t(std::min(power, 15)) << 28;
  }

  [[nodiscard]] Vec offset() const { return vec(parts()) * two_to(int(bits_ >> 28) - (kBits - 1)); }

  /// Its direction in a byte, which counts clockwise round a square from the north-east corner.
  [[nodiscard]] std::uint8_t bearing() const {
    // It chooses by masks, so that a row of rays can go by vectors.
    const auto [x, y] = parts();
    const int steep = (std::abs(x) - std::abs(y)) >> 31;
    const int major = (x & ~steep) | (y & steep);
    const int minor = (y & ~steep) | (-x & steep);
    const float along = float(minor) / float(major | ((std::abs(major) - 1) >> 31 & 1));
    return std::uint8_t(int(along * 32 + 32.5F) + (steep & 64) + (major >> 31 & 128));
  }
  [[nodiscard]] static Vec of_bearing(std::uint8_t bearing) {
    const double along = (bearing % 64 - 32) / 32.0;
    return (bearing % 128 < 64 ? Vec{1, along} : Vec{-along, 1}) * (bearing < 128 ? 1 : -1);
  }

 private:
  static constexpr int kBits = 14;
  static constexpr std::uint32_t kMask = (1U << kBits) - 1;

  [[nodiscard]] Cell parts() const {
    constexpr int kZero = 1 << (kBits - 1);
    return {int(bits_ & kMask) - kZero, int(bits_ >> kBits & kMask) - kZero};
  }
  static double two_to(int power) {
    return std::bit_cast<double>(std::uint64_t(power + 1023) << 52);
  }

  std::uint32_t bits_;
};

}  // namespace wayfield::detail::eikonal
