#pragma once

#include "base/cpu.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

/// Makes a kernel of the best-first loop, over any space of states. A node is a state, with a
/// `cell` and its `cost` so far. `Search` derives from this, and supplies:
///
///     superseded(node)   whether the state has been reached more cheaply since
///     estimate(cell)     a lower bound on the cost that is still to come
///     expand(node)       labels the successors that improve, and pushes them
///     advance(budget)    calls `run`; a default here would be compiled even where it is replaced
///
/// It may also replace `arrive` and `tell`.
template <class Search, class NodeType, class Buckets = RealBuckets>
class BestFirst : public Kernel {
 public:
  using Node = NodeType;
  using Cost = decltype(Node::cost);

  [[nodiscard]] int arrivals() const override { return arrived_ ? 1 : 0; }

  /// True if nothing is to be expanded beyond the node.
  bool arrive(const Node& node) {
    if (task_.goals == nullptr || !task_.goals->contains(node.cell)) return false;
    arrived_ = true;
    arrival_ = node;
    frontier_.lower_bound_to(task_.bound_after(node.cost));
    return true;
  }
  void tell(SearchEvent::Kind kind, const Node& node) {
    (*task_.watcher)(
        {kind, node.cell, double(node.cost) * unit_, double(search().estimate(node.cell)) * unit_});
  }

 protected:
  BestFirst(Model& model, CellLabels& labels)
      : model_(model), labels_(labels), shape_(model.shape()) {}

  /// Empties the frontier, for a search from `roots`. The task and the estimate have been set.
  void open(std::span<const Cell> roots, Buckets buckets, Cost bound) {
    arrived_ = false;
    Cost least = bound;
    for (const Cell root : roots) least = std::min(least, search().estimate(root));
    std::function<void(const Node&)> listener;
    if (task_.watcher != nullptr) {
      listener = [this](const Node& node) { search().tell(SearchEvent::Kind::reached, node); };
    }
    frontier_.begin(buckets, least, bound, std::move(listener));
  }

  Progress run(Budget& budget) {
    return run(budget, [this](const Node& node) { search().expand(node); });
  }
  /// The loop on the widest instructions; or if it is watched, a plain copy of it.
  Progress run(Budget& budget, const auto& expand) {
    const auto outdated = [this](const Node& node) {
      return search().superseded(node) ||
             frontier_.past_bound([&] { return node.cost + search().estimate(node.cell); });
    };
    const auto visit = [&](const Node& node) {
      if (!search().arrive(node)) expand(node);
    };
    if (task_.watcher == nullptr) {
      return with_isa(model_.isa(), [&] { return best_first(frontier_, budget, outdated, visit); });
    }
    return best_first(frontier_, budget, outdated, [&](const Node& node) {
      search().tell(SearchEvent::Kind::expanded, node);
      visit(node);
    });
  }

  Model& model_;
  CellLabels& labels_;
  Shape shape_;
  Task task_;
  double unit_ = 1;  ///< Of a node's cost, in the user's terms.
  bool arrived_ = false;
  Node arrival_{};
  Frontier<Node, Buckets> frontier_;

 private:
  Search& search() { return static_cast<Search&>(*this); }
};

}  // namespace wayfield::detail
