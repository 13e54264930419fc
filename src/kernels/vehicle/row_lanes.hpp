#pragma once

// The 32 numbers of a tile's row or column, as a few of the compiler's vectors. Left to itself, GCC
// takes these loops one number at a time.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/compiler.hpp"

namespace wayfield::detail {

template <class T>
struct RowLanesOf {
#ifdef WAYFIELD_VECTORS
  using Type WAYFIELD_VECTOR_OF(32) = T;
#else
  using Type = T;
#endif
};
template <class T>
using RowLanes = typename RowLanesOf<T>::Type;
inline constexpr std::size_t kRowLanes = sizeof(RowLanes<float>) / sizeof(float);
inline constexpr std::size_t kRowParts = 32 / kRowLanes;

template <class T>
[[nodiscard]] WAYFIELD_INLINE RowLanes<T> part_of(const T* row, std::size_t part) {
  RowLanes<T> lanes;
  std::memcpy(&lanes, row + part * kRowLanes, sizeof lanes);
  return lanes;
}

template <class T>
WAYFIELD_INLINE void set_part(T* row, std::size_t part, RowLanes<T> lanes) {
  std::memcpy(row + part * kRowLanes, &lanes, sizeof lanes);
}

[[nodiscard]] WAYFIELD_INLINE bool any_lane(auto lanes) {
  std::uint64_t words[4]{};
  std::memcpy(words, &lanes, sizeof lanes);
  return (words[0] | words[1] | words[2] | words[3]) != 0;
}

}  // namespace wayfield::detail
