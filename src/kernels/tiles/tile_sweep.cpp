// Settling one tile, by sweeping whole lines of it with vectors.

#include <bit>

#include "kernels/tiles/tile.hpp"

#ifndef WAYFIELD_VECTORS
std::unique_ptr<wayfield::detail::TileSweeper> wayfield::detail::make_tile_sweeper(Isa) {
  return {};
}
#else
#include "kernels/tiles/tile_labels.hpp"
#include "kernels/tiles/tile_prices.hpp"

namespace wayfield::detail {
namespace {

template <int kLanes>
class Sweeper final : public TileSweeper {
 public:
  void settle(const TileScene& scene, Voxel first, const Wake& wake, Settled& settled) override {
    const Cell corner{first.x, first.y};
    by_columns_ = wake.side == kWest || wake.side == kEast;
    const Shape shape = scene.steps.shape;
    const TileView view{shape.id(corner), std::size_t(shape.width), by_columns_};
    settled = {};
    run_with_lanes<kLanes>([&] {
      labels_.begin(scene, view, corner);
      prices_.begin(scene, view, corner);
      const Lines changed = sweep(wake.lines[by_columns_ ? kColumns : kRows],
                                  wake.side == kWest || wake.side == kNorth, settled);
      labels_.store(changed, settled);
      labels_.report_rim(changed, settled);
    });
  }

 private:
  using Numbers = Line<double, kLanes>;
  using V = typename Numbers::V;
  using Words = Vector<std::int64_t, kLanes>;
  static constexpr int kRun = Numbers::kRun;

  /// Returns the lines that may have changed. No others, but their neighbours, are even loaded.
  WAYFIELD_INLINE Lines sweep(Lines woken, bool downward, Settled& settled) {
    Lines loaded = 0;
    Lines priced = 0;
    Lines from_before = 0;
    Lines from_after = 0;
    Lines changed = 0;
    int line = downward ? 0 : kLastLine;
    int sweeps = 0;
    for (; const Lines due = woken | from_before | from_after; ++sweeps) {
      // To the last line that is due, and then back, as a lift goes.
      const Lines below = due & (~Lines{0} << line);
      const Lines above = due & (~Lines{0} >> (kLastLine - line));
      downward = downward ? below != 0 : above == 0;
      line = downward ? std::countr_zero(below) : kLastLine - std::countl_zero(above);
      const Lines self = line_bit(line);
      if ((priced & self) == 0) {
        while (const Lines missing = (self | self >> 1) & ~loaded) {
          const int first = std::countr_zero(missing) / kBand * kBand;
          labels_.load(first);
          prices_.load(first);
          loaded |= band_bits(first);
        }
        if (const int ahead = downward ? line + kBand : line - kBand;
            ahead >= 0 && ahead <= kLastLine) {
          labels_.prefetch(ahead);
          prices_.prefetch(ahead);
        }
        prices_.price(line);
        priced |= self;
      }
      Words gains{};
      if ((from_before & self) != 0) gains |= pull<-1>(line);
      if ((from_after & self) != 0) gains |= pull<1>(line);
      if ((woken & self) != 0 || any(gains)) {
        const auto& steps = prices_.steps(line, kWest);
        spread(labels_.costs[line], labels_.directions[line], steps.in, steps.out, direction(kWest),
               direction(kEast));
        changed |= self;
        from_before |= self << 1;
        from_after |= self >> 1;
      }
      woken &= ~self;
      from_before &= ~self;
      from_after &= ~self;
    }
    settled.effort = std::uint32_t(sweeps + std::popcount(loaded) + std::popcount(priced));
    return changed;
  }

  [[nodiscard]] WAYFIELD_INLINE Words direction(Move toward) const {
    return Words{} + (move_on_grid(toward, by_columns_) + 1);
  }

  /// Tries the three steps into each cell from the line on one side. Not 0 if any cell gains.
  template <int kSide>
  WAYFIELD_INLINE Words pull(int line) {
    // The straight step comes first, and so wins a tie.
    constexpr std::array<Move, 3> kToward =
        kSide < 0 ? std::array<Move, 3>{6, 5, 7} : std::array<Move, 3>{2, 1, 3};
    const Words ways[] = {direction(kToward[0]), direction(kToward[1]), direction(kToward[2])};
    Words gains{};
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) {
      const V known = labels_.costs[line][i];
      V best = known;
      Words way = labels_.directions[line][i];
      WAYFIELD_UNROLL(3)
      for (std::size_t k = 0; k < 3; ++k) {
        const int other = i + kMoves[kToward[k]].x;
        const V step = kSide < 0 ? prices_.steps(line, kToward[k]).in[i]
                                 : prices_.steps(line + 1, opposite(kToward[k])).out[other];
        improve(best, way, labels_.costs[line + kSide][other] + step, ways[k]);
      }
      gains |= Words(best) ^ Words(known);
      labels_.costs[line][i] = best;
      labels_.directions[line][i] = way;
    }
    return gains;
  }

  bool by_columns_ = false;
  TileLabels<kLanes> labels_;
  TilePrices<kLanes> prices_;
};

}  // namespace

std::unique_ptr<TileSweeper> make_tile_sweeper([[maybe_unused]] Isa isa) {
#ifdef WAYFIELD_X86
  if (isa == Isa::avx512) return std::make_unique<Sweeper<8> >();
  if (isa == Isa::avx2) return std::make_unique<Sweeper<4> >();
#endif
  return std::make_unique<Sweeper<2> >();
}

}  // namespace wayfield::detail
#endif
