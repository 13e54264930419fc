#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <random>
#include <string_view>
#include <vector>

#include "wayfield/wayfield.hpp"

namespace wayfield::test {

/// Uses the generator's raw numbers alone, which unlike distributions are the same in every
/// library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : numbers_(seed) {}

  /// Both ends are included.
  int between(int low, int high) { return low + int(numbers_() % std::uint64_t(high - low + 1)); }
  double fraction() { return double(numbers_() >> 11) * 0x1p-53; }
  bool chance(double share) { return fraction() < share; }
  Cell cell(const Grid& grid) {
    return {between(0, grid.width() - 1), between(0, grid.rows() - 1)};
  }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[numbers_() % choices.size()];
  }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[numbers_() % choices.size()];
  }
  /// From 1 to `most` picks.
  template <class T>
  std::vector<T> some(const std::vector<T>& choices, int most) {
    std::vector<T> picked(std::size_t(between(1, most)));
    for (T& one : picked) one = pick(choices);
    return picked;
  }

 private:
  std::mt19937_64 numbers_;
};

/// What a random world may have besides walls. Each that is allowed turns up in some worlds.
enum Feature : std::uint32_t {
  kWalls = 0,
  kCosts = 1 << 0,
  kHeights = 1 << 1,
  kClasses = 1 << 2,
  kTerrain = 1 << 3,  ///< Knight's moves, walking times, grades and uneven cells.
  kBodies = 1 << 4,
  kTurns = 1 << 5,  ///< A turn cost; and in small worlds, angles and runs.
  kAnyRules = (1 << 6) - 1,

  // A world has at least one of the shapes that are allowed.
  kHexagons = 1 << 6,
  kWrapping = 1 << 7,
  kLeaps = 1 << 8,
  kFences = 1 << 9,
  kLinks = 1 << 10,
  kOneWay = 1 << 11,
  kShapes = kHexagons | kWrapping | kLeaps | kFences | kLinks | kOneWay,
  kFastShapes = kHexagons | kWrapping | kFences | kLinks,  ///< Those with kernels of their own.
  kOrNoShape = 1 << 12,  ///< But half the worlds have none, since most kernels need that.
  kAnalysis = 1 << 18,   ///< Friction, paces, climbs, and with `kTerrain` 32 moves and tables.
  kEverything = kAnyRules | kShapes | kOrNoShape | kAnalysis,

  /// A small volume, through which the agent flies. It has only the features that a flight may.
  kVolume = 1 << 20,
  /// So has one world in four, or else floors to keep to, or `kBlocks`.
  kOrVolume = 1 << 21,
  /// A small block world, and a walker with only the features that it may have.
  kBlocks = 1 << 22,
  kAnywhere = kEverything | kOrVolume,

  kLarge = 1 << 13,  ///< Up to 150 on both sides, rather than long and thin.
  kTiled = 1 << 14,  ///< From one tile to four on each side, or one brick to three.
  kWide = 1 << 15,   ///< From 100 to 300 on one side, and from 64 on the other.
  kSmall = 1 << 16,  ///< Up to 10 on both sides.
  kHills = 1 << 17,  ///< Alone: 4 moves under height limits, on over 16,384 cells.
  kBricks = kVolume | kTiled | kCosts | kHeights | kClasses | kAnalysis | kLinks | kOrNoShape,
};

struct World {
  Grid grid;
  Rules rules;
};

/// The agent can stand somewhere in it. Its sides often straddle the end of a word.
[[nodiscard]] World random_world(Random& random, unsigned features);

/// Features for one world, which as often as not has walls alone.
[[nodiscard]] inline unsigned walls_or_anything(Random& random) {
  return random.pick<unsigned>({kWalls, kFastShapes | kOrNoShape, kEverything, kEverything});
}

/// '#' is a wall, and a digit is a cost.
[[nodiscard]] Grid grid_of(std::initializer_list<std::string_view> rows);

/// How much of its usual work a test is to do: the variable WAYFIELD_SOAK, which may be a fraction.
[[nodiscard]] double work_share();

/// Runs `check` on so many seeds, and stops at the first failure, whose seed it names. The variable
/// WAYFIELD_SEED sets the first seed, and `work_share` multiplies their number.
void for_each_seed(int count, const std::function<void(Random&)>& check);

}  // namespace wayfield::test
