#pragma once

#include <algorithm>
#include <cstdint>

#include "search/cell_labels.hpp"

namespace wayfield::detail {

struct StateNode {
  double cost;
  Cell cell;
  Heading heading;
};

/// The cost so far of each state, which is a cell and a heading, and the state that it came from.
/// A cell's labels mean nothing until it has been cleared.
class StateLabels {
 public:
  explicit StateLabels(const Model& model)
      : shape_(model.shape()),
        headings_(model.turns().headings),
        costs_(std::uint64_t{shape_.cells()} * headings_),
        backs_(costs_.size()) {}

  void clear(Cell cell) { std::fill_n(&costs_[state(cell, 0)], headings_, kInfinity); }
  [[nodiscard]] double cost(Cell cell, Heading heading) const {
    return costs_[state(cell, heading)];
  }

  /// `move` led to the node from a state with the heading `earlier`; `kNoMove` marks a root.
  void set(const StateNode& node, Move move, Heading earlier) {
    const std::size_t at = state(node.cell, node.heading);
    costs_[at] = node.cost;
    backs_[at] = {move == kNoMove ? std::uint8_t{0} : direction_back(move), std::uint8_t(earlier)};
  }

  /// Fills `way` with the cells from the node back to its root, and returns the root's heading.
  Heading trace_back(StateNode node, Way& way) const {
    for (;;) {
      way.path.push_back(node.cell);
      const auto [direction, earlier] = backs_[state(node.cell, node.heading)];
      if (direction == 0) return node.heading;
      node = {0, node.cell + kDirections[direction], earlier};
    }
  }

 private:
  struct Back {
    std::uint8_t direction;
    std::uint8_t heading;
  };

  [[nodiscard]] std::size_t state(Cell cell, Heading heading) const {
    return std::size_t{shape_.id(cell)} * headings_ + heading;
  }

  Shape shape_;
  Heading headings_;
  Buffer<double> costs_;
  Buffer<Back> backs_;
};

}  // namespace wayfield::detail
