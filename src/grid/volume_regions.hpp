#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/bit_plane.hpp"
#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// Which open cells of a volume are joined to which. It joins the runs of open cells in each row to
/// those that they touch in the rows beside, above and below. It keeps nothing for each cell or
/// word, as `Regions` do, so an empty row costs 16 bytes. It is never mended, only replaced.
class VolumeRegions {
 public:
  VolumeRegions() = default;
  /// Two cells touch if they differ along no more than so many `axes`. Each of the `links` joins
  /// two open cells.
  VolumeRegions(const Lattice& lattice, const BitPlane& open, int axes,
                std::span<const std::pair<Cell, Cell>> links);

  /// For an open cell.
  [[nodiscard]] std::uint32_t at(Cell cell) const { return region_of_run_[run_at(cell)]; }

  /// About how many runs there are, going by a sample of the rows. Time and memory follow that.
  [[nodiscard]] static std::uint64_t likely_runs(const BitPlane& open);

 private:
  [[nodiscard]] std::uint32_t run_at(Cell cell) const;
  /// Runs that are `slack` columns short of sharing one touch too.
  void join_rows(int row, int other_row, int slack);

  std::vector<std::uint32_t> first_run_;  ///< Of each row. A last entry marks the end.
  std::vector<std::int32_t> borders_;     ///< For each run, its first column and one past its last.
  std::vector<std::uint32_t> region_of_run_;
};

}  // namespace wayfield::detail
