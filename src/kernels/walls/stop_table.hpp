#pragma once

#include <bit>

#include "kernels/walls/bends.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// The stops of each lane: the cells where some `ForcedBend` is forced. They are kept as bits that
/// run along the lane, so that a ray passes 64 cells at a time.
class StopTable {
 public:
  /// The walls, and the first 8 moves that they leave each cell. It outlives the table.
  struct Ground {
    const BitPlane* footing = nullptr;
    const std::uint8_t* masks = nullptr;
  };

  /// Brings it up to date with footing that changed in `area`.
  void mend(const Model& model, Ground ground, Rect area);

  [[nodiscard]] const std::uint8_t* masks() const { return ground_.masks; }
  /// For each cell, the lanes in which a ray from it meets a stop before a wall. Knight's moves
  /// cast no rays, and look only one step ahead.
  [[nodiscard]] const std::uint16_t* leads() const { return leads_.data(); }
  /// The steps to the first stop, in a lane that leads from the cell and is no knight's move.
  [[nodiscard]] int steps_to_stop(Cell cell, Lane lane) const {
    const Lines& lines = lines_[lane];
    const std::ptrdiff_t bit = lines.bit(cell) + 1;
    for (int passed = 0;; passed += 64) {
      if (const Word stops = window(lines.stops.data(), bit + passed)) {
        return passed + std::countr_zero(stops) + 1;
      }
    }
  }
  /// The steps to a cell that is in line, or 0 if a wall is in the way.
  [[nodiscard]] int steps_in_line(Cell from, Cell to) const;
  /// The exits of the bends that are forced at a cell.
  [[nodiscard]] LaneSet exits(Cell cell, Lane lane) const {
    Patch open = 0;
    const int last = std::min(kPatchReach, shape_.height - 1 - cell.y);
    for (int dy = std::max(-kPatchReach, -cell.y); dy <= last; ++dy) {
      const Word row = window(ground_.footing->row(cell.y + dy), cell.x - kPatchReach);
      open |= (row % (1U << kPatchSide)) << ((dy + kPatchReach) * kPatchSide);
    }
    LaneSet exits = 0;
    for (const ForcedBend& bend : rules_[lane].bends) exits |= bend.forced(open) ? bend.exits : 0;
    return exits;
  }

 private:
  /// The map cut into lines along one move, and laid end to end.
  struct Lines {
    Lines() = default;
    Lines(Shape shape, Cell step);
    [[nodiscard]] std::ptrdiff_t bit(Cell cell) const {
      return origin + cell.x * per_x + cell.y * per_y;
    }

    std::ptrdiff_t origin = 0;
    std::ptrdiff_t per_x = 0;
    std::ptrdiff_t per_y = 0;
    Buffer<Word> stops;
  };

  [[nodiscard]] Move move(Lane lane) const { return rules_[lane].move; }
  void set_stop(Cell cell, Lane lane, bool stop);
  void set_lead(Cell cell, Lane lane, bool leads);
  /// Works out afresh whether a lane leads from a cell, and passes any change back along it.
  void mend_leads(Cell cell, Lane lane);
  /// Passes every mark back along one of the 8 moves, far sooner than that would.
  void spread_leads(Move ray);

  Shape shape_;
  Ground ground_;
  LaneRules rules_;
  std::array<Lines, kLanes> lines_;
  Buffer<std::uint16_t> leads_;
};

/// The one of the 8 moves whose ray would pass through the end of an offset, or `kNoMove`.
[[nodiscard]] inline Move move_in_line(Cell offset) {
  const auto [x, y] = offset;
  if ((x != 0) & (y != 0) & (x != y) & (x != -y)) [[likely]] {
    return kNoMove;
  }
  return move_by({sign(x), sign(y)});
}

}  // namespace wayfield::detail
