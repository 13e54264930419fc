#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "search/cell_labels.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail {

/// Tiles are squares that overlap, so that each cell of one's rim is inside another, with all its
/// neighbours. A tile is settled alone, and wakes those that hold the rim cells that it improved.
inline constexpr int kTileSide = 64;
inline constexpr int kLastLine = kTileSide - 1;

/// A volume's tiles are bricks. Without its rim, one has so many rows on each of so many floors.
inline constexpr int kBrickRows = 16;
inline constexpr int kBrickFloors = 16;
inline constexpr int kBrickWidth = 16;  ///< With its rim.

/// A bit for each row of a tile, or for each column.
using Lines = std::uint64_t;
[[nodiscard]] constexpr Lines line_bit(int line) { return Lines{1} << line; }

/// Cells of a tile that have improved since their steps were last tried.
struct Wake {
  /// Their rows and then their columns; or in a brick their rows, floor by floor, without the rim.
  std::array<Lines, 4> lines{};
  double least = kInfinity;  ///< The least of their costs, estimate included.
  double mean = kInfinity;   ///< Of their costs; in `Settled`, still their sum.
  int cells = 0;
  Move side = kNorth;  ///< The side of the tile where most of them are.
};

inline constexpr std::size_t kRows = 0;
inline constexpr std::size_t kColumns = 1;

/// A brick's `side` is the quarter that holds the cheapest cell, and its `mean` is that cell's
/// cost.
inline constexpr Move kSouthernHalf = 1;
inline constexpr Move kUpperHalf = 2;

/// For cells of one row, the cheapest of which has that cost.
constexpr void wake_brick_row(Wake& wake, int y, int z, double cost) {
  const int row = y + z * kBrickRows;
  wake.lines[std::size_t(row / 64)] |= line_bit(row % 64);
  ++wake.cells;
  if (cost >= wake.mean) return;
  wake.mean = cost;
  wake.side = (2 * y < kBrickRows ? 0 : kSouthernHalf) | (2 * z < kBrickFloors ? 0 : kUpperHalf);
}

/// What came of settling a tile once.
struct Settled {
  /// By the neighbour's bit in a `Cube`. A flat tile gives them in its own lines. In the middle
  /// is what a brick has left for later.
  std::array<Wake, kCubeBits> rim{};
  std::uint32_t reached = 0;  ///< Cells that had no cost before.
  std::uint32_t effort = 0;   ///< About the time taken, in rows swept; the same on any processor.
};

/// A step's length, and what its walk needs besides, so that pricing it takes no division.
struct Stride {
  double length;
  /// Tobler: the exponent for each unit of rise. Naismith: the greatest drop that is not steep.
  double per_slope;
};

/// What all the tiles of one search read and write.
struct TileScene {
  StepCosts steps;
  const std::uint8_t* masks = nullptr;
  const Obstacles* obstacles = nullptr;
  MoveSet moves = 0;
  const std::array<Stride, 8>* strides = nullptr;  ///< For each row, or one for all.
  bool even_cells = true;
  bool backward = false;
  double max_cost = kInfinity;
  const Heuristic* estimate = nullptr;  ///< Null for a field.
  const CellLabels* rest = nullptr;     ///< As in the `Task`.
  double* costs = nullptr;
  std::uint8_t* directions = nullptr;

  // Bricks have these in place of `masks`, `moves` and `strides`.
  const Lattice* lattice = nullptr;
  const BitPlane* footing = nullptr;
  const VoxelMoves* flight = nullptr;
  /// The search may end before it has reached every cell, so a brick leaves its dear ones for
  /// later.
  bool sparing = false;

  [[nodiscard]] double to_go(Cell cell) const {
    return estimate == nullptr ? 0 : (*estimate)(cell);
  }
  /// Whether `rest` shows that no wanted route goes on from a cell at this cost.
  [[nodiscard]] bool strays(Cell cell, double cost) const {
    return rest != nullptr && cost + rest->cost_if_reached(steps.shape.id(cell)) > max_cost;
  }
};

/// One thread's means of settling tiles.
class TileSweeper {
 public:
  TileSweeper() = default;
  TileSweeper(const TileSweeper&) = delete;
  TileSweeper& operator=(const TileSweeper&) = delete;
  virtual ~TileSweeper() = default;

  /// Lowers the labels of the tile whose first cell is `corner`, until no step inside it helps.
  /// Its labels are valid, and no other thread touches them.
  virtual void settle(const TileScene& scene, Voxel corner, const Wake& wake, Settled& settled) = 0;
};

[[nodiscard]] std::unique_ptr<TileSweeper> make_tile_sweeper(Isa isa);
[[nodiscard]] std::unique_ptr<TileSweeper> make_brick_sweeper(Isa isa);

}  // namespace wayfield::detail
