#pragma once

#include <algorithm>
#include <utility>

#include "kernels/walls/tick_labels.hpp"
#include "search/best_first.hpp"

namespace wayfield::detail {

/// A bucket is one step's length, halved `kFineness` times.
template <int kFineness>
struct TickBuckets {
  Ticks diagonal = 0;

  std::uint64_t operator()(Ticks total) const {
    if (diagonal != kLeastDiagonalTicks) [[likely]] {
      return total >> (kStraightBits - kFineness);
    }
    // Routes of as many steps then differ only by a few ticks for each diagonal. In one bucket,
    // their cells would be expanded again and again.
    constexpr Ticks kBucketsInAStep = 512;
    const Ticks diagonals = total % kStraightTicks / (kLeastDiagonalTicks - kStraightTicks);
    return total / kStraightTicks * kBucketsInAStep + std::min(diagonals / 2, kBucketsInAStep - 1);
  }
};

/// A best-first search that counts in ticks. A node also has the move that it `came` by.
template <class Search, class Node, int kFineness, class Store>
class TickSearch : public BestFirst<Search, Node, TickBuckets<kFineness>> {
 public:
  TickSearch(Model& model, CellLabels& labels)
      : TickSearch::BestFirst(model, labels), diagonal_(diagonal_ticks(model.rules())) {}

  [[nodiscard]] bool superseded(const Node& node) const {
    return ticks_.at(this->shape_.id(node.cell)) < node.cost;
  }
  [[nodiscard]] Ticks estimate(Cell cell) const {
    return sharpened(ticks_across(gap_to(goal_box_, cell), diagonal_), this->shape_.id(cell));
  }

 protected:
  /// Puts each start on the frontier, as a copy of `node`.
  void seed(const Task& task, Node node) {
    seed(task, node, this->model_.step_costs().straight() / kStraightTicks);
  }
  /// The same, where a tick costs `unit`.
  void seed(const Task& task, Node node, double unit) {
    this->task_ = task;
    this->unit_ = unit;
    ticks_.begin(this->shape_, std::exchange(longest_, 0));
    goal_box_ = task.goals->box();
    landmarks_ = {};
    if (const double ticks = task.landmarks.unit / this->unit_;
        task.landmarks.costs != nullptr && ticks <= kStraightTicks) {
      landmarks_ = LandmarkBound(task.landmarks, this->shape_, task.starts, task.goals->cells(),
                                 task.backward);
      ticks_a_unit_ = Ticks(ticks);
    }
    // A little generous, since ticks are rounded; the true cost is checked afterwards.
    const double most = task.max_cost / this->unit_ * (1 + 1e-7);
    this->open(task.starts, {diagonal_}, most < double(kNoBound) ? Ticks(most) + 1 : kNoBound);
    for (const Cell start : task.starts) {
      node.cell = start;
      push(this->shape_.id(start), node, static_cast<Search&>(*this).estimate(start));
    }
  }

  /// The greater of an estimate and the landmarks' bound, if there are any.
  [[nodiscard]] Ticks sharpened(Ticks to_go, CellId id) const {
    return landmarks_ ? std::max(to_go, Ticks(landmarks_.units(id)) * ticks_a_unit_) : to_go;
  }

  /// The node improves on its cell's label.
  void push(CellId id, const Node& node, Ticks to_go) {
    longest_ = std::max(longest_, node.cost);
    ticks_.set(id, node.cost, Move(node.came));
    this->frontier_.push(node, node.cost + to_go);
  }

  Ticks diagonal_;
  TickLabels<Store> ticks_;

 private:
  Rect goal_box_;
  LandmarkBound landmarks_;
  Ticks ticks_a_unit_ = 0;
  Ticks longest_ = 0;
};

}  // namespace wayfield::detail
