// A* with a cost for turning. The way on from a cell depends on the heading that reached it, so a
// state is a cell and a heading. Only a cell's cheapest state is worth turning from, and a state
// that is dearer than that by a whole turn is worth nothing.

#include <algorithm>

#include "search/best_first.hpp"
#include "search/cost_frontier.hpp"
#include "search/kernels.hpp"

namespace wayfield::detail {
namespace {

struct TurnNode {
  double cost;
  Cell cell;
  Move heading;
};

class TurnSearch final : public CostFrontier<TurnNode> {
 public:
  TurnSearch(Terrain& terrain, CellLabels& labels)
      : CostFrontier(terrain, labels),
        headings_(std::size_t(terrain.rules().moves)),
        state_costs_(std::uint64_t{shape_.cells()} * headings_),
        earlier_headings_(std::uint64_t{shape_.cells()} * headings_) {}

  void begin(const Task& task) override {
    prepare(task);
    arrivals_.clear();
    for (const Cell start : task.starts) {
      const CellId id = shape_.id(start);
      std::fill_n(&state_costs_[state(id, 0)], headings_, kInfinity);
      const auto enter = [&](Move heading, double cost) {
        add({cost, start, heading}, id, kNoMove, kInfinity);
      };
      for (const Arrival& entry : task.entries) enter(entry.heading, entry.cost);
      if (task.entries.empty()) {
        for_each_move(moves_of(terrain_.rules()), [&](Move move) { enter(move, 0); });
      }
    }
  }

  bool advance(std::uint64_t& budget) override {
    return run_best_first(terrain_.isa(), *this, budget);
  }

  [[nodiscard]] bool outdated(const Node& node) const {
    return state_costs_[state(shape_.id(node.cell), node.heading)] < node.cost || past_bound(node);
  }

  bool arrive(const Node& node) {
    if (task_.goals == nullptr || !task_.goals->contains(node.cell)) return false;
    std::erase_if(arrivals_, [&](const Node& other) {
      return !task_.every_heading || other.heading == node.heading;
    });
    arrivals_.insert(std::ranges::upper_bound(arrivals_, node.cost, {}, &Node::cost), node);
    const double useful = node.cost + (task_.every_heading ? step_costs_.turn_cost : 0);
    set_bound(std::min(bound_, task_.bound_after(useful)));
    return true;
  }

  void expand(const Node& node) {
    const CellId id = shape_.id(node.cell);
    labels_.surround(id);
    MoveSet moves = masks_->at(id) & moves_left(node.cell);
    if (node.cost > labels_.costs()[id]) moves &= 1U << node.heading;
    for_each_move(moves, [&](Move move) {
      const double step = step_costs_.searched(node.cell, move, task_.backward) +
                          (move == node.heading ? 0 : step_costs_.turn_cost);
      const Node next{node.cost + step, moved(node.cell, move), move};
      const CellId next_id = shape_.id(next.cell);
      double& cheapest = labels_.costs()[next_id];
      const double worthless = task_.bound_after(cheapest + step_costs_.turn_cost);
      if (next.cost >= std::min(bound_, worthless)) return;
      if (cheapest == kInfinity)
        std::fill_n(&state_costs_[state(next_id, 0)], headings_, kInfinity);
      if (next.cost * kClearly >= state_costs_[state(next_id, move)]) return;
      cheapest = std::min(cheapest, next.cost);
      labels_.directions()[next_id] = direction_back(move);
      add(next, next_id, node.heading, step);
    });
  }

  [[nodiscard]] int arrivals() const override { return int(arrivals_.size()); }

  Arrival trace(int arrival, std::vector<Cell>& path) override {
    const Node& goal = arrivals_[std::size_t(arrival)];
    const Node start = trace_back(goal, path, [&](Node& node) {
      const Move earlier = earlier_headings_[state(shape_.id(node.cell), node.heading)];
      if (earlier != kNoMove) node = {0, moved(node.cell, opposite(node.heading)), earlier};
      return earlier != kNoMove;
    });
    return {goal.cost, goal.heading, start.heading};
  }

  [[nodiscard]] const double* heading_costs() const override { return state_costs_.data(); }

 private:
  [[nodiscard]] std::size_t state(CellId id, Move heading) const {
    return heading_state(id, heading, headings_);
  }

  void add(const Node& node, CellId id, Move earlier, double step) {
    state_costs_[state(id, node.heading)] = node.cost;
    earlier_headings_[state(id, node.heading)] = std::uint8_t(earlier);
    push(node, estimate_(node.cell), step);
  }

  std::size_t headings_;
  Buffer<double> state_costs_;  ///< Valid for the cells that have a label.
  Buffer<std::uint8_t> earlier_headings_;
  std::vector<Node> arrivals_;  ///< The cheapest first.
};

}  // namespace

std::unique_ptr<Kernel> make_turn_search(Terrain& terrain, CellLabels& labels) {
  return std::make_unique<TurnSearch>(terrain, labels);
}

}  // namespace wayfield::detail
