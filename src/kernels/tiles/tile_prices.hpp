#pragma once

#include "kernels/tiles/tile_lines.hpp"
#include "kernels/tiles/walk_lanes.hpp"

namespace wayfield::detail {

/// A tile is swept as if its lines were rows. This is the move on the grid for a move among them.
[[nodiscard]] constexpr Move move_on_grid(Move move, bool by_columns) {
  return by_columns ? (kSouth - move) & 7 : move;
}

/// What the steps inside one tile cost, worked out line by line as a sweep comes to need them.
template <int kLanes>
class TilePrices {
 public:
  using Numbers = Line<double, kLanes>;
  using V = typename Numbers::V;
  static constexpr int kRun = Numbers::kRun;

  /// The search's steps between each cell of a line and one neighbour; not a number if not legal.
  struct Steps {
    Numbers in;
    Numbers out;
  };

  WAYFIELD_INLINE void begin(const TileScene& scene, TileView view, Cell corner) {
    scene_ = &scene;
    view_ = view;
    corner_ = corner;
    if (scene.even_cells) set_strides(0);
    if (!scene.even_cells && view.by_columns) set_strides_by_cell();
  }

  WAYFIELD_INLINE void prefetch(int line) const {
    prefetch_line(view_, scene_->masks, line);
    prefetch_layer(scene_->steps.charges, line);
    prefetch_layer(scene_->steps.heights, line);
    prefetch_layer(scene_->steps.friction, line);
  }

  WAYFIELD_INLINE void load(int first) {
    load_band(view_, scene_->masks, first, masks_);
    if (scene_->obstacles != nullptr) keep_off_obstacles(first);
    for (int line = first; line < first + kBand; ++line) masks_[line].wrap(0);
    load_layer(scene_->steps.charges, first, charges_);
    load_layer(scene_->steps.heights, first, heights_);
    load_layer(scene_->steps.friction, first, friction_);
  }

  /// Prices the steps along a line and to the one before. Both have been loaded.
  WAYFIELD_INLINE void price(int line) {
    if (!scene_->even_cells && !view_.by_columns) set_strides(corner_.y + line);
    price_walks(line);
    if (scene_->steps.friction) add_friction(line);
  }

  /// The neighbour is to the west, or in the line before.
  [[nodiscard]] WAYFIELD_INLINE const Steps& steps(int line, Move toward) const {
    return steps_[line][toward - kWest];
  }

 private:
  using Bits = Vector<std::uint64_t, kLanes>;

  WAYFIELD_NOINLINE void keep_off_obstacles(int first) {
    const Rect band = view_.by_columns ? Rect{corner_.x + first, corner_.y, kBand, kTileSide}
                                       : Rect{corner_.x, corner_.y + first, kTileSide, kBand};
    scene_->obstacles->nearby().for_each_in(band, [&](Cell cell) {
      const Cell at = cell - corner_;
      const int position = view_.by_columns ? at.y : at.x;
      masks_[view_.by_columns ? at.x : at.y][position % kRun][position / kRun] &=
          std::int64_t{scene_->obstacles->moves_left(cell, scene_->backward)};
    });
  }

  WAYFIELD_INLINE void prefetch_layer(LayerView layer, int line) const {
    prefetch_line(view_, layer.floats, line);
    prefetch_line(view_, layer.doubles, line);
  }

  WAYFIELD_INLINE void load_layer(LayerView layer, int first, Numbers* lines) {
    if (layer.floats != nullptr) load_band(view_, layer.floats, first, lines);
    if (layer.doubles != nullptr) load_band(view_, layer.doubles, first, lines);
  }

  WAYFIELD_INLINE void set_strides(int y) {
    for (Move move = kWest; move < 8; ++move) {
      const Stride stride = scene_->strides[y][move_on_grid(move, view_.by_columns)];
      for (int i = 0; i < kRun; ++i) {
        lengths_[move - kWest][i] = V{} + stride.length;
        per_slope_[move - kWest][i] = V{} + stride.per_slope;
      }
    }
  }

  WAYFIELD_INLINE void set_strides_by_cell() {
    for (Move move = kWest; move < 8; ++move) {
      for (int cell = 0; cell < kTileSide; ++cell) {
        const Stride stride = scene_->strides[corner_.y + cell][move_on_grid(move, true)];
        lengths_[move - kWest][cell % kRun][cell / kRun] = stride.length;
        per_slope_[move - kWest][cell % kRun][cell / kRun] = stride.per_slope;
      }
    }
  }

  WAYFIELD_INLINE void price_walks(int line) {
    const bool charged = bool(scene_->steps.charges);
    if (scene_->steps.table != nullptr) {
      return charged ? price<Walk::distance, true, true>(line)
                     : price<Walk::distance, false, true>(line);
    }
    switch (scene_->steps.walk) {
      case Walk::distance:
        return charged ? price<Walk::distance, true>(line) : price<Walk::distance, false>(line);
      case Walk::tobler:
        return charged ? price<Walk::tobler, true>(line) : price<Walk::tobler, false>(line);
      case Walk::naismith:
        return charged ? price<Walk::naismith, true>(line) : price<Walk::naismith, false>(line);
    }
  }

  /// A pass of its own, so that it takes no time where there is none.
  WAYFIELD_INLINE void add_friction(int line) {
    const Shares shares = scene_->steps.friction_shares(scene_->backward);
    for (Move move = kWest; move < (line == 0 ? kWest + 1 : 8); ++move) {
      const Numbers& other = friction_[line + kMoves[move].y];
      Steps& steps = steps_[line][move - kWest];
      for (int i = 0; i < kRun; ++i) {
        const V here = friction_[line][i];
        const V there = other[i + kMoves[move].x];
        steps.out[i] += lengths_[move - kWest][i] * shares(here, there);
        steps.in[i] += lengths_[move - kWest][i] * shares(there, here);
      }
      steps.out.wrap(kInfinity);
      if (move == kWest) steps.in.wrap(kInfinity);
    }
  }

  template <Walk kWalk, bool kCharged, bool kTabled = false>
  WAYFIELD_INLINE void price(int line) {
    const StepCosts& costs = scene_->steps;
    const double z_scale = scene_->backward ? -costs.z_scale : costs.z_scale;
    const double scale = costs.scale;
    const Shares shares = costs.shares(scene_->backward);

    for (Move move = kWest; move < (line == 0 ? kWest + 1 : 8); ++move) {
      const int other = line + kMoves[move].y;
      const int aside = kMoves[move].x;
      const Move real = move_on_grid(move, view_.by_columns);
      const std::uint64_t allowed = (scene_->moves >> real) & 1;
      Steps& steps = steps_[line][move - kWest];
      WAYFIELD_UNROLL(4)
      for (int i = 0; i < kRun; ++i) {
        const V length = lengths_[move - kWest][i];
        BothWays<V> cost{length, length};
        if constexpr (kWalk != Walk::distance || kTabled) {
          const V rise = (heights_[other][i + aside] - heights_[line][i]) * z_scale;
          const V per_slope = per_slope_[move - kWest][i];
          cost = kTabled                 ? table_both_ways(*costs.table, length, rise)
                 : kWalk == Walk::tobler ? tobler_both_ways(length, per_slope, rise)
                                         : naismith_both_ways(length, per_slope, rise);
        }
        if constexpr (kCharged) {
          const V here = charges_[line][i];
          const V there = charges_[other][i + aside];
          cost = {charged<kWalk>(cost.there, shares(here, there)),
                  charged<kWalk>(cost.back, shares(there, here))};
        } else {
          cost = {cost.there * scale, cost.back * scale};
        }
        steps.out[i] = if_legal(cost.there, (Bits(masks_[line][i]) >> real) & allowed);
        steps.in[i] =
            if_legal(cost.back, (Bits(masks_[other][i + aside]) >> opposite(real)) & allowed);
      }
      steps.out.wrap(kInfinity);
      if (move == kWest) steps.in.wrap(kInfinity);
    }
  }

  /// `legal` is 1 or 0. With every bit set, a cost is not a number, and so never the lower.
  WAYFIELD_INLINE static V if_legal(V cost, Bits legal) { return V(Bits(cost) | (legal - 1)); }

  /// A cliff can overflow Tobler's cost; where cells are free, that is still free.
  template <Walk kWalk>
  WAYFIELD_INLINE static V charged(V walked, V charge) {
    if constexpr (kWalk == Walk::tobler) return charge == 0 ? charge : walked * charge;
    return walked * charge;
  }

  const TileScene* scene_ = nullptr;
  TileView view_;
  Cell corner_;
  Numbers lengths_[4];
  Numbers per_slope_[4];
  Line<std::int64_t, kLanes> masks_[kTileSide];
  Numbers charges_[kTileSide];
  Numbers heights_[kTileSide];
  Steps steps_[kTileSide][4];
  Numbers friction_[kTileSide];
};

}  // namespace wayfield::detail
