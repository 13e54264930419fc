#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "kernels/vehicle/pose_search.hpp"

namespace wayfield::detail {

/// A lower bound on the cost from the starts to each pose, in whole ticks that are rounded down.
///
/// With one layer it is the cost for a vehicle that has the same motions, walls and prices, but may
/// face any way between two motions. That is nearly exact wherever a route bends gently. With a
/// layer for each heading it is exact but for the rounding, and several times as much work.
///
/// It grows toward the goals only as far as it is asked to, a tile at a time, by sweeping whole
/// rows of cells with vector instructions.
class Guide {
 public:
  Guide(Roadway& roadway, Heading layers);

  /// Starts from the poses of a search whose labels are exact up to `floor`. Every other pose costs
  /// at least that. The goals are in the box.
  void begin(const PoseLabels& seeds, double floor, Rect goals);

  /// Whether the bound of a pose is as high as it will get.
  [[nodiscard]] bool is_final(const PoseNode& pose) const {
    return ticks_at(pose) <= horizon_at(pose.cell);
  }
  /// It never falls as the guide grows, and is consistent.
  [[nodiscard]] double bound(const PoseNode& pose) const {
    return std::min(ticks_at(pose), horizon_at(pose.cell)) * kTick;
  }
  /// Any pose within a motion of this cell is final if its `present_cost` is no more than this.
  [[nodiscard]] double final_near(Cell cell) const { return (horizon_at(cell) - slope_) * kTick; }
  [[nodiscard]] double present_cost(const PoseNode& pose) const { return ticks_at(pose) * kTick; }
  /// Sweeps one more tile.
  WAYFIELD_NOINLINE void grow();

 private:
  static constexpr int kSide = Roadway::kSide;
  /// A row of a tile's page goes on with that of the next tile, so any 32 cells lie side by side.
  static constexpr std::ptrdiff_t kPitch = std::ptrdiff_t{2} * kSide;
  static constexpr double kTick = 0x1p-12;
  /// A pose holds this less its ticks, and 0 if it has not been reached.
  static constexpr std::int32_t kNoTicks = 0x7fffffff;
  /// Costs past this many ticks count as just so many.
  static constexpr std::int32_t kMostTicks = 1 << 30;
  static constexpr float kNothing = 1e30F;
  using Line = std::array<std::int32_t, kSide>;
  using Row = Roadway::Row;

  /// The motions that share an offset, from one layer to another.
  struct Hop {
    Cell offset;
    Heading from;
    Heading to;
    std::vector<unsigned> drives{};
    // These are for the tile that is being swept.
    std::int32_t price = 0;  ///< If it is mixed, the least that this can be.
    int split = 0;           ///< The first row whose hops begin in the lower of two pages.
    std::array<const std::int32_t*, 2> sources{};  ///< For row 0, and for that one.
    Row priced = 0;                                ///< The rows that have their `prices_`.
  };
  /// Some hops, as bits of one word in a set of them all.
  struct Sheaf {
    unsigned word;
    std::uint64_t hops;
    int down = 0;  ///< For those that leave a layer, the rows by which they all move.
  };
  /// A cell that a motion passes, as an offset in `charges_`, and what multiplies its charge.
  struct Term {
    int offset;
    float weight;
  };
  /// What has changed around a tile since it was last swept.
  struct News {
    float least_cost = kNothing;
    float least_total = kNothing;  ///< With the estimate.
    bool swept = false;
    bool due = false;  ///< It is in the heap.
    /// For each hop, the rows that it might improve. Empty until the tile is used.
    std::vector<Row> stale{};
  };

  /// Some rows, moved down. Those that leave the tile are lost.
  [[nodiscard]] static Row moved(Row rows, int down) {
    return std::abs(down) < kSide ? Row(std::uint64_t{rows} << (kSide + down) >> kSide) : 0;
  }
  [[nodiscard]] static std::ptrdiff_t row_in_page(Heading layer, int y) {
    return (std::ptrdiff_t(layer) * kSide + y) * kPitch;
  }
  /// There is a column of pages before the first tiles.
  [[nodiscard]] std::size_t slot_of(Cell place) const { return slots_.id({place.x + 1, place.y}); }
  [[nodiscard]] std::ptrdiff_t within_page(const PoseNode& pose) const {
    return row_in_page(pose.heading & (layers_ - 1), pose.cell.y & (kSide - 1)) +
           (pose.cell.x & (kSide - 1));
  }
  [[nodiscard]] double ticks_at(const PoseNode& pose) const {
    const std::int32_t held = pages_[slot_of(Roadway::place_of(pose.cell))][within_page(pose)];
    return held == 0 ? kInfinity : kNoTicks - held;
  }
  [[nodiscard]] double horizon_at(Cell cell) const {
    return settled_ - rate_ * norm(vec(gap_to(goals_, cell)));
  }

  /// To write to.
  std::int32_t* own_page(Cell place);
  News& use(Cell place);
  void wake(Cell place, float cost, float total);
  /// Marks what the `changes_` of one tile might improve in another. False if that is nothing.
  bool mark(Cell changed, Cell other);
  /// Lets in the tiles that are next in total. False if there are none.
  bool widen();
  /// Wakes the tiles around one, for its `gains_`.
  void spread(Cell place);

  // These are in guide_sweep.cpp.
  /// True if it has any `gains_`.
  bool sweep(Cell place, std::span<Row> news);
  [[nodiscard]] std::uint64_t* stale_in(int y) { return &stale_[std::size_t(kSide + y) * words_]; }
  void ready_hops(Cell corner);
  void gather_charges(Cell corner);
  void price_row(unsigned hop, int y);
  /// Improves a row by those of some hops that are stale there. True if it changed.
  template <bool kMixed>
  bool pull(std::int32_t* row, int y, std::span<const Sheaf> sheaves);
  void run_along(std::int32_t* row, int y, unsigned number);

  Roadway& roadway_;
  Heading layers_;
  /// In the order of their layers; in each those that lead down, sideways and up; then by length.
  std::vector<Hop> hops_;
  std::size_t words_ = 0;  ///< For a bit of each.
  /// The hops into each layer that a sweep takes on its way down, and on its way up.
  std::vector<std::array<std::vector<Sheaf>, 2>> passes_;
  std::vector<std::vector<Sheaf>> leads_;      ///< Those out of it that are shorter than a tile.
  std::vector<std::vector<unsigned>> creeps_;  ///< A layer's own hops to the next cell in a row.
  Shape near_;                                 ///< A tile, and a stride on each side.
  std::vector<std::vector<Term>> terms_;       ///< For each motion.

  Shape slots_;
  Buffer<std::int32_t> blank_;
  std::vector<std::int32_t*> pages_;  ///< That one, for a tile that has none.
  std::vector<Buffer<std::int32_t>> pool_;
  std::vector<std::size_t> paged_;

  Rect goals_;
  double rate_ = 0;           ///< No cell of length costs fewer ticks.
  double slope_ = 0;          ///< The most that the estimate changes over one motion.
  std::int32_t ceiling_ = 0;  ///< What a pose holds at the floor.
  /// Each pose whose cost and estimate add up to no more than this is final.
  double settled_ = 0;
  double wanted_ = 0;  ///< It will be this once no tile is due.
  double first_total_ = 0;
  std::vector<News> news_;
  std::vector<Cell> used_;
  std::vector<std::pair<float, CellId>> due_;  ///< A heap, with the cheapest first.

  // These are for the tile that is being swept.
  const Roadway::Tile* tile_ = nullptr;
  double priced_charge_ = -1;                  ///< That for which the hops have their `price`.
  std::vector<std::array<Row, kSide>> legal_;  ///< By hop and row.
  /// For each row, the hops that might improve it. A tile's worth of rows on each side is spare.
  std::vector<std::uint64_t> stale_;
  std::vector<float> charges_;                ///< The cells `near_` it, if it is mixed.
  std::vector<Line> prices_;                  ///< Likewise, by row and hop.
  std::array<Row, kPoseHeadings> changes_{};  ///< The rows of each layer that have changed.
  /// What the cheapest pose that changed in each cell now holds, or 0.
  std::array<Line, kSide> gains_{};
};

}  // namespace wayfield::detail
