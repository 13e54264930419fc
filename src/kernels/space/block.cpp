#include "kernels/space/block.hpp"

#include <bit>
#include <utility>

namespace wayfield::detail::space {
namespace {

using RowCosts = std::array<double, kBlockSide>;

/// For 8 voxels, what is added to an offer: nothing where their bit is set, and else infinity.
alignas(64) constexpr auto kBars = [] {
  std::array<std::array<double, 8>, 256> bars{};
  for (unsigned bits = 0; bits < 256; ++bits) {
    for (unsigned lane = 0; lane < 8; ++lane) bars[bits][lane] = bits >> lane & 1 ? 0 : kInfinity;
  }
  return bars;
}();

constexpr auto kUnreached = [] {
  RowCosts row{};
  row.fill(kInfinity);
  return row;
}();

WAYFIELD_INLINE void offer(RowCosts& row, const double* from, double price, unsigned legal) {
  WAYFIELD_UNROLL(2)
  for (std::size_t half = 0; half < 2; ++half) {
    const std::array<double, 8>& bars = kBars[legal >> 8 * half & 255];
    WAYFIELD_UNROLL(1)
    for (std::size_t lane = 0; lane < 8; ++lane) {
      const std::size_t x = 8 * half + lane;
      const double cost = from[x] + price + bars[lane];
      row[x] = cost < row[x] ? cost : row[x];
    }
  }
}

/// A plain copy would go by halves of a vector, and stall the whole loads that follow it.
WAYFIELD_INLINE void copy_row(const double* WAYFIELD_RESTRICT from, double* WAYFIELD_RESTRICT to) {
  WAYFIELD_UNROLL(4)
  for (std::size_t x = 0; x < kBlockSide; ++x) to[x] = from[x] + 0.0;
}

WAYFIELD_INLINE bool differ(const double* row, const double* other) {
  std::uint64_t differences = 0;
  WAYFIELD_UNROLL(4)
  for (std::size_t x = 0; x < kBlockSide; ++x) {
    differences |= std::bit_cast<std::uint64_t>(row[x]) ^ std::bit_cast<std::uint64_t>(other[x]);
  }
  return differences != 0;
}

/// Relaxes whole rows at a time, each from those of the eight around it that have changed.
class Sweep {
 public:
  Sweep(const Flight& flight, const OpenRows& open, double* costs)
      : flight_(flight), open_(open), costs_(costs) {
    for (unsigned move = 0; move < kCubeBits; ++move) {
      prices_[move] = (flight.moves() >> move & 1) != 0 ? double(flight.price(move)) : kInfinity;
    }
    for (auto& floor : news_) floor.fill(kUnseen);
  }

  void run() {
    // Going with the wave settles most rows at the first visit.
    const auto corner = [&](int y, int z) {
      const double* row = row_at(y * kBlockPitch, z * kBlockPitch);
      return std::min(row[0], row[kBlockPitch]);
    };
    const bool north = std::min(corner(1, 0), corner(1, 1)) < std::min(corner(0, 0), corner(0, 1));
    bool down = std::min(corner(0, 1), corner(1, 1)) < std::min(corner(0, 0), corner(1, 0));
    for (bool changed = true; changed; down = !down) {
      changed = false;
      for (int i = 0; i < kBlockSide; ++i) {
        const int z = down ? kBlockPitch - i : i;
        for (bool back = north; sweep_floor(z, back); back = !back) changed = true;
      }
    }
  }

 private:
  /// A row's news has a bit for each row whose moves it has yet to take, by a third of their bits
  /// in a `Cube`. The middle one is set until the first visit.
  static constexpr unsigned kUnseen = 1 << 4;

  [[nodiscard]] double* row_at(int y, int z) const {
    return costs_ + std::ptrdiff_t{z * kBlockSide + y} * kBlockSide;
  }
  [[nodiscard]] unsigned open_at(int y, int z) const { return open_[z * kBlockSide + y]; }
  std::uint16_t& news_at(int y, int z) { return news_[z + 1][y + 1]; }

  bool sweep_floor(int z, bool back) {
    bool changed = false;
    for (int i = 0; i < kBlockSide; ++i) {
      const int y = back ? kBlockPitch - i : i;
      const unsigned news = std::exchange(news_at(y, z), 0);
      if (news == 0 || open_at(y, z) == 0 || !relax(y, z, news)) continue;
      changed = true;
      WAYFIELD_UNROLL(9)
      for (int way = 0; way < 9; ++way) {
        if (way != 4) news_at(y + way % 3 - 1, z + way / 3 - 1) |= std::uint16_t(1 << way);
      }
    }
    return changed;
  }

  /// True if the rows around it must hear of it.
  bool relax(int y, int z, unsigned news) {
    double* known = row_at(y, z);
    RowCosts row;
    copy_row(known, row.data());
    for (unsigned ways = news & ~kUnseen; ways != 0; ways &= ways - 1) {
      take_moves(row, y, z, 3 * unsigned(std::countr_zero(ways)) + 1);
    }
    if (!differ(row.data(), (news & kUnseen) != 0 ? kUnreached.data() : known)) return false;
    copy_row(row.data(), known);

    // Moves along the row follow each other, so they go one by one, but only if any is of use.
    const unsigned open = open_at(y, z);
    const double price = prices_[kMiddleBit + 1];
    offer(row, known - 1, price, open & open << 1);
    offer(row, known + 1, price, open & open >> 1);
    if (!differ(row.data(), known)) return true;
    double east = kInfinity;
    double west = kInfinity;
    WAYFIELD_UNROLL(16)
    for (int x = 0; x < kBlockSide; ++x) {
      const int mirrored = kBlockPitch - x;
      known[x] = east = std::min(known[x], east + (price + kBars[open >> x & 1][0]));
      known[mirrored] = west =
          std::min(known[mirrored], west + (price + kBars[open >> mirrored & 1][0]));
    }
    return true;
  }

  /// Takes a move that keeps its x, and the two like it that do not.
  WAYFIELD_INLINE void take_moves(RowCosts& row, int y, int z, unsigned move) const {
    if (prices_[move] == kInfinity && prices_[move + 1] == kInfinity) return;
    const int from_y = y - kOffsets[move].y;
    const int from_z = z - kOffsets[move].z;
    const unsigned here = open_at(y, z);
    const unsigned there = open_at(from_y, from_z);
    const unsigned side = open_at(from_y, z);
    const unsigned other = open_at(y, from_z);
    unsigned level = here;
    unsigned east = here & there << 1;
    unsigned west = here & there >> 1;
    if (flight_.corners() == CutCorners::never) {
      level &= there & side & other;
      east = level & level << 1;
      west = level & level >> 1;
    } else if (flight_.corners() == CutCorners::one) {
      // The way round changes its x first, in the middle, or last.
      const unsigned first = there & (side | other);
      level &= side | other;
      east &= first | (side & side << 1) | (other & other << 1) | level << 1;
      west &= first | (side & side >> 1) | (other & other >> 1) | level >> 1;
    }
    const double* from = row_at(from_y, from_z);
    offer(row, from, prices_[move], level);
    offer(row, from - 1, prices_[move + 1], east);
    offer(row, from + 1, prices_[move - 1], west);
  }

  const Flight& flight_;
  const OpenRows& open_;
  double* costs_;
  std::array<double, kCubeBits> prices_{};
  std::array<std::array<std::uint16_t, kBlockSide + 2>, kBlockSide + 2> news_{};
};

}  // namespace

void Block::for_each_on_face(unsigned face, const auto& visit) {
  const std::size_t first = index_of(place_on_face(face, 0));
  const std::size_t along = index_of(place_on_face(face, 1)) - first;
  const std::size_t across = index_of(place_on_face(face, kBlockSide)) - first;
  for (std::size_t v = 0; v < kBlockSide; ++v) {
    WAYFIELD_UNROLL(4)
    for (std::size_t u = 0; u < kBlockSide; ++u) {
      visit(v * kBlockSide + u, first + v * across + u * along);
    }
  }
}

void Block::lower_face(unsigned face, const FaceCosts& costs) {
  for_each_on_face(face, [&](std::size_t outer, std::size_t inner) {
    costs_[inner] = std::min(costs_[inner], costs[outer]);
  });
}

void Block::read_face(unsigned face, FaceCosts& costs) const {
  for_each_on_face(face,
                   [&](std::size_t outer, std::size_t inner) { costs[outer] = costs_[inner]; });
}

void Block::settle(const Flight& flight, const OpenRows& open, Isa isa) {
  with_isa(isa, [&] { Sweep(flight, open, &costs_[kMargin]).run(); });
}

}  // namespace wayfield::detail::space
