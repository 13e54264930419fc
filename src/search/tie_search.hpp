#pragma once

#include <vector>

#include "search/best_first.hpp"
#include "search/heuristic.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {

/// Picks the shortest in true length of all the cheapest routes, where free cells or cheap
/// diagonals would let one wander. It follows a search that has labelled every cell on any of them.
///
/// A step is tight if its price is all the difference between the labels at its ends, and the
/// cheapest routes are just those made of tight steps. So this is A* over tight steps alone, in
/// which a node's `cost` is its length. For a route it goes back from the goals, where it meets
/// nothing but cheapest routes. For a field it goes out from the starts, and rewrites the
/// directions.
class TieSearch final : public BestFirst<TieSearch, StateNode> {
 public:
  TieSearch(Model& model, CellLabels& labels);

  /// Call it before `begin`, with the search that has just ended the same task.
  void follow(Kernel& search) { search_ = &search; }

  void begin(const Task& task) override;
  Progress advance(Budget& budget) override;
  [[nodiscard]] int arrivals() const override { return int(ways_wanted_); }
  void trace(int arrival, Way& way) override { way = ways_[std::size_t(arrival)]; }

  [[nodiscard]] bool superseded(const Node& node) const {
    return lengths_.cost(node.cell, node.state) < node.cost;
  }
  [[nodiscard]] double estimate(Cell cell) const { return heuristic_(cell); }
  bool arrive(const Node& node);
  void expand(const Node& node);
  void tell(SearchEvent::Kind kind, const Node& node) const;

 private:
  [[nodiscard]] bool for_field() const { return task_.goals == nullptr; }
  /// Whether it takes steps against their direction.
  [[nodiscard]] bool runs_backward() const { return task_.backward == for_field(); }
  [[nodiscard]] double true_length(Cell from, Edge edge) const;
  [[nodiscard]] double cost_at(Cell cell, TurnState state) const;
  void open_at(std::span<const Cell> roots);
  void begin_way();
  /// A field's far steps, and all the steps of a route. Each kind of step would otherwise put its
  /// own copy of `offer` into the loop.
  WAYFIELD_NOINLINE void expand_far(Node node);
  WAYFIELD_NOINLINE void expand_back(Node node);
  /// Takes an edge from one of its own nodes, to a state of the cell at its end.
  void offer(const Node& from, Edge edge, TurnState state = {});
  /// Offers the states from which a step is tight, given as its edge back.
  void offer_earlier(const Node& node, Edge back);
  /// Where turns are free, for a step of that price between labelled cells, as the first search
  /// would take it.
  [[nodiscard]] bool is_tight(Cell from, Edge edge, double price) const;
  /// For a whole field, it is quicker to price the steps row by row than as they are met.
  void mark_tight_moves();
  /// Only a fork has a choice of direction, so only the cheapest routes to forks need a length.
  /// This lists their cells, where that is quick.
  [[nodiscard]] bool narrow_to_forks();
  /// Visits the edges of a graph that runs against the first search, where their steps are tight.
  void for_each_tight_edge_back(const StepGraph& graph, Cell cell, const auto& visit) const;

  Rules true_rules_;
  MoveTable true_moves_;
  Kernel* search_ = nullptr;
  const StateLabels* states_ = nullptr;  ///< That search's, where turns matter.
  StepGraph graph_;
  Heuristic heuristic_;
  Places starts_;
  Places seen_;
  Places wanted_;  ///< The only cells to visit, if `narrowed_`.
  bool narrowed_ = false;
  StateLabels lengths_;
  Buffer<std::uint16_t> tight_moves_;       ///< By cell, for a field.
  Buffer<std::uint16_t> tight_long_moves_;  ///< Likewise, and only with 32 moves.
  std::vector<Way> ways_;                   ///< Any past those wanted are kept for their memory.
  std::size_t ways_wanted_ = 0;
  std::size_t ways_done_ = 0;
};

}  // namespace wayfield::detail
