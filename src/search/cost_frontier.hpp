#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/cell_labels.hpp"
#include "search/estimate.hpp"
#include "search/kernel.hpp"
#include "search/terrain/terrain.hpp"

namespace wayfield::detail {

/// What the searches on real-valued costs share: a frontier of `NodeType` (with a `cost` so far and
/// a `cell`), an estimate, and a bound.
///
/// A bucket is a little narrower than a typical cheap step, so that few cells are expanded twice.
/// A step that is cheaper still, or free, could send a search round and round within one bucket;
/// those go past the queue's ring, in exact order.
template <class NodeType>
class CostFrontier : public Kernel {
 public:
  using Node = NodeType;

  [[nodiscard]] bool pop(Node& node) { return queue_.pop(last_key_, node); }

  [[nodiscard]] bool watched() const { return task_.watcher != nullptr; }
  void tell(SearchEvent::Kind kind, const Node& node) const {
    (*task_.watcher)({kind, node.cell, node.cost, estimate_(node.cell)});
  }

 protected:
  /// A route must be better by more than rounding, or equal routes would replace each other.
  static constexpr double kClearly = 1 + 0x1p-47;

  CostFrontier(Terrain& terrain, CellLabels& labels)
      : terrain_(terrain), labels_(labels), shape_(terrain.shape()) {}

  /// Labels the starts, and leaves the frontier empty.
  void prepare(const Task& task) {
    task_ = task;
    queue_.listen(pushes_told_by<Node>(*this));
    masks_ = &terrain_.masks(task.backward);
    step_costs_ = terrain_.step_costs();
    estimate_ = Estimate(terrain_, task);
    labels_.begin(task, true);

    const CellSize size = terrain_.grid().least_cell_size;
    const double charge = step_costs_.charges ? terrain_.profile().typical_low_charge : 1;
    const double cheap_step = std::min(size.x, size.y) * charge * step_costs_.scale *
                              WalkBound(step_costs_.walk).best_pace;
    const bool estimating = task.goals != nullptr && task.estimating;
    bucket_width_ = std::clamp(cheap_step / (estimating ? 8 : 1), 1e-300, 1e300);
    buckets_per_cost_ = 1 / bucket_width_;
    set_bound(std::nextafter(task.max_cost, kInfinity));

    double nearest = kInfinity;
    for (const Cell start : task.starts) nearest = std::min(nearest, estimate_(start));
    queue_.clear(std::min(key(nearest), last_key_));
  }

  /// Only routes cheaper than `bound` are wanted.
  void set_bound(double bound) {
    bound_ = bound;
    last_key_ = key(bound);
  }

  [[nodiscard]] bool past_bound(const Node& node) const {
    return queue_.current() >= last_key_ && (node.cost + estimate_(node.cell)) * kClearly >= bound_;
  }

  [[nodiscard]] MoveSet moves_left(Cell cell) const {
    return task_.obstacles != nullptr ? task_.obstacles->moves_left(cell) : ~MoveSet{0};
  }

  /// `step` is what the node's last step cost.
  void push(const Node& node, double estimate, double step) {
    const double total = node.cost + estimate;
    // Rounding can put a total just under its parent's.
    const auto bucket = std::max(key(total), queue_.current());
    if (step < bucket_width_) [[unlikely]] {
      queue_.push_in_order(bucket, node, total);
    } else {
      queue_.push(bucket, node, total);
    }
  }

  Terrain& terrain_;
  CellLabels& labels_;
  Shape shape_;
  Task task_;
  const MoveMasks* masks_ = nullptr;
  StepCosts step_costs_;
  Estimate estimate_;
  double bound_ = kInfinity;

 private:
  /// Past 2^52 every value is a bucket of its own, and its bits keep the order.
  [[nodiscard]] std::uint64_t key(double total) const {
    const double buckets = total * buckets_per_cost_;
    return buckets < 0x1p52 ? std::uint64_t(std::int64_t(buckets))
                            : std::bit_cast<std::uint64_t>(buckets);
  }

  double bucket_width_ = 1;
  double buckets_per_cost_ = 1;
  std::uint64_t last_key_ = 0;
  BucketQueue<Node> queue_;
};

}  // namespace wayfield::detail
