#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/walls/rays.hpp"

namespace wayfield::detail {

/// Places where rays must stop in one query alone, which the shared tables cannot hold. For each
/// ray they are sorted by its lines, and then along it.
class RayStops {
 public:
  /// Further than any ray or sweep goes.
  static constexpr int kFar = 1 << 30;

  void assign(std::span<const Cell> cells, const Axes& axes, MoveSet rays);

  /// The steps along a ray to the next of them, whatever lies between; or `kFar`.
  [[nodiscard]] int along(Cell place, Move ray) const {
    const std::vector<Key>& keys = keys_[ray / 2];
    const Key here = key_of(place, ray);
    if (here >= keys.back() || here + kFar < keys.front()) return kFar;
    return int(std::min<Key>(*std::ranges::upper_bound(keys, here) - here, kFar));
  }

  /// The steps of a sweep until one of its rays is on a line that has any; or `kFar`.
  [[nodiscard]] int until_in_line(Cell place, const Sweep& sweep) const {
    return std::min(until_in_line(place, sweep.step, sweep.left.move),
                    until_in_line(place, sweep.step, sweep.right.move));
  }

 private:
  /// The line is in the high half.
  using Key = std::int64_t;
  static constexpr Key kLine = Key{1} << 32;

  [[nodiscard]] static int line_of(Cell place, Move ray) {
    return place.x * kMoves[ray].y - place.y * kMoves[ray].x;
  }
  [[nodiscard]] static Key key_of(Cell place, Move ray) {
    const Cell step = kMoves[ray];
    return line_of(place, ray) * kLine + kFar + (step.x != 0 ? place.x * step.x : place.y * step.y);
  }

  [[nodiscard]] int until_in_line(Cell place, Cell step, Move ray) const {
    const std::vector<Key>& keys = keys_[ray / 2];
    const int line = line_of(place, ray);
    if (line_of(step, ray) > 0) {
      const Key least = (line + 1) * kLine;
      return keys.back() < least ? kFar : int(*std::ranges::lower_bound(keys, least) >> 32) - line;
    }
    if (keys.front() >= line * kLine) return kFar;
    return line - int(std::ranges::lower_bound(keys, line * kLine)[-1] >> 32);
  }

  std::array<std::vector<Key>, 4> keys_;
};

}  // namespace wayfield::detail
