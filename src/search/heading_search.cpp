// A* where turns cost. The way on from a cell depends on the heading that reached it, so a state is
// a cell and a heading. A cell's cheapest state can match any other by one turn, so what is dearer
// than that by the dearest turn is pruned. If some turn is forbidden, nothing is.

#include <algorithm>

#include "search/cost_search.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {
namespace {

class HeadingSearch final : public CostSearch<HeadingSearch, StateNode> {
 public:
  HeadingSearch(Model& model, CellLabels& labels)
      : CostSearch(model, labels), turns_(model.turns()), states_(model) {}

  void begin(const Task& task) override {
    prepare(task);
    arrivals_.clear();
    for (const Cell start : task.starts) {
      states_.clear(start);
      for (const Arrival& entry : task.entries) add({entry.cost, start, entry.heading});
      for (Heading heading = 0; task.entries.empty() && heading < turns_.headings; ++heading) {
        add({labels_.costs()[shape_.id(start)], start, heading});
      }
    }
  }

  [[nodiscard]] bool superseded(const Node& node) const {
    return states_.cost(node.cell, node.heading) < node.cost;
  }

  bool arrive(const Node& node) {
    if (task_.goals == nullptr) return strays(task_, shape_.id(node.cell), node.cost);
    if (!task_.goals->contains(node.cell)) return false;
    std::erase_if(arrivals_, [&](const Node& other) {
      return !task_.every_heading || other.heading == node.heading;
    });
    arrivals_.insert(std::ranges::upper_bound(arrivals_, node.cost, {}, &Node::cost), node);
    frontier_.lower_bound_to(
        task_.bound_after(node.cost + (task_.every_heading ? turns_.dearest : 0)));
    return true;
  }

  void expand(const Node& node) {
    const double worth_leaving = labels_.costs()[shape_.id(node.cell)] + turns_.dearest;
    for_each_edge(node.cell, [&](Edge edge) {
      if (edge.move == kLinkMove) return take_link(node, edge);
      const Heading heading = graph_.heading(node.cell, edge);
      // A backward search meets the two steps of a turn in the other order.
      const double turn =
          task_.backward ? turns_(heading, node.heading) : turns_(node.heading, heading);
      if (node.cost + turn <= worth_leaving)
        reach(node, edge, heading, graph_.price(node.cell, edge) + turn);
    });
  }

  [[nodiscard]] int arrivals() const override { return int(arrivals_.size()); }

  void trace(int arrival, Way& way) override {
    const Node& goal = arrivals_[std::size_t(arrival)];
    way.arrival = {goal.cost, goal.heading, states_.trace_back(goal, way)};
    way.reverse();
  }

  [[nodiscard]] const StateLabels* states() const override { return &states_; }

 private:
  /// The agent comes out of a link facing any way.
  void take_link(const Node& from, Edge edge) {
    const double price = graph_.price(from.cell, edge);
    for (Heading heading = 0; heading < turns_.headings; ++heading)
      reach(from, edge, heading, price);
  }

  void reach(const Node& from, Edge edge, Heading heading, double step) {
    const Node next{from.cost + step, edge.to, heading};
    const CellId id = shape_.id(next.cell);
    double& cheapest = labels_.costs()[id];
    if (next.cost >= std::min(frontier_.bound(), task_.bound_after(cheapest + turns_.dearest)))
      return;
    if (cheapest == kInfinity) states_.clear(next.cell);
    if (next.cost * kClearly >= states_.cost(next.cell, heading)) return;
    cheapest = std::min(cheapest, next.cost);
    labels_.directions()[id] = 0;  // It only marks the cell as reached.
    add(next, edge, from.heading, step);
  }

  void add(const Node& node, Edge edge = {{}, kNoMove}, Heading earlier = 0,
           double step = kInfinity) {
    states_.set(node, edge, earlier);
    push(node, estimate(node.cell), step);
  }

  const TurnCosts& turns_;
  StateLabels states_;
  std::vector<Node> arrivals_;  ///< The cheapest first.
};

}  // namespace

const KernelType kHeadingSearch{~Features{kEveryGoal}, make_kernel<HeadingSearch>};

}  // namespace wayfield::detail
