#pragma once

#include <vector>

#include "kernels/taut/goal_bound.hpp"
#include "kernels/taut/knots.hpp"
#include "kernels/taut/looks.hpp"
#include "kernels/walls/pocket_filter.hpp"
#include "search/cell_labels.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

/// The shortest route at any angle among walls. Such a route is a taut string, which turns only
/// round corners: Lozano-Pérez and Wesley, "An Algorithm for Planning Collision-Free Paths Among
/// Polyhedral Obstacles" (1979). This is A* over those corners. It finds the next ones as it goes,
/// by a `Scan` of the wedge in which the string stays taut. A cone that strays from the goal waits
/// on the frontier beside the corners.
class TautSearch final : public Kernel {
 public:
  TautSearch(Model& model, CellLabels& labels);

  void begin(const Task& task) override;
  [[nodiscard]] Progress advance(Budget& budget) override;
  [[nodiscard]] int arrivals() const override { return goal_ == KnotLabels::kNone ? 0 : 1; }
  void trace(int arrival, Way& way) override;

 private:
  template <bool kShaped>
  class Viewer;

  /// A knot that waits to be expanded, or one of its cones.
  struct Entry {
    double total;
    std::uint32_t knot;
    std::uint32_t paused;  ///< The cone's number, or 0.
  };

  [[nodiscard]] static std::uint64_t bucket_of(double total) { return RealBuckets{8}(total); }

  template <bool kShaped>
  [[nodiscard]] Progress run(Budget& budget);
  template <bool kShaped>
  void expand(Entry entry);

  /// `ahead` is the length so far and the estimate.
  void push(std::uint32_t knot, double ahead, std::uint32_t paused);
  /// Keeps and queues a knot, unless one as cheap has its key. False if one is clearly cheaper.
  bool offer(const Knot& knot, std::uint64_t key, Point point);
  void offer_centre(const Knot& knot);
  WAYFIELD_NOINLINE void take_links(std::uint32_t number);
  /// For the cells of a stretch that a scan from a knot has reported.
  WAYFIELD_NOINLINE void see_stretch(std::uint32_t number, Eye eye, int first, int last, Cone cone);
  void see_goal(const Knot& knot);
  WAYFIELD_NOINLINE void tell(SearchEvent::Kind kind, const Knot& knot, double total) const;

  Model& model_;
  const GridData& grid_;
  Task task_;
  Scene scene_;
  GoalBound estimate_;
  PocketFilter pockets_;
  FarSteps far_;
  bool linked_ = false;
  std::vector<Spot> goal_spots_;  ///< In the order of their cells.
  std::vector<Cell> link_ends_;

  double unit_ = 1;   ///< What a length of 1 costs. It is above 0, even where cells are free.
  double least_ = 0;  ///< The estimate at the start.
  double bound_ = 0;  ///< Only totals under it are wanted.
  std::uint32_t goal_ = KnotLabels::kNone;
  Pile<Knot> knots_;
  KnotLabels labels_;
  Pile<Look> paused_;
  BucketQueue<Entry> queue_;

  Looks looks_;
  ScanMemory scan_memory_;
  std::vector<std::uint32_t> chain_;
};

}  // namespace wayfield::detail
