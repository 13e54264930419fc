#pragma once

#include <cstdint>
#include <utility>

#include "lattice/shape.hpp"

namespace wayfield::detail {

/// One of the eight ways to turn or flip the map. Whatever is looked at is put in a frame in which
/// it lies down and to the right, so that one scan serves for every direction.
///
/// A frame's points are measured from the map's top-left corner, so cell x spans x to x + 1. A
/// corner has the coordinates of the cell below and to the right of it.
class Frame {
 public:
  static constexpr std::size_t kCount = 8;

  constexpr Frame() = default;
  constexpr explicit Frame(std::size_t number) : bits_(std::uint8_t(number)) {}

  [[nodiscard]] constexpr std::size_t number() const { return bits_; }
  /// From 0 to 3. Frames that only swap their axes share it.
  [[nodiscard]] constexpr unsigned quadrant() const { return bits_ & 3U; }
  /// Whether its rows are the map's columns.
  [[nodiscard]] constexpr bool swaps() const { return (bits_ & 4) != 0; }
  /// Down and to the right, as it is on the map.
  [[nodiscard]] constexpr Cell toward() const { return {1 - 2 * (bits_ & 1), 1 - (bits_ & 2)}; }
  /// The same with the frame's order of axes: -1 for each that runs against the map's.
  [[nodiscard]] constexpr Cell signs() const { return ordered(toward()); }

  [[nodiscard]] constexpr Frame transposed() const { return Frame(bits_ ^ 4U); }
  /// With left and right exchanged.
  [[nodiscard]] constexpr Frame mirrored() const { return Frame(bits_ ^ (swaps() ? 2U : 1U)); }

  /// For a pair with one value for each axis, either way.
  template <class Pair>
  [[nodiscard]] constexpr Pair ordered(Pair pair) const {
    return swaps() ? Pair{pair.y, pair.x} : pair;
  }
  /// These are for points, corners and offsets.
  template <class Pair>
  [[nodiscard]] constexpr Pair from_map(Pair point) const {
    return ordered(Pair{point.x * toward().x, point.y * toward().y});
  }
  template <class Pair>
  [[nodiscard]] constexpr Pair to_map(Pair point) const {
    point = ordered(point);
    return {point.x * toward().x, point.y * toward().y};
  }

  [[nodiscard]] constexpr Cell cell_from_map(Cell cell) const { return ordered(flipped(cell)); }
  [[nodiscard]] constexpr Cell cell_to_map(Cell cell) const { return flipped(ordered(cell)); }
  [[nodiscard]] constexpr Rect area_from_map(Rect area) const {
    const Cell first = ordered(
        Cell{toward().x < 0 ? -right(area) : area.x, toward().y < 0 ? -bottom(area) : area.y});
    const Cell size = ordered(Cell{area.width, area.height});
    return {first.x, first.y, size.x, size.y};
  }

 private:
  [[nodiscard]] constexpr Cell flipped(Cell cell) const {
    return {cell.x ^ -(bits_ & 1), cell.y ^ -(bits_ >> 1 & 1)};
  }

  std::uint8_t bits_ = 0;
};

/// It has no branch, since whether any one side overlaps is hard to predict.
[[nodiscard]] constexpr bool overlap(Rect one, Rect other) {
  return ((one.x - right(other)) & (other.x - right(one)) & (one.y - bottom(other)) &
          (other.y - bottom(one))) < 0;
}

}  // namespace wayfield::detail
