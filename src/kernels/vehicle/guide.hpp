#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/vehicle/pose_search.hpp"

namespace wayfield::detail {

/// A lower bound on the cost from the starts to each cell. It is the cost for a vehicle that has
/// the same motions, walls and prices, but may face any way between two motions. So it is a field
/// of cells and not of poses, yet it is nearly exact wherever a route bends gently.
///
/// It grows toward the goals only as far as it is asked to, a tile at a time, by sweeping whole
/// rows of cells with vector instructions. Its costs are whole ticks, always rounded down.
class Guide {
 public:
  explicit Guide(Roadway& roadway);

  /// Starts from the poses of a search whose labels are exact below `floor`. Every other pose costs
  /// at least that. The goals are in the box.
  void begin(const PoseLabels& seeds, double floor, Rect goals);

  /// Whether the bound of a cell is as high as it will get.
  [[nodiscard]] bool is_final(Cell cell) const { return ticks_at(cell) <= horizon_at(cell); }
  /// It never falls as the field grows, and is consistent.
  [[nodiscard]] double bound(Cell cell) const {
    return std::min(ticks_at(cell), horizon_at(cell)) * kTick;
  }
  /// Sweeps one more tile.
  void grow();

 private:
  static constexpr int kSide = Roadway::kSide;
  static constexpr double kTick = 0x1p-12;
  /// A cell holds this less its ticks, so that memory which was never touched means "not reached".
  static constexpr std::int32_t kNoTicks = 0x7fffffff;
  /// Costs past this many ticks count as just so many.
  static constexpr std::int32_t kMostTicks = 1 << 30;
  using Line = std::array<std::int32_t, kSide>;

  /// The motions that share an offset.
  struct Hop {
    Cell offset;
    std::ptrdiff_t back;  ///< In the array, from a cell to where they begin.
    std::vector<unsigned> drives{};
    // These are for the tile that is being swept.
    std::int32_t price = 0;
    std::array<Roadway::Row, kSide> legal{};
  };
  /// What has changed around a tile since it was last swept.
  struct News {
    float least_cost = kNothing;
    float least_total = kNothing;  ///< With the estimate.
    bool used = false;
    bool due = false;  ///< It is in the heap.
  };
  static constexpr float kNothing = 1e30F;

  [[nodiscard]] std::ptrdiff_t index_of(Cell cell) const {
    return std::ptrdiff_t{cell.y + margin_} * pitch_ + cell.x + margin_;
  }
  [[nodiscard]] double ticks_at(Cell cell) const {
    const std::int32_t held = cells_[std::size_t(index_of(cell))];
    return held == 0 ? kInfinity : kNoTicks - held;
  }
  [[nodiscard]] double horizon_at(Cell cell) const {
    return settled_ - rate_ * norm(vec(gap_to(goals_, cell)));
  }

  News& use(Cell place);
  void wake(Cell place, float cost, float total);
  /// Lets in the tiles that are next in total. False if there are none.
  bool widen();
  /// Wakes the tiles around one, for the cells that differ from `before_`.
  void spread(Cell place);

  // These are in guide_sweep.cpp.
  void sweep(Cell place);
  void price_hops(const Roadway::Tile& tile);
  void price_cells(Cell corner, const Roadway::Tile& tile);
  /// Improves a row by some hops, and along itself. True if it changed.
  bool pull(std::int32_t* row, int y, std::span<const std::size_t> hops) const;

  Roadway& roadway_;
  int margin_;
  std::ptrdiff_t pitch_;
  Buffer<std::int32_t> cells_;
  std::vector<Hop> hops_;
  std::vector<std::size_t> downward_;  ///< The numbers of the hops that do not go up.
  std::vector<std::size_t> upward_;
  std::array<std::size_t, 2> sideways_{};  ///< Those of one cell east and west, if there are any.

  Rect goals_;
  double rate_ = 0;           ///< No cell of length costs fewer ticks.
  std::int32_t ceiling_ = 0;  ///< What a cell holds at the floor.
  /// Each cell whose cost and estimate add up to no more than this is final.
  double settled_ = 0;
  double wanted_ = 0;  ///< It will be this once no tile is due.
  double first_total_ = 0;
  std::vector<News> news_;
  std::vector<Cell> used_;
  std::vector<std::pair<float, CellId>> due_;  ///< A heap, with the cheapest first.

  bool masked_ = false;  ///< Not every hop is legal in the tile that is being swept.
  bool mixed_ = false;   ///< Its prices are in `prices_`, by hop and row.
  std::vector<Line> prices_;
  std::vector<float> charges_;
  std::array<Line, kSide> before_{};
};

}  // namespace wayfield::detail
