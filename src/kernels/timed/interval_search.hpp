#pragma once

// A* over safe intervals: Phillips and Likhachev, "SIPP: Safe Interval Path Planning for Dynamic
// Environments" (2011). A wait costs the same everywhere, so each step is taken as soon as it can
// be, and a wait of any length is one edge. Where cost is not time, an interval keeps every arrival
// that no other beats, as in Gonzalez, Dornbush and Likhachev, "Using State Dominance for Path
// Planning in Dynamic Environments with Moving Obstacles" (2012).

#include <bit>
#include <utility>
#include <vector>

#include "kernels/timed/interval_labels.hpp"
#include "kernels/timed/time_bound.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

class IntervalSearch {
 public:
  explicit IntervalSearch(Model& model) : model_(model) {}

  /// For the cheapest route, and the shortest of equals. The bound outlives it, and may be null.
  void begin(const TimedTask& task, const TimeBound* bound);
  /// For the soonest route, whatever it costs. An interval then has only one label.
  void begin_by_time(TimedTask task);
  [[nodiscard]] Progress advance(Budget& budget);

  [[nodiscard]] const IntervalLabels& labels() const { return labels_; }
  /// After the end: the label that ends the route, or `kNone`.
  [[nodiscard]] IntervalLabel::Number arrival() const { return arrival_; }
  /// Whether it left out routes that last too long for their ticks to be counted.
  [[nodiscard]] bool overran() const { return overran_; }
  /// Whether a route may end with a label, were its cell a goal.
  [[nodiscard]] bool may_end(const IntervalLabel& label) const;

 private:
  using Number = IntervalLabel::Number;

  /// The steps from a label whose windows open at one tick. A neighbour may have many safe
  /// intervals, so the later windows wait in the frontier until they are due.
  struct Node {
    double cost;    ///< With the estimate.
    double length;  ///< Likewise.
    Tick tick;
    Number label;
  };
  /// Totals that differ only by rounding nearly always share a bucket.
  struct FineBuckets {
    std::uint64_t operator()(double total) const {
      return (std::bit_cast<std::uint64_t>(total) + (1U << 13)) >> 14;
    }
  };

  void open();
  [[nodiscard]] Node node_for(const IntervalLabel& label, Tick tick) const;
  [[nodiscard]] bool is_hopeless(const Node& node) const;
  void push(const Node& node);
  void offer(const IntervalLabel& label);
  void expand(const Node& node);
  /// Notes the step as due if a window opens at the tick, and returns when the next one does.
  Tick try_edge(const IntervalLabel& from, const Node& node, Edge edge);
  void step(const IntervalLabel& from, Number number, Edge edge, const StepWindow& window);
  [[nodiscard]] Outlay outlay_of(Cell from, Edge edge, double turn = 0) const;
  /// Offers the same arrival with the cheapest pace that its own cell has, if that adds anything.
  void offer_pace(const IntervalLabel& label, Number number);
  void tell(SearchEvent::Kind kind, const IntervalLabel& label, const Node& node) const;

  Model& model_;
  TimedTask task_;
  const TimeBound* bound_ = nullptr;
  StepGraph graph_;
  TurnStates turns_;
  IntervalLabels labels_;
  Frontier<Node, FineBuckets> frontier_;
  std::vector<std::pair<Edge, StepWindow>> due_;  ///< The steps of the node being expanded.
  Number arrival_ = IntervalLabel::kNone;
  Node best_{};  ///< That of the arrival.
  Tick horizon_ = 0;
  Tick period_ = 1;
  bool by_time_ = false;
  bool has_turns_ = false;
  bool may_pace_ = false;
  /// No step is free, so the cost of the steps serves as a length, and has an estimate.
  bool lengths_are_costs_ = false;
  bool overran_ = false;
};

}  // namespace wayfield::detail
