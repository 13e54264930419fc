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
      : model_(model),
        shape_(model.shape()),
        headings_(model.turns().headings),
        costs_(std::uint64_t{shape_.cells()} * headings_),
        backs_(costs_.size()) {}

  void clear(Cell cell) { std::fill_n(&costs_[state(cell, 0)], headings_, kInfinity); }
  [[nodiscard]] double cost(Cell cell, Heading heading) const {
    return costs_[state(cell, heading)];
  }

  /// The edge led to the node from a state with the heading `earlier`; `kNoMove` marks a root.
  void set(const StateNode& node, Edge edge, Heading earlier) {
    const Move move = edge.move;
    const std::size_t at = state(node.cell, node.heading);
    costs_[at] = node.cost;
    backs_[at] = {move == kNoMove ? std::uint8_t{0} : direction_back(move), std::uint8_t(earlier)};
    if (move == kLinkMove) note_link(at, edge.link);
  }

  /// Fills `way` with the cells from the node back to its root, and returns the root's heading.
  Heading trace_back(StateNode node, Way& way) {
    for (cells_.clear();;) {
      cells_.push_back(node.cell);
      const std::size_t at = state(node.cell, node.heading);
      const auto [direction, earlier] = backs_[at];
      if (direction == 0) break;
      if (direction == kByLink) way.links.push_back({cells_.size() - 1, links_.at(at)});
      node = {0, cell_before(model_, node.cell, direction, links_, at), earlier};
    }
    way.path = cells_;
    return node.heading;
  }

 private:
  struct Back {
    std::uint8_t direction;
    std::uint8_t heading;
  };

  [[nodiscard]] std::size_t state(Cell cell, Heading heading) const {
    return std::size_t{shape_.id(cell)} * headings_ + heading;
  }

  WAYFIELD_NOINLINE void note_link(std::size_t at, std::uint32_t link) { links_[at] = link; }

  const Model& model_;
  Shape shape_;
  Heading headings_;
  Buffer<double> costs_;
  Buffer<Back> backs_;
  LinksBack links_;
  std::vector<Cell> cells_;  ///< Kept only for its memory.
};

}  // namespace wayfield::detail
