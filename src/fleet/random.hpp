#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace wayfield::detail::fleet {

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries,
/// and a seed must give the same plan everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }
  /// For a bound from 1 to 2^32.
  std::uint32_t below(std::uint64_t bound) { return std::uint32_t((next() >> 32) * bound >> 32); }
  template <class Item>
  void shuffle(std::span<Item> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace wayfield::detail::fleet
