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

/// A bit for each row of a tile, or for each column.
using Lines = std::uint64_t;
[[nodiscard]] constexpr Lines line_bit(int line) { return Lines{1} << line; }

/// Cells of a tile that have improved since their steps were last tried.
struct Wake {
  Lines rows = 0;
  Lines columns = 0;
  double least = kInfinity;  ///< The least of their costs, estimate included.
  double mean = kInfinity;   ///< Of their costs; in `Settled`, still their sum.
  int cells = 0;
  Move side = kNorth;  ///< The side of the tile where most of them are.
};

/// What came of settling a tile once.
struct Settled {
  std::array<Wake, 8> rim{};  ///< By the move to the neighbour, but in this tile's own lines.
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
};

/// One thread's means of settling tiles.
class TileSweeper {
 public:
  TileSweeper() = default;
  TileSweeper(const TileSweeper&) = delete;
  TileSweeper& operator=(const TileSweeper&) = delete;
  virtual ~TileSweeper() = default;

  /// Lowers the labels of the tile whose top-left cell is `corner`, until no step inside it helps.
  /// The tile is inside the grid, its labels are valid, and no other thread touches them.
  virtual void settle(const TileScene& scene, Cell corner, const Wake& wake, Settled& settled) = 0;
};

[[nodiscard]] std::unique_ptr<TileSweeper> make_tile_sweeper(Isa isa);

}  // namespace wayfield::detail
