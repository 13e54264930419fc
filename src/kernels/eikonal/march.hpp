#pragma once

#include <vector>

#include "kernels/eikonal/cell_buckets.hpp"
#include "kernels/eikonal/course.hpp"
#include "kernels/eikonal/stencil.hpp"
#include "search/cell_labels.hpp"
#include "search/frontier.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail::eikonal {

/// Solves the continuous problem at the centres of cells, outward from the starts.
///
/// Cells wait in buckets by the cost of their best step, as in Dijkstra's algorithm, and each is
/// settled by the `Stencil` as it comes out. On a steep slope, or among oblong cells, its leg may
/// come from beside a neighbour that is dearer than itself. That one is then settled first, out of
/// its turn. A cell whose neighbours improve later is settled again.
class March {
 public:
  March(Model& model, CellLabels& labels);

  /// The ground outlives the search. Given an estimate, it leaves out the cells that no route to
  /// the goals passes within `max_cost`.
  void begin(const Task& task, const Ground& ground, Heuristic estimate = {});
  /// True at the end. Only then are the labels fit to read.
  [[nodiscard]] bool advance(Budget& budget);

  /// Only those of cells that were reached mean anything.
  [[nodiscard]] const Ray* rays() const { return rays_.data(); }
  /// In their order. There are none unless the starts have spots.
  [[nodiscard]] std::span<const Seed> seeds() const { return seeds_; }
  /// The cost to a spot. The cells around it were settled, or are out of reach.
  [[nodiscard]] double cost_at(Spot spot) const;
  /// About how much dearer a spot is than the centre of its cell, which was reached.
  [[nodiscard]] double rise_to(Spot spot) const;
  void release_rays() {
    rays_ = {};
    peaks_ = {};
    tariffs_ = {};
  }

 private:
  static constexpr std::size_t kBatch = 64;
  static constexpr std::size_t kRayParts = 32;
  /// A step that only ties must not take the place of a label that has a better ray.
  static constexpr double kClearStep = 1 + 1e-9;

  struct Settled {
    Cell cell;
    CellId id;
    MoveSet found;
    double cost;
    double charge;
  };

  void limit_to(double cost);
  WAYFIELD_NOINLINE void finish();
  void clear_marks();

  // In march_ends.cpp.
  void sow();
  [[nodiscard]] double cost_of(const Seed& seed) const;
  void offer(const Seed& seed);
  void drop_beaten_seeds();
  void lead_seeds_to_their_spots();

  // In march_batches.cpp.
  [[nodiscard]] std::span<Cell> still_queued(std::span<Cell> cells) const;
  template <class Charge>
  void settle_rough(const Charge* charges, std::span<const Cell> batch, Budget& budget);
  template <class Charge>
  void settle_smooth(const Charge* charges, std::span<const Cell> batch, Budget& budget);
  template <class Charge>
  void expand_in_the_open(const Charge* charges, std::span<Settled> batch);

  void load(Cell cell, Ring& ring);
  WAYFIELD_NOINLINE void load_at_edge(Ring& ring);
  WAYFIELD_NOINLINE void load_fences(Ring& ring) const;
  WAYFIELD_NOINLINE void settle_in_turn(Cell cell, Budget& budget);
  /// Returns the move to a neighbour that must be settled first, or `kNoMove`.
  [[nodiscard]] Move settle(Cell cell);
  WAYFIELD_NOINLINE void settle_source(const Ring& ring, std::uint8_t direction, bool again);
  void commit(const Ring& ring, const Update& update, bool again);
  void expand(const Ring& ring, double cost, bool again);
  WAYFIELD_NOINLINE void wake(Cell cell, MoveSet moves, bool again);
  WAYFIELD_NOINLINE void take_links(const Ring& ring, double cost);

  /// Whether a cell that has just been settled is worth expanding.
  [[nodiscard]] bool is_wanted(Cell cell, double cost) {
    return (task_.goals == nullptr || is_wanted_for_goals(cell, cost)) && cost <= limit_;
  }
  [[nodiscard]] WAYFIELD_NOINLINE bool is_wanted_for_goals(Cell cell, double cost);
  [[nodiscard]] bool may_lead(CellId id, CellId back_to) const {
    return !ground_->heights || (marks_[id] & kFresh) != 0 || peaks_[back_to] < peaks_[id];
  }
  void reach(Cell cell, CellId id, double cost, std::uint8_t direction, double step) {
    const std::uint8_t mark = marks_[id];
    // A cell that is waiting for a neighbour goes on waiting, and one that was settled has changed.
    const int waiting = int(mark != kNoDirection) & int((mark & (kFresh | kWaiting)) != kFresh);
    costs_[id] = cost;
    marks_[id] = std::uint8_t(direction | kQueued | (mark & kFresh) | waiting * kWaiting);
    push(cell, cost, step < bucket_width_);
  }
  void push(Cell cell, double cost, bool in_order) {
    queue_.push(std::max(bucket_of_(cost), queue_.current()), cell, cost, in_order);
  }

  Model& model_;
  CellLabels& labels_;
  Shape shape_;
  std::array<CellId, 16> offsets_;
  Stencil stencil_;
  Buffer<Ray> rays_;
  /// On heights: no less than any cost on the way back. It never rises along that way, and a cell
  /// is only led back anew to where it is lower. So no way back goes round a circle.
  Buffer<double> peaks_;
  Buffer<KeptTariff> tariffs_;
  CellBuckets queue_;
  /// For each triangle, the legs from even parts of its far side; and last, half of its first step.
  std::array<std::array<Ray, kRayParts + 2>, 8> short_rays_{};
  std::vector<Seed> seeds_;
  std::vector<Cell> deferred_;  ///< Each waits for the next to be settled.

  Task task_;
  const Ground* ground_ = nullptr;
  const Barriers* barriers_ = nullptr;
  const BitPlane* gates_ = nullptr;  ///< Null without links.
  Heuristic estimate_;
  double* costs_ = nullptr;
  std::uint8_t* marks_ = nullptr;
  bool all_valid_ = false;
  RealBuckets bucket_of_;
  double bucket_width_ = 1;
  double least_lead_ = 0;     ///< On the level, a foot is cheaper by this for each unit of charge.
  double limit_ = kInfinity;  ///< No dearer cell is expanded.
};

}  // namespace wayfield::detail::eikonal
