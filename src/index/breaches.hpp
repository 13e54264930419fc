#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "model/model.hpp"
#include "search/landmark_bound.hpp"

namespace wayfield::detail {

struct IndexData;

/// Where, in one block of cells, edits have opened or cheapened steps that an index counts on being
/// closed or dear. Steps that have become dearer need no note: what it knows is still a lower
/// bound.
struct Breach {
  Rect cells;                       ///< For a hierarchy: around those that such steps leave.
  std::vector<std::int32_t> gains;  ///< For landmarks: what `gains_within` gives for the block.
};

/// All the breaches of an index. They depend only on the cells as they are, so an edit that is
/// undone leaves none. Threads may share it: only `survey` writes, and it ends before anyone reads.
class Breaches {
 public:
  explicit Breaches(std::uint64_t revision) : noted_(revision), surveyed_(revision) {}

  [[nodiscard]] bool surveyed(const GridData& grid) const {
    return surveyed_.load(std::memory_order_acquire) == grid.revision;
  }
  /// Looks again at the blocks near edits, and takes one from `budget` for each cell, as far as it
  /// lasts. True when none is left, which `budget` may outlast.
  [[nodiscard]] bool survey(const IndexData& index, std::uint64_t& budget);

  /// These hold once it is surveyed.
  [[nodiscard]] const std::map<CellId, Breach>& by_block() const { return by_block_; }
  /// Their sum, by landmark. Null if there is no breach.
  [[nodiscard]] const std::int64_t* gains() const {
    return by_block_.empty() ? nullptr : gains_.data();
  }

 private:
  void note_edits(Model& model);
  void doubt(Rect area);
  void record(CellId block, Breach breach);

  std::mutex mutex_;
  std::uint64_t noted_;  ///< The revision up to which edits have put their blocks in doubt.
  std::atomic<std::uint64_t> surveyed_;
  Shape blocks_;
  std::vector<bool> in_doubt_;
  std::vector<CellId> waiting_;  ///< The same blocks, as a list.
  std::map<CellId, Breach> by_block_;
  std::array<std::int64_t, LandmarkCosts::kMostGroups * LandmarkCosts::kLanes> gains_{};
};

}  // namespace wayfield::detail
