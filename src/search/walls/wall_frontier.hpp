#pragma once

#include <algorithm>

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/kernel.hpp"
#include "search/terrain/terrain.hpp"
#include "search/walls/tick_labels.hpp"

namespace wayfield::detail {

/// What the searches on walls alone share: labels, a frontier of `NodeType` (with a `length`, a
/// `cell` and the move that it `came` by), and the best arrival so far. A bucket is one step's
/// length, halved `kFineness` times.
template <class NodeType, int kFineness, class Store>
class WallFrontier : public Kernel {
 public:
  using Node = NodeType;

  [[nodiscard]] int arrivals() const final { return found_ ? 1 : 0; }

  [[nodiscard]] bool pop(Node& node) { return queue_.pop(last_key_, node); }

  [[nodiscard]] bool outdated(const Node& node) const {
    return labels_.at(shape_.id(node.cell)) < node.length ||
           (queue_.current() == last_key_ && node.length + estimate(node.cell) >= bound_);
  }

  [[nodiscard]] bool arrive(const Node& node) {
    if (!goals_->contains(node.cell)) return false;
    found_ = true;
    arrival_ = node;
    set_bound(node.length);
    return true;
  }

  [[nodiscard]] bool watched() const { return watcher_ != nullptr; }
  void tell(SearchEvent::Kind kind, const Node& node) {
    const double per_tick = terrain_.step_costs().straight() / kStraightTicks;
    (*watcher_)(
        {kind, node.cell, double(node.length) * per_tick, double(estimate(node.cell)) * per_tick});
  }

 protected:
  explicit WallFrontier(Terrain& terrain)
      : terrain_(terrain), shape_(terrain.shape()), diagonal_(diagonal_ticks(terrain.rules())) {}

  /// Puts each start on the frontier, as a copy of `node`.
  void seed(const Task& task, Node node) {
    labels_.begin(shape_, longest_);
    longest_ = 0;
    goals_ = task.goals;
    watcher_ = task.watcher;
    queue_.listen(pushes_told_by<Node>(*this));
    goal_box_ = goals_->box();
    found_ = false;
    use_landmarks(task);
    // A little generous, since ticks are rounded; the true cost is checked afterwards.
    const double most =
        task.max_cost / terrain_.step_costs().straight() * kStraightTicks * (1 + 1e-7);
    set_bound(most < double(kNoBound) ? Ticks(most) + 1 : kNoBound);

    Ticks nearest = kNoBound;
    for (const Cell start : task.starts) nearest = std::min(nearest, estimate(start));
    queue_.clear(key(nearest));
    if (nearest >= bound_) return;
    for (const Cell start : task.starts) {
      node.cell = start;
      push(shape_.id(start), node, estimate(start));
    }
  }

  [[nodiscard]] Ticks estimate(Cell cell) const {
    return sharpened(ticks_across(gap_to(goal_box_, cell), diagonal_), shape_.id(cell));
  }

  /// The greater of an estimate and the landmarks' bound, if there are any.
  [[nodiscard]] Ticks sharpened(Ticks estimate, CellId id) const {
    return landmarks_ ? std::max(estimate, Ticks(landmarks_.units(id)) * ticks_a_unit_) : estimate;
  }

  /// The node improves on its cell's label.
  void push(CellId id, const Node& node, Ticks estimate) {
    longest_ = std::max(longest_, node.length);
    labels_.set(id, node.length, Move(node.came));
    // Rounding can put a landmark's bound just under its parent's.
    queue_.push(std::max(key(node.length + estimate), queue_.current()), node);
  }

  Terrain& terrain_;
  Shape shape_;
  Ticks diagonal_;
  TickLabels<Store> labels_;
  Node arrival_{};

 private:
  [[nodiscard]] std::uint64_t key(Ticks total) const {
    if (diagonal_ != kLeastDiagonalTicks) [[likely]] {
      return total >> (kStraightBits - kFineness);
    }
    // Routes of as many steps then differ only by a few ticks for each diagonal. In one bucket,
    // their cells would be expanded again and again.
    constexpr Ticks kBucketsInAStep = 512;
    const Ticks diagonals = total % kStraightTicks / (kLeastDiagonalTicks - kStraightTicks);
    return total / kStraightTicks * kBucketsInAStep + std::min(diagonals / 2, kBucketsInAStep - 1);
  }

  void use_landmarks(const Task& task) {
    landmarks_ = {};
    const double steps_a_unit = task.landmarks.unit / terrain_.step_costs().straight();
    if (task.landmarks.costs == nullptr || !(steps_a_unit <= 1)) return;
    landmarks_ = LandmarkBound(task.landmarks, shape_, goals_->cells(), task.backward);
    ticks_a_unit_ = Ticks(steps_a_unit * kStraightTicks);
  }

  void set_bound(Ticks bound) {
    bound_ = bound;
    last_key_ = key(bound);
  }

  const Places* goals_ = nullptr;
  const Watcher* watcher_ = nullptr;
  Rect goal_box_;
  LandmarkBound landmarks_;
  Ticks ticks_a_unit_ = 0;
  Ticks longest_ = 0;
  Ticks bound_ = kNoBound;  ///< Only routes shorter than this are wanted.
  std::uint64_t last_key_ = 0;
  bool found_ = false;
  BucketQueue<Node> queue_;
};

}  // namespace wayfield::detail
