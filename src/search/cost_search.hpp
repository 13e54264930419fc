#pragma once

#include <algorithm>
#include <cmath>

#include "search/best_first.hpp"
#include "search/cell_labels.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail {

/// A best-first search on the real-valued prices of a `StepGraph`.
template <class Search, class Node>
class CostSearch : public BestFirst<Search, Node> {
 public:
  CostSearch(Model& model, CellLabels& labels) : BestFirst<Search, Node>(model, labels) {}

  [[nodiscard]] double estimate(Cell cell) const { return heuristic_(cell); }

 protected:
  /// Labels the starts, and leaves the frontier empty.
  void prepare(const Task& task) {
    Model& model = this->model_;
    this->task_ = task;
    this->labels_.begin(task, true);
    graph_ = StepGraph(model, task.backward, task.obstacles, task.own_rule);
    heuristic_ = Heuristic(model, task);

    // A bucket is a little narrower than a typical cheap step, so that few cells are expanded
    // twice.
    const StepCosts& costs = model.step_costs();
    const CellSize size = model.grid().least_cell_size;
    const double charge = costs.charges ? model.profile().typical_low_charge : 1;
    const double cheap_step =
        std::min(size.x, size.y) * charge * costs.scale * costs.bound().best_pace +
        std::min(size.x, size.y) * model.profile().least_friction;
    const bool estimating = task.goals != nullptr && task.estimating;
    bucket_width_ = std::clamp(cheap_step / (estimating ? 8 : 1), 1e-300, 1e300);
    this->open(task.starts, {1 / bucket_width_}, std::nextafter(task.max_cost, kInfinity));
  }

  /// Visits the edges from a cell, each once the label at its end is valid.
  void for_each_edge(Cell from, const auto& visit) {
    this->labels_.surround(this->shape_.id(from));
    graph_.for_each_near_edge(from, visit);
    if (graph_.far().may_leave(from)) [[unlikely]] {
      for_each_far_edge(from, visit);
    }
  }
  WAYFIELD_NOINLINE void for_each_far_edge(Cell from, const auto& visit) {
    graph_.far().for_each(from, [&](Edge edge) {
      this->labels_.make_valid(this->shape_.id(edge.to));
      visit(edge);
    });
  }

  /// `step` is what the node's last step cost.
  void push(const Node& node, double to_go, double step) {
    this->frontier_.push(node, node.cost + to_go, step < bucket_width_);
  }

  StepGraph graph_;
  Heuristic heuristic_;

 private:
  double bucket_width_ = 1;
};

struct CellNode {
  double cost;
  Cell cell;
};

/// A* or Dijkstra's algorithm, where a state is a cell. With no goals, it leaves a field.
class CellSearch : public CostSearch<CellSearch, CellNode> {
 public:
  using CostSearch::CostSearch;

  void begin(const Task& task) override;
  Progress advance(Budget& budget) override;
  bool resume(std::span<const Cell> woken) override;
  void trace(int arrival, Way& way) override;

  /// A label rises only where a `Repair` has forgotten it.
  [[nodiscard]] bool superseded(const Node& node) const {
    return labels_.costs()[shape_.id(node.cell)] != node.cost;
  }
  bool arrive(const Node& node) {
    if (task_.goals == nullptr) return strays(task_, shape_.id(node.cell), node.cost);
    if (!task_.goals->contains(node.cell)) return false;
    if (!task_.every_goal) return BestFirst::arrive(node);
    frontier_.lower_bound_to(labels_.past_every(*task_.goals));
    return false;
  }
  void expand(const Node& node) {
    for_each_edge(node.cell, [&](Edge edge) { relax(node, edge); });
  }

 protected:
  void relax(const Node& node, Edge edge) {
    const CellId id = shape_.id(edge.to);
    const double so_far = node.cost * kClearly;
    const double known = labels_.costs()[id];
    if (known <= so_far) return;  // Pricing a slope is slow.
    const double step = graph_.price(node.cell, edge);
    if (so_far + step < known) reach(node, edge, id, step, heuristic_);
  }

  /// The edge improves on the label of its end, which has that id.
  void reach(const Node& from, Edge edge, CellId id, double step, const auto& to_go) {
    const Node next{from.cost + step, edge.to};
    if (next.cost >= frontier_.bound()) return;
    labels_.costs()[id] = next.cost;
    labels_.came_by(id, edge);
    push(next, to_go(next.cell), step);
  }
};

}  // namespace wayfield::detail
