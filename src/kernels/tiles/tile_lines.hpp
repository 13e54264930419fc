#pragma once

#include <cstddef>
#include <cstring>

#include "kernels/tiles/lanes.hpp"
#include "kernels/tiles/tile.hpp"

namespace wayfield::detail {

/// A row or column of a tile. Each lane holds a run of neighbouring cells, so that a cell's
/// neighbours are in the same lane of the next vectors, and need no shuffle. With 4 lanes:
///
///     vector   -1     0   1  ...  15    16
///     lane 0  fill    0   1       15    16
///     lane 1   15    16  17       31    32
///     ...
template <class T, int kLanes, int kCells = kTileSide>
struct alignas(8 * kLanes) Line {
  using V = Vector<T, kLanes>;
  static constexpr int kRun = kCells / kLanes;

  WAYFIELD_INLINE V& operator[](int index) { return vectors[index + 1]; }
  WAYFIELD_INLINE const V& operator[](int index) const { return vectors[index + 1]; }
  [[nodiscard]] WAYFIELD_INLINE T cell(int position) const {
    return (*this)[position % kRun][position / kRun];
  }

  /// Brings the two outer vectors up to date. `fill` lies beyond the line's ends.
  WAYFIELD_INLINE void wrap(T fill) {
    (*this)[-1] = from_lane_before((*this)[kRun - 1], V{} + fill);
    (*this)[kRun] = from_lane_after((*this)[0], V{} + fill);
  }

  V vectors[kRun + 2];
};

/// Not 0 where the offer is the lower.
template <class V>
WAYFIELD_INLINE Vector<std::int64_t, kLanesOf<V>> gain(V offer, V known) {
  using Words = Vector<std::int64_t, kLanesOf<V>>;
  return Words(lesser(offer, known)) ^ Words(known);
}

/// Tries the steps along a line until none helps. Each step waits for the one before, so the two
/// ways are worked out side by side.
/// `in` and `out` price the steps between each cell and the one to its west.
template <class Numbers, class Ways, class Words>
WAYFIELD_INLINE void spread(Numbers& costs, Ways& ways, const Numbers& in, const Numbers& out,
                            Words west, Words east) {
  using V = typename Numbers::V;
  constexpr int kRun = Numbers::kRun;
  const V beyond = V{} + kInfinity;
  V from_west[kRun];
  V from_east[kRun];
  WAYFIELD_UNROLL(8)
  for (int i = 0; i < kRun; ++i) from_west[i] = from_east[i] = costs[i];
  V eastward = from_lane_before(costs[kRun - 1], beyond) + in[0];
  V westward = from_lane_after(costs[0], beyond) + out[kRun];
  // A round goes the length of each lane, and the next carries on from there.
  for (Words gains = Words{} + 1; any(gains);) {
    WAYFIELD_UNROLL(8)
    for (int i = 0, back = kRun - 1; i < kRun; ++i, --back) {
      from_west[i] = lesser(eastward, from_west[i]);
      from_east[back] = lesser(westward, from_east[back]);
      eastward = from_west[i] + in[i + 1];
      westward = from_east[back] + out[back];
    }
    eastward = from_lane_before(eastward, beyond);
    westward = from_lane_after(westward, beyond);
    gains = gain(eastward, from_west[0]) | gain(westward, from_east[kRun - 1]);
  }
  WAYFIELD_UNROLL(8)
  for (int i = 0; i < kRun; ++i) {
    improve(costs[i], ways[i], from_west[i], west);
    improve(costs[i], ways[i], from_east[i], east);
  }
  costs.wrap(kInfinity);
}

/// Lines are copied from and to the grid so many at a time.
inline constexpr int kBand = 8;
[[nodiscard]] constexpr Lines band_bits(int first) { return (line_bit(kBand) - 1) << first; }

/// Set on a byte as it is loaded, so that one written later can be told from it.
inline constexpr std::int64_t kLoaded = 256;

/// Where a tile's lines are in a layer.
struct TileView {
  std::size_t corner = 0;  ///< The id of its top-left cell.
  std::size_t width = 0;   ///< The grid's.
  bool by_columns = false;

  /// A band is copied in pieces, each of which takes `kCells` cells that are side by side in the
  /// layer for each lane, to fill `kCells` vectors.
  struct Piece {
    std::size_t id;         ///< Of the first lane's first cell.
    std::size_t lane_gap;   ///< From there to the next lane's.
    std::ptrdiff_t vector;  ///< The first to fill, counted from the band's first vector.
    std::ptrdiff_t vector_gap;
  };
  template <int kLanes, int kCells>
  static constexpr int kPieces = kBand * kTileSide / kLanes / kCells;

  template <int kLanes, int kCells>
  [[nodiscard]] WAYFIELD_INLINE Piece piece(int first_line, std::size_t number) const {
    constexpr std::size_t kRun = kTileSide / kLanes;
    constexpr std::size_t kStored = kRun + 2;
    if (by_columns) {
      const std::size_t line = number % (kBand / kCells) * kCells;
      const std::size_t index = number / (kBand / kCells);
      return {corner + index * width + std::size_t(first_line) + line, kRun * width,
              std::ptrdiff_t(line * kStored + index), kStored};
    }
    const std::size_t line = number / (kRun / kCells);
    const std::size_t index = number % (kRun / kCells) * kCells;
    return {corner + (std::size_t(first_line) + line) * width + index, kRun,
            std::ptrdiff_t(line * kStored + index), 1};
  }
};

/// Asks for a line ahead of its use. A column is spread over too many cache lines, so each column
/// of a band asks for a share of that band's rows.
template <class T>
WAYFIELD_INLINE void prefetch_line(TileView view, const T* layer, int line) {
  constexpr int kInCacheLine = 64 / sizeof(T);
  if (layer == nullptr) return;
  const T* corner = layer + view.corner;
  if (!view.by_columns) {
    const T* row = corner + std::size_t(line) * view.width;
    for (int x = 0; x < kTileSide; x += kInCacheLine) prefetch_outer(row + x);
    prefetch_outer(row + kTileSide - 1);
    return;
  }
  constexpr int kShare = kTileSide / kInCacheLine;
  const T* first = corner + std::size_t(line % kInCacheLine * kShare) * view.width + line;
  for (int y = 0; y < kShare; ++y) prefetch_outer(first + y * view.width);
}

template <class V, class T, int... kLane>
WAYFIELD_INLINE V widened(const T* values, std::integer_sequence<int, kLane...> /*lanes*/) {
  return V{double(values[kLane])...};
}

/// Fills the band of `lines` that begins at `first`.
template <int kLanes, class T>
WAYFIELD_INLINE void load_band(TileView view, const T* layer, int first,
                               Line<double, kLanes>* lines) {
  using V = Vector<double, kLanes>;
  V* vectors = &lines[first][0];
  for (std::size_t number = 0; number < TileView::kPieces<kLanes, kLanes>; ++number) {
    const auto piece = view.piece<kLanes, kLanes>(first, number);
    V square[kLanes];
    WAYFIELD_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      square[lane] = widened<V>(layer + piece.id + lane * piece.lane_gap,
                                std::make_integer_sequence<int, kLanes>());
    }
    transpose(square);
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kLanes; ++i) vectors[piece.vector + i * piece.vector_gap] = square[i];
  }
  for (int line = first; line < first + kBand; ++line) lines[line].wrap(kInfinity);
}

template <int kLanes>
WAYFIELD_INLINE void store_band(TileView view, double* layer, int first,
                                const Line<double, kLanes>* lines) {
  using V = Vector<double, kLanes>;
  const V* vectors = &lines[first][0];
  for (std::size_t number = 0; number < TileView::kPieces<kLanes, kLanes>; ++number) {
    const auto piece = view.piece<kLanes, kLanes>(first, number);
    V square[kLanes];
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kLanes; ++i) square[i] = vectors[piece.vector + i * piece.vector_gap];
    transpose(square);
    WAYFIELD_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      const V cells = square[lane];
      std::memcpy(layer + piece.id + lane * piece.lane_gap, &cells, sizeof cells);
    }
  }
}

WAYFIELD_INLINE std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}
template <class V, int... kLane>
WAYFIELD_INLINE V words_at(const std::uint8_t* bytes, std::size_t gap,
                           std::integer_sequence<int, kLane...> /*lanes*/) {
  return V{word_at(bytes + kLane * gap)...};
}

/// Eight bytes are one lane's word, so shifts do the transposing.
template <int kLanes>
WAYFIELD_INLINE void load_band(TileView view, const std::uint8_t* layer, int first,
                               Line<std::int64_t, kLanes>* lines) {
  using V = Vector<std::int64_t, kLanes>;
  V* vectors = &lines[first][0];
  for (std::size_t number = 0; number < TileView::kPieces<kLanes, 8>; ++number) {
    const auto piece = view.piece<kLanes, 8>(first, number);
    const auto words = words_at<Vector<std::uint64_t, kLanes>>(
        layer + piece.id, piece.lane_gap, std::make_integer_sequence<int, kLanes>());
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      vectors[piece.vector + i * piece.vector_gap] = (V(words >> (8 * i)) & 255) | kLoaded;
    }
  }
}

template <int kLanes>
WAYFIELD_INLINE void store_band(TileView view, std::uint8_t* layer, int first,
                                const Line<std::int64_t, kLanes>* lines) {
  using Words = Vector<std::uint64_t, kLanes>;
  const auto* vectors = &lines[first][0];
  for (std::size_t number = 0; number < TileView::kPieces<kLanes, 8>; ++number) {
    const auto piece = view.piece<kLanes, 8>(first, number);
    Words words{};
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < 8; ++i)
      words |= Words(vectors[piece.vector + i * piece.vector_gap] & 255) << (8 * i);
    WAYFIELD_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      const std::uint64_t word = words[lane];
      std::memcpy(layer + piece.id + lane * piece.lane_gap, &word, sizeof word);
    }
  }
}

}  // namespace wayfield::detail
