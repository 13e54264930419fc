#include "index/corners.hpp"

#include <algorithm>

#include "index/table.hpp"
#include "kernels/walls/canonical.hpp"

namespace wayfield::detail {
namespace {

/// The slants of the turns that are canonical only because of a wall.
std::array<std::uint8_t, 256> tabulate_slants(const Rules& rules) {
  const Successors& successors = canonical_successors(rules);
  std::array<std::uint8_t, 256> slants{};
  for (MoveSet legal = 0; legal < slants.size(); ++legal) {
    for_each_move(legal & moves_of(rules), [&](Move back) {
      const Move came = opposite(back);
      const MoveSet forced = MoveSet{successors[came][legal]} & ~MoveSet{successors[came][0xFF]};
      for_each_move(forced, [&](Move move) {
        slants[legal] |= std::uint8_t(slants_of(moved(kMoves[came], move)));
      });
    });
  }
  return slants;
}

}  // namespace

Corners::Corners(Model& model)
    : shape_(model.shape()),
      masks_(model.masks().near()),
      diagonal_(diagonal_ticks(model.rules())),
      slants_(tabulate_slants(model.rules())),
      first_in_row_{0} {
  for (int y = 0; y < shape_.height; ++y) {
    for (int x = 0; x < shape_.width; ++x) {
      if (slants({x, y}) != 0) cells_.push_back({x, y});
    }
    first_in_row_.push_back(std::uint32_t(cells_.size()));
  }
}

std::uint32_t Corners::number(Cell cell) const {
  if (slants(cell) == 0) return kNone;
  const auto row = first_in_row_.begin() + cell.y;
  const auto found = std::ranges::lower_bound(cells_.begin() + row[0], cells_.begin() + row[1],
                                              cell.x, {}, &Cell::x);
  return std::uint32_t(found - cells_.begin());
}

}  // namespace wayfield::detail
