// A* where the way on from a cell depends on the steps that reached it, so that a node is a cell in
// one of the `TurnStates`. Two kinds of state are pruned:
//
// - A cell's cheapest state can match any other by one turn, so what is dearer than that by the
//   dearest turn is of no use. That fails if a turn is forbidden, or runs are limited.
// - In one heading, a run that allows all that another does, at no more cost, replaces it.
//
// A cell's own label is the least of its states'. A field ends by making it that of the cheapest
// state in which a route may end.

#include <algorithm>
#include <limits>

#include "search/cost_search.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {
namespace {

class HeadingSearch final : public CostSearch<HeadingSearch, StateNode> {
 public:
  HeadingSearch(Model& model, CellLabels& labels) : CostSearch(model, labels), states_(model) {}

  void begin(const Task& task) override {
    prepare(task);
    states_.begin({model_, task.backward, task.start_heading, task.goal_heading});
    margin_ = turns().margin();
    note_moves_ahead();
    arrivals_.clear();
    for (const Cell start : task.starts) {
      states_.clear(start);
      if (task.entries.empty()) {
        turns().for_each_first([&](TurnState state) { add({cheapest(start), start, state}); });
        continue;
      }
      for (const Arrival& entry : task.entries) add({entry.cost, start, entry.state});
      cheapest(start) = std::ranges::min(task.entries, {}, &Arrival::cost).cost;
    }
    awaited_.clear();
    if (task.every_heading && margin_ == kInfinity) await_states_at(task.goals->cells().front());
    // A state that cannot turn matches no other.
    if (turns().is_pinned()) {
      for (const Cell start : task.starts) cheapest(start) = kInfinity;
    }
  }

  Progress advance(Budget& budget) override {
    const Progress progress = turns().counts_runs()
                                  ? run(budget, [this](const Node& node) { expand<true>(node); })
                                  : run(budget, [this](const Node& node) { expand<false>(node); });
    if (progress == Progress::ended && task_.goals == nullptr) label_cells();
    return progress;
  }

  [[nodiscard]] bool superseded(const Node& node) const {
    return states_.cost(node.cell, node.state) < node.cost;
  }

  bool arrive(const Node& node) {
    if (task_.goals == nullptr) return strays(task_, shape_.id(node.cell), node.cost);
    return task_.goals->contains(node.cell) && note_arrival(node);
  }

  /// There are two copies of the loop, so that counting runs does not slow a plain turn cost.
  template <bool kCountsRuns>
  void expand(const Node& node) {
    const double worth_leaving =
        std::min(cheapest(node.cell) + margin_, std::numeric_limits<double>::max());
    const auto take = [&](Edge edge) {
      if (edge.move == kLinkMove) return take_link(node, edge);
      const auto [state, turn] = turns().after(node.state, graph_.heading(node.cell, edge));
      if (node.cost + turn <= worth_leaving)
        reach<kCountsRuns>(node, edge, state, graph_.price(node.cell, edge) + turn);
    };
    // Most states are worth leaving only straight ahead.
    const bool may_turn = node.cost + least_turn_ <= worth_leaving && turns().may_stop(node.state);
    const MoveSet moves = may_turn ? ~MoveSet{0} : ahead_[node.state.heading];
    labels_.surround(shape_.id(node.cell));
    for_each_move(graph_.moves_from(node.cell) & moves,
                  [&](Move move) { take({moved(node.cell, move), move}); });
    if (graph_.far().may_leave(node.cell)) [[unlikely]] {
      for_each_far_edge(node.cell, take);
    }
  }

  [[nodiscard]] int arrivals() const override { return int(arrivals_.size()); }

  void trace(int arrival, Way& way) override {
    const Node& goal = arrivals_[std::size_t(arrival)];
    way.arrival = {goal.cost, goal.state, states_.trace_back(goal, way)};
    way.reverse();
  }

  [[nodiscard]] const StateLabels* states() const override { return &states_; }

 private:
  [[nodiscard]] const TurnStates& turns() const { return states_.turns(); }
  [[nodiscard]] double& cheapest(Cell cell) { return labels_.costs()[shape_.id(cell)]; }

  void note_moves_ahead() {
    ahead_.assign(model_.turns().headings, 0);
    // The moves of a hexagon depend on whether it is shoved.
    for (const Cell cell : {Cell{4, 4}, Cell{5, 5}}) {
      for_each_move(model_.moves().moves, [&](Move move) {
        ahead_[graph_.heading(cell, {moved(cell, move), move})] |= 1U << move;
      });
    }
    ahead_.push_back(~MoveSet{0});  // For the pinned state.
  }

  /// Without a margin, a leg may end once each state has arrived that the steps behind its goal
  /// leave room for. Otherwise it would search the whole map.
  void await_states_at(Cell goal) {
    const StepGraph back(model_, true, task_.obstacles);
    turns().for_each([&](TurnState state) {
      // The leg may begin at its goal.
      bool open = labels_.reached(shape_.id(goal)) && states_.cost(goal, state) < kInfinity;
      back.for_each_edge(goal,
                         [&](Edge edge) { open |= edge.move == kLinkMove && state.run == 0; });
      if (open || ((state.run != 0 || !turns().counts_runs()) && has_room(back, goal, state))) {
        awaited_.push_back(state);
      }
    });
  }

  /// False only if no line of steps leads to the cell in that state.
  [[nodiscard]] static bool has_room(const StepGraph& back, Cell cell, TurnState state) {
    for (int steps = std::max<int>(state.run, 1); steps > 0; --steps) {
      int ways = 0;
      back.for_each_edge(cell, [&, from = cell](Edge edge) {
        if (edge.move == kLinkMove || back.heading(from, edge) != state.heading) return;
        ++ways;
        cell = edge.to;
      });
      if (ways != 1) return ways > 1;
    }
    return true;
  }

  /// False if the route may not end in that state, and so must go on and come back.
  WAYFIELD_NOINLINE bool note_arrival(const Node& node) {
    if (!task_.every_heading && turns().ending(node.state) == kInfinity) return false;
    std::erase_if(arrivals_, [&](const Node& other) {
      return !task_.every_heading || other.state == node.state;
    });
    arrivals_.insert(std::ranges::upper_bound(arrivals_, node.cost, {}, &Node::cost), node);
    if (!task_.every_heading) {
      frontier_.lower_bound_to(task_.bound_after(node.cost));
    } else if (margin_ == kInfinity) {
      std::erase_if(awaited_, [&](TurnState state) { return turns().replaces(node.state, state); });
      if (awaited_.empty()) frontier_.lower_bound_to(task_.bound_after(arrivals_.back().cost));
    } else if (!task_.goal_heading || turns().faces_goal(node.state)) {
      frontier_.lower_bound_to(task_.bound_after(node.cost + margin_));
    }
    return true;
  }

  /// A link ends a run, and the agent comes out of it facing any way.
  WAYFIELD_NOINLINE void take_link(const Node& from, Edge edge) {
    if (!turns().may_stop(from.state)) return;
    const double price = graph_.price(from.cell, edge);
    turns().for_each_free([&](TurnState state) { reach<false>(from, edge, state, price); });
  }

  template <bool kCountsRuns>
  void reach(const Node& from, Edge edge, TurnState state, double step) {
    const Node next{from.cost + step, edge.to, state};
    const CellId id = shape_.id(next.cell);
    double& least = labels_.costs()[id];
    if (next.cost >= task_.bound_after(least + margin_) && !turns().faces_goal(state)) return;
    if (next.cost >= frontier_.bound()) return;
    // The direction only marks the cell as reached.
    if (labels_.directions()[id] == kNoDirection) states_.clear(next.cell);
    if (next.cost * kClearly >= states_.cost(next.cell, state)) return;
    if (kCountsRuns && has_better_run(next)) return;
    least = std::min(least, next.cost);
    labels_.directions()[id] = 0;
    add(next, edge, from.state, step);
  }

  [[nodiscard]] bool has_better_run(const Node& node) const {
    for (auto [run, end] = turns().better_runs(node.state); run < end; ++run) {
      const double cost = states_.cost(node.cell, TurnState(node.state.heading, run));
      if (node.cost >= task_.bound_after(cost)) return true;
    }
    return false;
  }

  void add(const Node& node, Edge edge = {{}, kNoMove}, TurnState earlier = {},
           double step = kInfinity) {
    states_.set(node, edge, earlier);
    push(node, estimate(node.cell), step);
  }

  void label_cells() {
    if (!turns().is_pinned() && (task_.passing || !turns().limits_endings())) return;
    labels_.revise([&](CellId id, double /*least*/) {
      const double cost = states_.least(shape_.cell(id), [&](TurnState state) {
        return task_.passing ? 0 : turns().ending(state);
      });
      return cost <= task_.max_cost ? cost : kInfinity;
    });
  }

  StateLabels states_;
  double margin_ = 0;
  double least_turn_ = model_.rules().turn_cost;
  std::vector<MoveSet> ahead_;  ///< By heading, the moves that may go that way.
  std::vector<TurnState> awaited_;
  std::vector<Node> arrivals_;  ///< The cheapest first.
};

}  // namespace

const KernelType kHeadingSearch{~Features{kEveryGoal}, make_kernel<HeadingSearch>};

}  // namespace wayfield::detail
