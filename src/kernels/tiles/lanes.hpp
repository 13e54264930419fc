#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "base/cpu.hpp"

#ifdef WAYFIELD_X86
#include <immintrin.h>
#endif

// The compiler's own vector types. Whatever uses them is forced inline, since it takes its
// instruction set from the function that `run_with_lanes` puts around it.

namespace wayfield::detail {

template <class T, int kLanes>
struct VectorOf {
  using Type WAYFIELD_VECTOR_OF(sizeof(T) * kLanes) = T;
};
template <class T, int kLanes>
using Vector = typename VectorOf<T, kLanes>::Type;

template <class V>
inline constexpr int kLanesOf = sizeof(V) / 8;

/// Runs `kernel` compiled for the instruction set that has so many 64-bit lanes.
template <int kLanes, class Kernel>
void run_with_lanes(const Kernel& kernel) {
#ifdef WAYFIELD_X86
  if constexpr (kLanes == 8) run_avx512(kernel);
  if constexpr (kLanes == 4) run_avx2(kernel);
#endif
  if constexpr (kLanes == 2) run_portable(kernel);
}

WAYFIELD_INLINE bool any(const Vector<std::int64_t, 2>& words) {
  return (words[0] | words[1]) != 0;
}
#ifdef WAYFIELD_X86
WAYFIELD_TARGET("avx2") inline bool any(const Vector<std::int64_t, 4>& words) {
  return _mm256_testz_si256(__m256i(words), __m256i(words)) == 0;
}
WAYFIELD_TARGET("avx512f") inline bool any(const Vector<std::int64_t, 8>& words) {
  return _mm512_test_epi64_mask(__m512i(words), __m512i(words)) != 0;
}
#endif

/// `known`, where `offer` is not a number.
template <class V>
WAYFIELD_INLINE V lesser(V offer, V known) {
  return offer < known ? offer : known;
}

/// Where `offer` is the lower, it replaces `known`, and `offered_way` replaces `way`.
template <class V, class Words>
WAYFIELD_INLINE void improve(V& known, Words& way, const V& offer, const Words& offered_way) {
  way = offer < known ? offered_way : way;
  known = lesser(offer, known);
}
#ifdef WAYFIELD_X86
/// Spelled out, since GCC 12 sometimes takes so wide a choice apart, lane by lane.
WAYFIELD_TARGET("avx512f")
inline void improve(Vector<double, 8>& known, Vector<std::int64_t, 8>& way,
                    const Vector<double, 8>& offer, const Vector<std::int64_t, 8>& offered_way) {
  const __mmask8 lower = _mm512_cmp_pd_mask(offer, known, _CMP_LT_OQ);
  way = Vector<std::int64_t, 8>(_mm512_mask_blend_epi64(lower, __m512i(way), __m512i(offered_way)));
  known = _mm512_mask_blend_pd(lower, known, offer);
}
#endif

/// `below` in the lanes where `signs` is below 0, and `rest` in the others.
template <class Words>
WAYFIELD_INLINE Words by_sign(Words signs, Words below, Words rest) {
  return signs < 0 ? below : rest;
}

/// Below 0 where the first cost is the lower. Costs from +0 up sort as their bits do, and more of a
/// processor's units can subtract whole numbers than can compare real ones.
template <class V>
WAYFIELD_INLINE Vector<std::int64_t, kLanesOf<V>> excess(V cost, V other) {
  using Bits = Vector<std::uint64_t, kLanesOf<V>>;
  return Vector<std::int64_t, kLanesOf<V>>(Bits(cost) - Bits(other));
}

/// Each lane has the bits of a word, less `kRun` more of the lowest than the lane before has.
template <int kLanes, int kRun>
WAYFIELD_INLINE Vector<std::int64_t, kLanes> bits_by_lane(std::uint64_t word) {
  Vector<std::uint64_t, kLanes> shifts{};
  WAYFIELD_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) shifts[lane] = std::uint64_t(lane) * kRun;
  return Vector<std::int64_t, kLanes>(word >> shifts);
}

/// A bit for each byte, all of whose bits are the same.
WAYFIELD_INLINE std::uint32_t bits_of(Vector<std::uint8_t, 16> flags) {
  const auto words = Vector<std::uint64_t, 2>(flags) & 0x8040201008040201;
  constexpr std::uint64_t kSum = 0x0101010101010101;
  return std::uint32_t((words[0] * kSum >> 56) | (words[1] * kSum >> 56 << 8));
}

template <class V>
WAYFIELD_INLINE V magnitude(V values) {
  return V(Vector<std::int64_t, kLanesOf<V>>(values) & std::numeric_limits<std::int64_t>::max());
}

/// The lanes of `a` and then `b`, from lane `kFirst` on.
template <int kFirst, class V, int... kLane>
WAYFIELD_INLINE V spliced(V a, V b, std::integer_sequence<int, kLane...> /*lanes*/) {
  return WAYFIELD_SHUFFLE(a, b, (kFirst + kLane)...);
}
/// Each lane takes the value of the one before, and the first takes `fill`'s.
template <class V>
WAYFIELD_INLINE V from_lane_before(V values, V fill) {
  return spliced<kLanesOf<V> - 1>(fill, values, std::make_integer_sequence<int, kLanesOf<V>>());
}
template <class V>
WAYFIELD_INLINE V from_lane_after(V values, V fill) {
  return spliced<1>(values, fill, std::make_integer_sequence<int, kLanesOf<V>>());
}

template <int kGap, class V, int... kLane>
WAYFIELD_INLINE void swap_blocks(V& a, V& b, std::integer_sequence<int, kLane...> /*lanes*/) {
  constexpr int kOther = kLanesOf<V>;
  const V low = WAYFIELD_SHUFFLE(a, b, (kLane & kGap ? kOther + kLane - kGap : kLane)...);
  b = WAYFIELD_SHUFFLE(a, b, (kLane & kGap ? kOther + kLane : kLane + kGap)...);
  a = low;
}

/// Lane l of vector v changes places with lane v of vector l.
template <int kGap = 1, class V>
WAYFIELD_INLINE void transpose(V* square) {
  if constexpr (kGap < kLanesOf<V>) {
    WAYFIELD_UNROLL(8)
    for (int v = 0; v < kLanesOf<V>; ++v) {
      if ((v & kGap) != 0) continue;
      swap_blocks<kGap>(square[v], square[v + kGap],
                        std::make_integer_sequence<int, kLanesOf<V>>());
    }
    transpose<2 * kGap>(square);
  }
}

}  // namespace wayfield::detail
