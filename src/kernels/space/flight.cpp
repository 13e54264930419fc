#include "kernels/space/flight.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace wayfield::detail::space {
namespace {

constexpr Cube kNoBypass = ~Cube{0};

constexpr int axes_of(unsigned move) {
  const auto [x, y, z] = kOffsets[move];
  return x * x + y * y + z * z;
}

/// From one voxel of a cube to another; or `kCubeBits`, if they are no neighbours.
unsigned move_between(unsigned from, unsigned to) {
  const Voxel by = kOffsets[to] - kOffsets[from];
  return std::max({std::abs(by.x), std::abs(by.y), std::abs(by.z)}) > 1 ? kCubeBits : cube_bit(by);
}

/// The bounding box of two neighbours in a cube.
Cube box_between(unsigned from, unsigned to) {
  const Voxel a = kOffsets[from];
  const Voxel b = kOffsets[to];
  const Cube row = 1U << (a.x + 1) | 1U << (b.x + 1);
  const Cube square = row << 3 * (a.y + 1) | row << 3 * (b.y + 1);
  return square << 9 * (a.z + 1) | square << 9 * (b.z + 1);
}

}  // namespace

Flight::Flight(const VoxelMoves& given, double charge, bool backward)
    : corners_(given.corners),
      moves_(backward ? given.reversed_moves : given.moves),
      up_(backward ? -1 : 1) {
  for (const double length : given.lengths) {
    if (length > 0) tick_ = std::min(tick_, length * charge / double(kStepTicks));
  }
  VoxelMoves counted = given;
  for (unsigned move = 0; move < kCubeBits; ++move) {
    counted.lengths[move] = double(ticks_of(given.lengths[move] * charge));
    const Ticks price = Ticks(counted.lengths[move]) + ticks_of(given.tolls[move]);
    prices_[backward ? opposite_bit(move) : move] = price;
    if ((given.moves >> move & 1) == 0 || kOffsets[move].z == 0) continue;
    Ticks& least = least_vertical_[kOffsets[move].z > 0];
    least = least == 0 ? price : std::min(least, price);
  }
  metric_ = VoxelMetric(counted, 1, double(ticks_of(given.tolls[cube_bit({0, 0, 1})])));

  for (unsigned last = 0; last < kCubeBits; ++last) {
    for (unsigned next = 0; next < kCubeBits; ++next) {
      if ((moves_ >> next & 1) == 0) continue;
      const Cube needed = last == kMiddleBit ? kNoBypass : bypass(last, next);
      if (needed == kNoBypass) {
        natural_[last] |= 1U << next;
      } else {
        bypasses_[last][next] = needed;
      }
    }
  }
}

Ticks Flight::ticks_of(double cost) const {
  return std::llround(std::min(cost / tick_, double(2 * kHorizon)));
}

bool Flight::spans(Voxel size) const {
  const double vertical = double(std::ranges::max(least_vertical_)) * size.z;
  return std::max(metric_(size), vertical) < double(kHorizon);
}

Cube Flight::bypass(unsigned last, unsigned next) const {
  const unsigned before = opposite_bit(last);
  const auto ends = [](unsigned from, unsigned to) { return Cube(1U << from | 1U << to); };
  const auto enough = corners_ == CutCorners::always ? +ends : box_between;
  const auto certain = corners_ == CutCorners::never ? box_between : +ends;
  const auto rank = [](unsigned move) { return std::pair(axes_of(move), move); };
  const Cube offered = moves_ | 1U << kMiddleBit;

  Cube fewest = kNoBypass;
  for (unsigned by = 0; by < kCubeBits; ++by) {
    const unsigned first = move_between(before, by);
    const unsigned second = move_between(by, next);
    if ((offered >> first & offered >> second & 1) == 0) continue;
    const Ticks extra = prices_[first] + prices_[second] - prices_[last] - prices_[next];
    if (extra > 0 || (extra == 0 && (second == kMiddleBit || rank(second) >= rank(next)))) continue;
    const Cube needed = (enough(before, by) | enough(by, next)) &
                        ~(certain(before, kMiddleBit) | certain(kMiddleBit, next));
    if (std::popcount(needed) < std::popcount(fewest)) fewest = needed;
  }
  return fewest;
}

}  // namespace wayfield::detail::space
