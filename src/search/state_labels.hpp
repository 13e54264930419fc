#pragma once

#include <algorithm>
#include <cstdint>

#include "model/turn_states.hpp"
#include "search/cell_labels.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

struct StateNode {
  double cost;
  Cell cell;
  TurnState state;
};

/// The cost so far of each cell in each of some `TurnStates`, and where it came from. A cell's
/// labels mean nothing until it has been cleared.
class StateLabels {
 public:
  explicit StateLabels(const Model& model) : model_(model), shape_(model.shape()) {}

  /// Forgets every label.
  void begin(const TurnStates& turns) {
    turns_ = turns;
    size_ = turns.size();
    const std::uint64_t labels = std::uint64_t{shape_.cells()} * size_;
    if (backs_.size() >= labels) return;
    costs_ = Buffer<double>(labels, model_.pages());
    if (turns.counts_runs()) earlier_runs_ = Buffer<std::uint16_t>(labels, model_.pages());
    backs_ = Buffer<Back>(labels, model_.pages());
  }
  [[nodiscard]] const TurnStates& turns() const { return turns_; }

  void clear(Cell cell) { std::fill_n(&costs_[label(cell, {})], size_, kInfinity); }
  [[nodiscard]] double cost(Cell cell, TurnState state) const { return costs_[label(cell, state)]; }
  /// The least of `cost + extra(state)` over the states in which the cell was reached.
  [[nodiscard]] double least(Cell cell, const auto& extra) const {
    double best = kInfinity;
    turns_.for_each([&](TurnState state) {
      if (const double own = cost(cell, state); own < best)
        best = std::min(best, own + extra(state));
    });
    return best;
  }

  /// The edge led to the node from the state `earlier`; `kNoMove` marks a root.
  void set(const StateNode& node, Edge edge, TurnState earlier) {
    const Move move = edge.move;
    const std::size_t at = label(node.cell, node.state);
    costs_[at] = node.cost;
    if (!earlier_runs_.empty()) earlier_runs_[at] = earlier.run;
    backs_[at] = {move == kNoMove ? std::uint8_t{0} : direction_back(move),
                  std::uint8_t(earlier.heading)};
    if (move == kLinkMove || is_high(move)) note_link(at, edge.link);
  }

  /// Fills `way` with the cells from the node back to its root, and returns the root's state.
  TurnState trace_back(StateNode node, Way& way) {
    for (cells_.clear();;) {
      cells_.push_back(node.cell);
      const std::size_t at = label(node.cell, node.state);
      const auto [direction, heading] = backs_[at];
      if (direction == 0) break;
      if (direction == kByLink) way.links.push_back({cells_.size() - 1, links_.at(at)});
      node = {0, cell_before(model_, node.cell, direction, links_, at),
              TurnState(heading, earlier_runs_.empty() ? 0 : earlier_runs_[at])};
    }
    way.path = cells_;
    return node.state;
  }

 private:
  struct Back {
    std::uint8_t direction;
    std::uint8_t heading;
  };

  [[nodiscard]] std::size_t label(Cell cell, TurnState state) const {
    return std::size_t{shape_.id(cell)} * size_ + turns_.number(state);
  }

  WAYFIELD_NOINLINE void note_link(std::size_t at, std::uint32_t link) { links_[at] = link; }

  const Model& model_;
  Shape shape_;
  TurnStates turns_;
  unsigned size_ = 0;
  Buffer<double> costs_;
  Buffer<Back> backs_;
  Buffer<std::uint16_t> earlier_runs_;  ///< Empty unless runs are counted.
  LinksBack links_;
  std::vector<Cell> cells_;  ///< Kept only for its memory.
};

/// The states in which a search has reached a cell, with their costs.
inline std::vector<Arrival> arrivals_at(const StateLabels& labels, Cell cell) {
  std::vector<Arrival> states;
  labels.turns().for_each([&](TurnState state) {
    if (labels.cost(cell, state) < kInfinity) states.push_back({labels.cost(cell, state), state});
  });
  return states;
}

}  // namespace wayfield::detail
