// Settling one brick of a volume, by sweeping whole rows of it with vectors.

#include <bit>
#include <cmath>
#include <utility>

#include "kernels/tiles/tile.hpp"

#ifndef WAYFIELD_VECTORS
std::unique_ptr<wayfield::detail::TileSweeper> wayfield::detail::make_brick_sweeper(Isa) {
  return {};
}
#else
#include "kernels/tiles/brick_steps.hpp"

namespace wayfield::detail {
namespace {

template <int kLanes>
class BrickSweeper final : public TileSweeper {
 public:
  void settle(const TileScene& scene, Voxel corner, const Wake& wake, Settled& settled) override {
    settled = {};
    run_with_lanes<kLanes>([&] {
      brick_.begin(scene, corner);
      steps_.begin(scene);
      visits_ = 0;
      // So a route along a cheap vessel does not flood each brick that the vessel passes through.
      horizon_ = scene.sparing ? std::nextafter(kHorizon * wake.least, kInfinity) : kInfinity;
      begin(wake);
      // Each pass goes back the way that the last one came.
      for (; due_floors_ != 0; upward_ = !upward_, southward_ = !southward_) {
        const int onward = upward_ ? 1 : -1;
        for (BrickBits ahead = due_floors_; ahead != 0;) {
          const int z = next_of(ahead, upward_);
          sweep_floor(z, onward, settled.rim[kMiddleBit]);
          ahead = due_floors_ & past(z, upward_);
        }
      }
      finish(settled);
    });
    // A row takes a small part of the time that the general search needs for a cell.
    settled.effort = (visits_ + brick_.loads()) / 16;
  }

 private:
  using Rows = BrickRows<kLanes>;
  static constexpr double kHorizon = 1.5;
  static constexpr BrickBits kInnerRows = ((1U << kBrickRows) - 1) << 1;
  static constexpr BrickBits kInnerFloors = ((1U << kBrickFloors) - 1) << 1;

  /// The rows whose steps into one floor have not been tried since they last gained.
  struct News {
    BrickBits below = 0;
    BrickBits above = 0;
    BrickBits north = 0;  ///< These three are given by the row that they concern.
    BrickBits south = 0;
    BrickBits woken = 0;
  };

  WAYFIELD_INLINE static BrickBits widened(BrickBits rows) { return rows | rows << 1 | rows >> 1; }
  WAYFIELD_INLINE static int next_of(BrickBits bits, bool rising) {
    return rising ? std::countr_zero(bits) : 31 - std::countl_zero(bits);
  }
  WAYFIELD_INLINE static BrickBits past(int bit, bool rising) {
    return rising ? ~1U << bit : (1U << bit) - 1;
  }
  /// The bits of a row and of the two beside it.
  WAYFIELD_INLINE static unsigned around(BrickBits rows, int y) { return rows << 1 >> y & 7; }

  /// The first pass leads away from the cheapest cell that was woken.
  WAYFIELD_INLINE void begin(const Wake& wake) {
    due_floors_ = 0;
    for (int z = 0; z <= kLastBrickFloor; ++z) {
      news_[z] = {};
      changed_[z] = put_off_[z] = 0;
    }
    for (int z = 1; z <= kBrickFloors; ++z) {
      const int first = (z - 1) * kBrickRows;
      news_[z].woken =
          BrickBits(wake.lines[std::size_t(first / 64)] >> (first % 64) << 1) & kInnerRows;
      due_floors_ |= BrickBits{news_[z].woken != 0} << z;
    }
    upward_ = (wake.side & kUpperHalf) == 0;
    southward_ = (wake.side & kSouthernHalf) == 0;
  }

  WAYFIELD_INLINE void sweep_floor(int z, int onward, Wake& postponed) {
    News news = std::exchange(news_[z], {});
    const BrickBits inner = brick_.inside(z) & kInnerRows;
    const BrickBits due =
        (widened(news.below | news.above) | news.north | news.south | news.woken) & inner;
    brick_.prefetch(z, widened(due));
    BrickBits changed = 0;
    for (BrickBits ahead = due; ahead != 0; ++visits_) {
      const int y = next_of(ahead, southward_);
      const BrickBits self = 1U << y;
      const int row = y + z * Rows::kPerFloor;
      const unsigned sides = around(news.below, y) | (news.north >> y & 1) << 3 |
                             (news.south >> y & 1) << 5 | around(news.above, y) << 6;
      brick_.load(z, widened(self));
      brick_.prefetch(z + onward, widened(self));
      news.north &= ~self;
      news.south &= ~self;
      const double least = steps_.pull(brick_, row, sides);
      if (least < horizon_ || (news.woken & self) != 0) {
        steps_.spread_along(brick_.rows[row]);
        changed |= self;
        news.north |= self << 1;
        news.south |= self >> 1;
        ahead |= widened(self) & inner;
      } else if (least < kInfinity) {
        brick_.rows[row].costs.wrap(kInfinity);  // Its neighbours may yet take steps from it.
        put_off_[z] |= self;
        wake_brick_row(postponed, y - 1, z - 1, least);
        postponed.least = postponed.mean;
      }
      ahead &= past(y, southward_);
    }
    due_floors_ &= ~(1U << z);
    if (changed == 0) return;
    changed_[z] |= changed;
    news_[z].north = news.north & inner;
    news_[z].south = news.south & inner;
    news_[z + 1].below |= changed;
    news_[z - 1].above |= changed;
    const bool again = (news_[z].north | news_[z].south) != 0;
    due_floors_ |= ((again ? 7U : 5U) << (z - 1)) & kInnerFloors;
  }

  /// The rim only takes steps from inside, and only now. The bricks that hold it do the rest.
  WAYFIELD_INLINE void finish(Settled& settled) {
    brick_.prefetch(0, widened(changed_[1]));
    brick_.prefetch(kLastBrickFloor, widened(changed_[kBrickFloors]));
    brick_.prefetch_labels(0, widened(changed_[1]));
    for (int z = 0; z <= kLastBrickFloor; ++z) {
      const BrickBits below = z == 0 ? 0 : changed_[z - 1];
      const BrickBits above = z == kLastBrickFloor ? 0 : changed_[z + 1];
      if (z < kLastBrickFloor)
        brick_.prefetch_labels(z + 1, widened(z == kBrickFloors ? changed_[z] : above));
      const BrickBits outer = (kInnerFloors >> z & 1) != 0 ? ~kInnerRows : ~0U;
      const BrickBits rim = widened(below | changed_[z] | above) & outer & brick_.inside(z);
      brick_.load(z, rim);
      for (BrickBits left = rim | changed_[z] | put_off_[z]; left != 0; left &= left - 1) {
        const int y = std::countr_zero(left);
        const unsigned sides =
            around(below, y) | around(changed_[z], y) << 3 | around(above, y) << 6;
        if ((rim >> y & 1) == 0 ||
            steps_.pull(brick_, y + z * Rows::kPerFloor, sides) < kInfinity) {
          brick_.store(y, z, settled);
        }
      }
    }
  }

  Rows brick_;
  BrickSteps<kLanes> steps_;
  News news_[kLastBrickFloor + 1];
  BrickBits changed_[kLastBrickFloor + 1]{};
  BrickBits put_off_[kLastBrickFloor + 1]{};  ///< Rows that have gained only past the horizon.
  double horizon_ = kInfinity;
  BrickBits due_floors_ = 0;
  bool upward_ = true;
  bool southward_ = true;
  unsigned visits_ = 0;
};

}  // namespace

std::unique_ptr<TileSweeper> make_brick_sweeper([[maybe_unused]] Isa isa) {
#ifdef WAYFIELD_X86
  if (isa != Isa::portable) return std::make_unique<BrickSweeper<4> >();
#endif
  return std::make_unique<BrickSweeper<2> >();
}

}  // namespace wayfield::detail
#endif
