#pragma once

#include <bit>

#include "kernels/tiles/tile_lines.hpp"

namespace wayfield::detail {

/// A working copy of one tile's costs and directions, a band at a time.
template <int kLanes>
class TileLabels {
 public:
  Line<double, kLanes> costs[kTileSide];
  Line<std::int64_t, kLanes> directions[kTileSide];

  WAYFIELD_INLINE void begin(const TileScene& scene, TileView view, Cell corner) {
    scene_ = &scene;
    view_ = view;
    corner_ = corner;
  }

  WAYFIELD_INLINE void prefetch(int line) const {
    prefetch_line(view_, scene_->costs, line);
    prefetch_line(view_, scene_->directions, line);
  }

  WAYFIELD_INLINE void load(int first) {
    load_band(view_, scene_->costs, first, costs);
    load_band(view_, scene_->directions, first, directions);
    known_[first / kBand] = count_known(first);
  }

  /// What costs too much is dropped only now, which keeps that test out of the sweeps.
  WAYFIELD_INLINE void store(Lines changed, Settled& settled) {
    const double max_cost = scene_->max_cost;
    for (int first = 0; first < kTileSide; first += kBand) {
      if ((changed & band_bits(first)) == 0) continue;
      for (int line = first; max_cost < kInfinity && line < first + kBand; ++line) {
        for (int i = 0; i < kRun; ++i) {
          const V cost = costs[line][i];
          directions[line][i] =
              cost > max_cost ? Words{} + (kNoDirection | kLoaded) : directions[line][i];
          costs[line][i] = cost > max_cost ? V{} + kInfinity : cost;
        }
      }
      settled.reached += std::uint32_t(count_known(first) - known_[first / kBand]);
      store_band(view_, scene_->costs, first, costs);
      store_band(view_, scene_->directions, first, directions);
    }
  }

  WAYFIELD_INLINE void report_rim(Lines changed, Settled& settled) const {
    const auto report = [&](int line, int position) {
      if ((directions[line].cell(position) & kLoaded) != 0) return;
      const Cell cell = view_.by_columns ? Cell{line, position} : Cell{position, line};
      const auto side = [](int place) { return int(place == kLastLine) - int(place == 0); };
      const double cost = costs[line].cell(position);
      const Cell on_grid{corner_.x + cell.x, corner_.y + cell.y};
      if (scene_->strays(on_grid, cost)) return;
      Wake& wake = settled.rim[cube_bit({side(cell.x), side(cell.y), 0})];
      wake.lines[kRows] |= line_bit(cell.y);
      wake.lines[kColumns] |= line_bit(cell.x);
      wake.least = std::min(wake.least, cost + scene_->to_go(on_grid));
      wake.mean = wake.cells++ == 0 ? cost : wake.mean + cost;
    };
    for (Lines left = changed; left != 0; left &= left - 1) {
      const int line = std::countr_zero(left);
      const int gap = line == 0 || line == kLastLine ? 1 : kLastLine;
      for (int position = 0; position < kTileSide; position += gap) report(line, position);
    }
  }

 private:
  using V = Vector<double, kLanes>;
  using Words = Vector<std::int64_t, kLanes>;
  static constexpr int kRun = kTileSide / kLanes;

  [[nodiscard]] WAYFIELD_INLINE int count_known(int first) const {
    Words counts{};
    for (int line = first; line < first + kBand; ++line) {
      for (int i = 0; i < kRun; ++i) counts = costs[line][i] < kInfinity ? counts + 1 : counts;
    }
    int count = 0;
    for (int lane = 0; lane < kLanes; ++lane) count += int(counts[lane]);
    return count;
  }

  const TileScene* scene_ = nullptr;
  TileView view_;
  Cell corner_;
  int known_[kTileSide / kBand]{};  ///< How many cells of each band had a cost when it was loaded.
};

}  // namespace wayfield::detail
