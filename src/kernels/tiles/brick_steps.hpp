#pragma once

#include "kernels/tiles/brick_rows.hpp"

namespace wayfield::detail {

/// The steps into a row of a brick from one of the eight rows around it. They come straight across,
/// or slant from the cell to the west or the east of that.
struct RowSteps {
  int offset = 0;  ///< From the row to that one, among the brick's rows.
  int aside = 0;   ///< The part of that which is within a floor.
  bool straight = false;
  bool slanting = false;
  double length = 0;
  double slant_length = 0;
  double toll = 0;
  std::array<std::int64_t, 3> ways{};  ///< The directions back, from west to east.
};

/// Of a step's ends, that which the search leaves, or enters, may be the only one to be charged. A
/// step's price then takes less work.
enum class Payer : std::uint8_t { here, there, both };

/// How a search moves between the rows of a brick, and along them.
template <int kLanes>
class BrickSteps {
 public:
  using Rows = BrickRows<kLanes>;
  using Row = typename Rows::Row;

  WAYFIELD_INLINE void begin(const TileScene& scene) {
    const VoxelMoves& flight = *scene.flight;
    corners_ = flight.corners;
    sparing_ = scene.sparing;
    shares_ = scene.steps.friction_shares(scene.backward);
    payer_ = shares_.here == 0 ? Payer::there : shares_.there == 0 ? Payer::here : Payer::both;
    sides_ = 0;
    for (unsigned side = 0; side < kSides; ++side) {
      const unsigned back = 3 * side + 1;
      const unsigned move = scene.backward ? back : opposite_bit(back);
      const Voxel by = cube_offset(back);
      RowSteps& steps = from_[side];
      steps = {.offset = by.y + by.z * Rows::kPerFloor,
               .aside = by.y,
               .straight = (flight.moves >> move & 1) != 0,
               .slanting = (flight.moves >> (move + 1) & 1) != 0,
               .length = flight.lengths[move],
               .slant_length = flight.lengths[move + 1],
               .toll = flight.tolls[move]};
      for (unsigned x = 0; x < 3; ++x) steps.ways[x] = direction_of(kCubeMoves[back + x - 1]);
      sides_ |= unsigned{steps.straight || steps.slanting} << side;
      if (steps.toll != 0) payer_ = Payer::both;
    }
  }

  /// Tries the steps into a row from some of those around it, which have a bit each as the rows of
  /// a `Cube` do. Returns the least cost of the cells that gain, which is infinite if none does.
  /// Unless the scene is `sparing`, 0 stands for any other.
  WAYFIELD_INLINE double pull(Rows& brick, int row, unsigned sides) const {
    if (payer_ == Payer::there) return pull<Payer::there>(brick, row, sides & sides_);
    if (payer_ == Payer::here) return pull<Payer::here>(brick, row, sides & sides_);
    return pull<Payer::both>(brick, row, sides & sides_);
  }

  WAYFIELD_INLINE void spread_along(Row& row) const {
    const RowSteps& steps = from_[kSides / 2];
    const double here = shares_.here * steps.slant_length;
    const double there = shares_.there * steps.slant_length;
    typename Row::Numbers in;
    typename Row::Numbers out;
    WAYFIELD_UNROLL(9)
    for (int i = 0; i <= kRun; ++i) {
      in[i] = row.charges[i - 1] * here + row.charges[i] * there;
      out[i] = row.charges[i] * here + row.charges[i - 1] * there;
    }
    spread(row.costs, row.ways, in, out, Words{} + steps.ways[0], Words{} + steps.ways[2]);
  }

 private:
  using V = Vector<double, kLanes>;
  using Words = Vector<std::int64_t, kLanes>;
  static constexpr int kRun = Row::Numbers::kRun;
  static constexpr unsigned kSides = 9;

  template <Payer kPayer>
  WAYFIELD_INLINE double pull(Rows& brick, int row, unsigned sides) const {
    if (brick.walled() && corners_ != CutCorners::always)
      return pull<kPayer, true>(brick, row, sides);
    return pull<kPayer, false>(brick, row, sides);
  }

  template <Payer kPayer, bool kCorners>
  WAYFIELD_INLINE double pull(Rows& brick, int number, unsigned sides) const {
    Row& row = brick.rows[number];
    V best[kRun];
    Words ways[kRun];
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) {
      best[i] = row.costs[i];
      ways[i] = row.ways[i];
    }
    for (; sides != 0; sides &= sides - 1) {
      const RowSteps& steps = from_[std::countr_zero(sides)];
      const Row& other = (&row)[steps.offset];
      const Words legal =
          kCorners ? bits_by_lane<kLanes, kRun>(clear_of_corners(brick.open + number, steps))
                   : Words{};
      const auto offer = [&](int i, int x, double length) {
        V cost = other.costs[i + x];
        if constexpr (kPayer == Payer::here) cost += other.charges[i + x] * length;
        if constexpr (kPayer == Payer::there) cost += row.charges[i] * length;
        if constexpr (kPayer == Payer::both) {
          cost += other.charges[i + x] * (shares_.here * length);
          cost += row.charges[i] * (shares_.there * length) + steps.toll;
        }
        const Words way = Words{} + steps.ways[unsigned(x + 1)];
        if constexpr (kCorners) {
          cost = V(by_sign(legal << (63 - i - (x + 1) * kBrickWidth), Words(cost),
                           Words(V{} + kInfinity)));
        }
        cost = lesser(cost, best[i]);
        ways[i] = by_sign(excess(cost, best[i]), way, ways[i]);
        best[i] = cost;
      };
      if (steps.straight) {
        WAYFIELD_UNROLL(8)
        for (int i = 0; i < kRun; ++i) offer(i, 0, steps.length);
      }
      if (steps.slanting) {
        WAYFIELD_UNROLL(8)
        for (int i = 0; i < kRun; ++i) {
          offer(i, -1, steps.slant_length);
          offer(i, 1, steps.slant_length);
        }
      }
    }
    return keep(row, best, ways);
  }

  WAYFIELD_INLINE double keep(Row& row, const V* best, const Words* ways) const {
    Words gains{};
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) gains |= Words(best[i]) ^ Words(row.costs[i]);
    if (!any(gains)) return kInfinity;
    double least = 0;
    if (sparing_) {
      V lows = V{} + kInfinity;
      WAYFIELD_UNROLL(8)
      for (int i = 0; i < kRun; ++i) lows = best[i] < row.costs[i] ? lesser(best[i], lows) : lows;
      least = lows[0];
      for (int lane = 1; lane < kLanes; ++lane) least = std::min(least, double{lows[lane]});
    }
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) {
      row.costs[i] = best[i];
      row.ways[i] = ways[i];
    }
    return least;
  }

  /// The cells of a row that the corners of walls let each of the three steps enter, from west to
  /// east. This is `cube_allows` for a whole row.
  [[nodiscard]] WAYFIELD_INLINE Word clear_of_corners(const BrickBits* open,
                                                      const RowSteps& steps) const {
    const Word own = open[0];
    const Word beside = open[steps.aside];
    const Word stacked = open[steps.offset - steps.aside];
    const Word other = open[steps.offset];
    Word straight = own & beside & stacked & other;
    Word west = straight & straight << 1;
    Word east = west >> 1;
    if (corners_ == CutCorners::one) {
      // The way round takes its step along the row first, second or last.
      straight = (beside | stacked) & own & other;
      const Word second = (beside & beside << 1) | (stacked & stacked << 1);
      const Word first = own & (beside | stacked);
      const Word last = other & (beside | stacked);
      west = (first << 1 | second | last) & own & other << 1;
      east = (first >> 1 | second >> 1 | last) & own & other >> 1;
    }
    return west | straight << kBrickWidth | east << (2 * kBrickWidth);
  }

  RowSteps from_[kSides];
  unsigned sides_ = 0;  ///< Those from which there is any step.
  bool sparing_ = false;
  Shares shares_;
  Payer payer_ = Payer::both;
  CutCorners corners_ = CutCorners::never;
};

}  // namespace wayfield::detail
