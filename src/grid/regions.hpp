#pragma once

#include <cstdint>

#include "grid/pockets.hpp"
#include "grid/runs.hpp"

namespace wayfield::detail {

/// Writes for each run the first of those that are joined to it, and needs no memory of its own.
void join_runs(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined);

/// Which open cells are joined to which. One edit can change that anywhere, so this is a snapshot:
/// it is never mended, only replaced.
class Regions {
 public:
  Regions(const BitPlane& open, bool across_corners, Isa isa);

  /// The region of an open cell.
  [[nodiscard]] std::uint32_t at(Cell cell) const { return region_of_run_[runs_.at(cell)]; }

  [[nodiscard]] const Runs& runs() const { return runs_; }
  /// Empty on a vast map whose runs are so many that finding them would double the memory needed.
  [[nodiscard]] const Pockets& pockets() const { return pockets_; }

 private:
  Runs runs_;
  Buffer<std::uint32_t> region_of_run_;
  Pockets pockets_;
};

}  // namespace wayfield::detail
