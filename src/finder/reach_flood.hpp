#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "model/step_graph.hpp"

namespace wayfield::detail {

/// One more condition on a cell. An empty one takes them all.
using CellTest = std::function<bool(Cell)>;

/// Gathers the cells from which a search could reach its goals, a few at a time and whatever they
/// cost. Where the goals are shut in, that ends long before the search has covered the map.
class ReachFlood {
 public:
  explicit ReachFlood(Model& model) : model_(model), cells_(model.shape()) {}

  /// Forgets every cell.
  void clear() {
    cells_.clear();
    done_ = 0;
    met_ = false;
  }

  /// Adds the goals, and spreads from at most so many cells. True if it has all that lead to them,
  /// and none is among `starts`. `backward` is the search's direction, and `masks_backward` that
  /// of the moves which are already at hand. It passes only cells that are `usable`.
  [[nodiscard]] bool shuts_in(const Places& goals, const Places& starts, bool backward,
                              bool masks_backward, const Obstacles* obstacles, std::uint64_t most,
                              const CellTest& usable = {});

  /// After a proof, no such cell can be reached.
  [[nodiscard]] bool holds(Cell cell) const { return cells_.contains(cell); }

 private:
  Model& model_;
  Places cells_;
  std::size_t done_ = 0;
  bool met_ = false;
};

}  // namespace wayfield::detail
