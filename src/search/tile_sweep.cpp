// Settling one tile, by sweeping whole lines of it with vectors.

#include <bit>

#include "search/tile_prices.hpp"

namespace wayfield::detail {
namespace {

using Lines = std::uint64_t;  ///< A bit for each.
constexpr Lines bit(int line) { return Lines{1} << line; }
constexpr int kLast = kTileSide - 1;

template <int kLanes>
class Sweeper final : public TileSweeper {
 public:
  void settle(const TileScene& scene, Cell corner, const Wake& wake, Settled& settled) override {
    scene_ = &scene;
    corner_ = corner;
    view_ = {scene.steps.shape.id(corner), std::size_t(scene.steps.shape.width),
             wake.side == kWest || wake.side == kEast};
    settled = {};
    run_with_lanes<kLanes>([&] {
      prices_.begin(scene, view_, corner.y);
      sweep(view_.by_columns ? wake.columns : wake.rows, wake.side == kWest || wake.side == kNorth,
            settled);
      store(settled);
    });
    report_rim(settled);
  }

 private:
  using Numbers = Line<double, kLanes>;
  using V = typename Numbers::V;
  using Words = Vector<std::int64_t, kLanes>;
  static constexpr int kRun = Numbers::kRun;

  WAYFIELD_INLINE void sweep(Lines woken, bool downward, Settled& settled) {
    Lines loaded = 0;
    Lines priced = 0;
    Lines from_before = 0;
    Lines from_after = 0;
    changed_ = 0;
    int line = downward ? 0 : kLast;
    int sweeps = 0;
    for (; const Lines due = woken | from_before | from_after; ++sweeps) {
      // To the last line that is due, and then back, as a lift goes.
      const Lines below = due & (~Lines{0} << line);
      const Lines above = due & (~Lines{0} >> (kLast - line));
      downward = downward ? below != 0 : above == 0;
      line = downward ? std::countr_zero(below) : kLast - std::countl_zero(above);
      const Lines self = bit(line);
      if ((priced & self) == 0) {
        while (const Lines missing = (self | self >> 1) & ~loaded) {
          const int first = std::countr_zero(missing) / kBand * kBand;
          load(first);
          loaded |= (bit(kBand) - 1) << first;
        }
        prefetch(downward ? line + kBand : line - kBand);
        prices_.price(line);
        priced |= self;
      }
      Words gains{};
      if ((from_before & self) != 0) gains |= pull<-1>(line);
      if ((from_after & self) != 0) gains |= pull<1>(line);
      if ((woken & self) != 0 || any(gains)) {
        spread(line);
        changed_ |= self;
        from_before |= self << 1;
        from_after |= self >> 1;
      }
      woken &= ~self;
      from_before &= ~self;
      from_after &= ~self;
    }
    settled.effort = std::uint32_t(sweeps + std::popcount(loaded) + std::popcount(priced));
  }

  WAYFIELD_INLINE void prefetch(int line) const {
    if (line < 0 || line > kLast) return;
    prefetch_line(view_, scene_->costs, line);
    prefetch_line(view_, scene_->directions, line);
    prefetch_line(view_, scene_->masks, line);
    for (const LayerView layer : {scene_->steps.charges, scene_->steps.heights}) {
      prefetch_line(view_, layer.floats, line);
      prefetch_line(view_, layer.doubles, line);
    }
  }

  WAYFIELD_INLINE void load(int first) {
    load_band(view_, scene_->costs, first, costs_);
    load_band(view_, scene_->directions, first, directions_);
    prices_.load(first);
    known_[first / kBand] = count_known(first);
  }

  [[nodiscard]] WAYFIELD_INLINE int count_known(int first) const {
    Words counts{};
    for (int line = first; line < first + kBand; ++line) {
      for (int i = 0; i < kRun; ++i) counts = costs_[line][i] < kInfinity ? counts + 1 : counts;
    }
    int count = 0;
    for (int lane = 0; lane < kLanes; ++lane) count += int(counts[lane]);
    return count;
  }

  [[nodiscard]] WAYFIELD_INLINE Words direction(Move toward) const {
    return Words{} + (move_on_grid(toward, view_.by_columns) + 1);
  }

  /// Tries the three steps into each cell from the line on one side. Not 0 if any cell gains.
  template <int kSide>
  WAYFIELD_INLINE Words pull(int line) {
    // The straight step comes first, and so wins a tie.
    constexpr std::array<Move, 3> kToward =
        kSide < 0 ? std::array<Move, 3>{6, 5, 7} : std::array<Move, 3>{2, 1, 3};
    const Words ways[] = {direction(kToward[0]), direction(kToward[1]), direction(kToward[2])};
    Words gains{};
#pragma GCC unroll 8
    for (int i = 0; i < kRun; ++i) {
      const V known = costs_[line][i];
      V best = known;
      Words way = directions_[line][i];
#pragma GCC unroll 3
      for (std::size_t k = 0; k < 3; ++k) {
        const int other = i + kMoves[kToward[k]].x;
        const V step = kSide < 0 ? prices_.steps(line, kToward[k]).in[i]
                                 : prices_.steps(line + 1, opposite(kToward[k])).out[other];
        improve(best, way, costs_[line + kSide][other] + step, ways[k]);
      }
      gains |= Words(best) ^ Words(known);
      costs_[line][i] = best;
      directions_[line][i] = way;
    }
    return gains;
  }

  /// Tries the steps along a line until none helps. Each step waits for the one before, so the two
  /// ways are worked out side by side.
  WAYFIELD_INLINE void spread(int line) {
    Numbers& costs = costs_[line];
    const auto& steps = prices_.steps(line, kWest);
    const V beyond = V{} + kInfinity;
    V from_west[kRun];
    V from_east[kRun];
#pragma GCC unroll 8
    for (int i = 0; i < kRun; ++i) from_west[i] = from_east[i] = costs[i];
    V eastward = from_lane_before(costs[kRun - 1], beyond) + steps.in[0];
    V westward = from_lane_after(costs[0], beyond) + steps.out[kRun];
    // A round goes the length of each lane, and the next carries on from there.
    for (Words gains = Words{} + 1; any(gains);) {
#pragma GCC unroll 8
      for (int i = 0, back = kRun - 1; i < kRun; ++i, --back) {
        from_west[i] = lesser(eastward, from_west[i]);
        from_east[back] = lesser(westward, from_east[back]);
        eastward = from_west[i] + steps.in[i + 1];
        westward = from_east[back] + steps.out[back];
      }
      eastward = from_lane_before(eastward, beyond);
      westward = from_lane_after(westward, beyond);
      gains = gain(eastward, from_west[0]) | gain(westward, from_east[kRun - 1]);
    }
    const Words west = direction(kWest);
    const Words east = direction(kEast);
#pragma GCC unroll 8
    for (int i = 0; i < kRun; ++i) {
      improve(costs[i], directions_[line][i], from_west[i], west);
      improve(costs[i], directions_[line][i], from_east[i], east);
    }
    costs.wrap(kInfinity);
  }

  /// Not 0 where the offer is the lower.
  WAYFIELD_INLINE static Words gain(V offer, V known) {
    return Words(lesser(offer, known)) ^ Words(known);
  }

  WAYFIELD_INLINE void store(Settled& settled) {
    const double max_cost = scene_->max_cost;
    for (int first = 0; first < kTileSide; first += kBand) {
      if (((changed_ >> first) & (bit(kBand) - 1)) == 0) continue;
      for (int line = first; max_cost < kInfinity && line < first + kBand; ++line) {
        for (int i = 0; i < kRun; ++i) {
          const V cost = costs_[line][i];
          directions_[line][i] =
              cost > max_cost ? Words{} + (kNoDirection | kLoaded) : directions_[line][i];
          costs_[line][i] = cost > max_cost ? V{} + kInfinity : cost;
        }
      }
      settled.reached += std::uint32_t(count_known(first) - known_[first / kBand]);
      store_band(view_, scene_->costs, first, costs_);
      store_band(view_, scene_->directions, first, directions_);
    }
  }

  void report_rim(Settled& settled) const {
    const auto report = [&](int line, int position) {
      if ((directions_[line].cell(position) & kLoaded) != 0) return;
      const Cell cell = view_.by_columns ? Cell{line, position} : Cell{position, line};
      const auto side = [](int place) { return int(place == kLast) - int(place == 0); };
      const double cost = costs_[line].cell(position);
      const double estimate = scene_->estimate == nullptr
                                  ? 0
                                  : (*scene_->estimate)({corner_.x + cell.x, corner_.y + cell.y});
      Wake& wake = settled.rim[move_by({side(cell.x), side(cell.y)})];
      wake.rows |= bit(cell.y);
      wake.columns |= bit(cell.x);
      wake.least = std::min(wake.least, cost + estimate);
      wake.mean = wake.cells++ == 0 ? cost : wake.mean + cost;
    };
    for (Lines left = changed_; left != 0; left &= left - 1) {
      const int line = std::countr_zero(left);
      const int gap = line == 0 || line == kLast ? 1 : kLast;
      for (int position = 0; position < kTileSide; position += gap) report(line, position);
    }
  }

  const TileScene* scene_ = nullptr;
  Cell corner_;
  TileView view_;
  Lines changed_ = 0;
  std::array<int, kTileSide / kBand> known_{};
  Numbers costs_[kTileSide];
  Line<std::int64_t, kLanes> directions_[kTileSide];
  TilePrices<kLanes> prices_;
};

}  // namespace

std::unique_ptr<TileSweeper> make_tile_sweeper([[maybe_unused]] Isa isa) {
#ifdef WAYFIELD_X86
  if (isa == Isa::avx512) return std::make_unique<Sweeper<8>>();
  if (isa == Isa::avx2) return std::make_unique<Sweeper<4>>();
#endif
  return std::make_unique<Sweeper<2>>();
}

}  // namespace wayfield::detail
