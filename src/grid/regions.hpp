#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/pockets.hpp"
#include "grid/runs.hpp"

namespace wayfield::detail {

/// Writes for each run the first of those that are joined to it, and needs no memory of its own.
void join_runs(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined);

/// Which open cells are joined to which. One edit can change that anywhere, so this is a snapshot:
/// it is never mended, only replaced.
class Regions {
 public:
  /// Runs must be straight lines, so hexagons that are shoved by columns need them `by_columns`.
  Regions(const BitPlane& open, bool across_corners, Isa isa, bool by_columns = false);

  /// Allows for far steps, which join the regions at their ends, and for open cells that may bar
  /// the way along their runs. A pocket is then no dead end if it holds the end of such a step, or
  /// hangs from such a run. Call it once, with the same open cells.
  void allow_for(std::span<const std::pair<Cell, Cell>> steps, std::span<const Cell> barriers,
                 const BitPlane& open);
  [[nodiscard]] bool leads_on(std::uint32_t pocket) const {
    return !leading_on_.empty() && leading_on_[pocket];
  }

  /// Visits the pocket of each run that touches or is the run of an open cell, perhaps twice.
  void for_each_pocket_beside(Cell cell, const BitPlane& open, const auto& visit) const {
    const Cell along = by_columns_ ? Cell{0, 1} : Cell{1, 0};
    const Cell aside{along.y, along.x};
    while (open.test(cell - along)) cell = cell - along;
    visit(pocket_at(cell));
    for (const Cell side : {aside, Cell{} - aside}) {
      bool in_run = false;
      Cell at = cell - along;
      for (bool last = false;; at = at + along) {
        if (open.test(at + side) && !in_run) visit(pocket_at(at + side));
        in_run = open.test(at + side);
        if (last) break;
        last = !open.test(at + along);
      }
    }
  }

  /// These are for an open cell.
  [[nodiscard]] std::uint32_t at(Cell cell) const { return region_of_run_[run_at(cell)]; }
  [[nodiscard]] std::uint32_t pocket_at(Cell cell) const { return pockets_.of(run_at(cell)); }

  [[nodiscard]] const Runs& runs() const { return runs_; }
  /// Empty on a vast map whose runs are so many that finding them would double the memory needed.
  [[nodiscard]] const Pockets& pockets() const { return pockets_; }

 private:
  Regions(bool by_columns, const BitPlane& open, bool across_corners, Isa isa);

  [[nodiscard]] std::uint32_t run_at(Cell cell) const {
    return runs_.at(by_columns_ ? Cell{cell.y, cell.x} : cell);
  }

  bool by_columns_;
  Runs runs_;
  Buffer<std::uint32_t> region_of_run_;
  Pockets pockets_;
  std::vector<bool> leading_on_;  ///< By pocket.
};

}  // namespace wayfield::detail
