#pragma once

#include <array>
#include <memory>

#include "finder/choice.hpp"
#include "search/cell_labels.hpp"
#include "search/kernel.hpp"
#include "search/places.hpp"
#include "search/terrain/obstacles.hpp"
#include "search/terrain/terrain.hpp"
#include "search/tie_search.hpp"

namespace wayfield::detail {

/// The memory that one thread's searches write to. It is taken on first use and then kept, so that
/// a warm, plain query allocates nothing but its result.
class Workspace {
 public:
  Workspace(std::shared_ptr<Terrain> shared_terrain, std::shared_ptr<const IndexData> shared_index);

  [[nodiscard]] Kernel& kernel(KernelKind kind);
  /// Begins the search for the shortest of the routes that `search` has found for `task`.
  [[nodiscard]] Kernel& break_ties(Kernel& search, const Task& task);
  /// Null if the present query has none.
  [[nodiscard]] const Obstacles* active_obstacles() const {
    return obstacles.empty() ? nullptr : &obstacles;
  }

  std::shared_ptr<Terrain> terrain;
  std::shared_ptr<const IndexData> index;  ///< May be null.
  CellLabels labels;
  Obstacles obstacles;
  Places starts;
  Places goals;

 private:
  std::array<std::unique_ptr<Kernel>, kKernelKinds> kernels_;
  std::unique_ptr<TieSearch> tie_search_;
};

/// Calls `advance(expansions)` until it returns true, in slices if there is progress to report.
/// Returns `found`, or `cancelled` or `stale` if the report stopped it.
template <class Advance>
[[nodiscard]] Status run_to_end(const Work& work, const GridData& grid, const Advance& advance) {
  constexpr std::uint64_t kSlice = 1 << 16;
  const std::uint64_t slice = work.progress ? kSlice : ~std::uint64_t{0};
  const std::uint64_t revision = grid.revision;
  for (std::uint64_t done = slice; !advance(slice); done += slice) {
    const double share = std::min(1.0, double(done) / double(grid.shape.cells()));
    if (work.progress && !work.progress(share)) return Status::cancelled;
    if (grid.revision != revision) return Status::stale;
  }
  return Status::found;
}

}  // namespace wayfield::detail
