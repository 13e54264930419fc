#include "index/corners.hpp"

#include "search/canonical.hpp"

namespace wayfield::detail {
namespace {

/// Bit 0 for \ and bit 1 for /. What is level or upright has both.
unsigned slants_of(Cell way) {
  const int lean = sign(way.x) * sign(way.y);
  return unsigned(lean >= 0) | (unsigned(lean <= 0) << 1);
}

unsigned slants_of(Move one, Move other) { return slants_of(moved(kMoves[one], other)); }

/// The slants of the turns that are canonical only because of a wall.
std::array<std::uint8_t, 256> tabulate_slants(const Rules& rules) {
  const Successors& successors = canonical_successors(rules);
  std::array<std::uint8_t, 256> slants{};
  for (MoveSet legal = 0; legal < slants.size(); ++legal) {
    for_each_move(legal & moves_of(rules), [&](Move back) {
      const Move came = opposite(back);
      for_each_move(MoveSet{successors[came][legal]} & ~MoveSet{successors[came][0xFF]},
                    [&](Move move) { slants[legal] |= std::uint8_t(slants_of(came, move)); });
    });
  }
  return slants;
}

}  // namespace

Corners::Corners(Terrain& terrain)
    : shape_(terrain.shape()),
      masks_(terrain.masks().near()),
      diagonal_(diagonal_ticks(terrain.rules())),
      slants_(tabulate_slants(terrain.rules())),
      census_stride_(shape_.width / 32 + 2),
      census_(std::size_t(census_stride_ * (shape_.height + 2))) {
  for_each_cell(shape_.whole(), [&](Cell cell) {
    if (slants_[masks_[shape_.id(cell)]] == 0) return;
    Census& census = census_[std::size_t((cell.y + 1) * census_stride_ + (cell.x >> 5) + 1)];
    if (census.corners == 0) census.before = std::uint32_t(cells_.size());
    census.corners |= std::uint32_t{1} << (cell.x & 31);
    cells_.push_back(cell);
  });
  for (unsigned slant = 0; slant < 2; ++slant) {
    BitPlane clear = terrain.footing();
    for (const Cell cell : cells_) {
      if (((slants_[masks_[shape_.id(cell)]] >> slant) & 1) != 0) clear.set(cell, false);
    }
    lay_lanes(std::move(clear), slant);
  }
  const int spread = terrain.rules().moves == 4 ? 2 : 1;
  for_each_move(sweeping_moves(terrain.rules()), [&](Move sweep) {
    const auto lane = [&](Move ray) { return ray + (slants_of(sweep, ray) >> 1); };
    fans_.push_back({sweep,
                     id_offsets(shape_)[sweep],
                     {lane(turned(sweep, -spread)), lane(turned(sweep, spread))}});
  });
}

void Corners::lay_lanes(BitPlane clear, unsigned slant) {
  BitPlane transposed({shape_.height, shape_.width});
  transposed.copy_transposed(clear, shape_.whole());
  const auto lay = [&](Move move, BitPlane plane, std::ptrdiff_t origin) {
    const auto per = [&](int along) { return along != 0 ? along : plane.stride() * 64; };
    const std::ptrdiff_t per_x = per(kMoves[move].x);
    const std::ptrdiff_t per_y = per(kMoves[move].y);
    lanes_[move + slant] = {std::move(plane), origin, per_x, per_y};
  };
  for (const Move move : {kEast, kSouth}) {
    BitPlane& onward = move == kEast ? clear : transposed;
    const int padded_width = onward.row_words() * 64;
    BitPlane back({padded_width, onward.shape().height});
    back.copy_mirrored(onward, onward.shape().whole());
    lay(opposite(move), std::move(back), padded_width - 1);
    lay(move, std::move(onward), 0);
  }
}

bool Corners::grazes(Cell corner, Cell other) const {
  return (slants_[masks_[shape_.id(corner)]] &
          slants_of(Cell{other.x - corner.x, other.y - corner.y})) != 0;
}

std::size_t Corners::bytes() const {
  std::size_t total = bytes_of(cells_, census_);
  for (const Lane& lane : lanes_) {
    total += std::size_t(lane.clear.stride() * lane.clear.shape().height) * sizeof(Word);
  }
  return total;
}

}  // namespace wayfield::detail
