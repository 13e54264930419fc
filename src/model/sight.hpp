#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/step_graph.hpp"

namespace wayfield::detail {

/// Straight segments between the centres of cells.
class Sight {
 public:
  /// Both outlive it, and the grid is not edited meanwhile.
  Sight(Model& model, const Obstacles& obstacles);

  [[nodiscard]] bool can_stand(Cell cell) const {
    return grid_.shape.contains(cell) && obstacles_.can_stand(cell);
  }
  /// From a cell inside the grid. `kNoMove` never may.
  [[nodiscard]] bool may_step(Cell from, Move move) const;

  /// The segment's length in each cell times that cell's charge; none if it enters a blocked cell,
  /// touches a corner that may not be cut, or crosses a border that no step may. Both cells have
  /// footing.
  [[nodiscard]] std::optional<double> segment_cost(Cell from, Cell to) const;

  /// Appends waypoints for the cells of `path` after its first. No segment is dearer than the steps
  /// that it replaces, and no waypoint is left that could be dropped.
  void smooth(std::span<const Cell> path, std::vector<Cell>& waypoints) const;

 private:
  [[nodiscard]] bool may_cross(Cell from, Move move) const;
  /// The same measure, for a segment whose every crossing `allowed(cell, move)` accepts.
  template <class Allowed>
  [[nodiscard]] std::optional<double> measure(Cell from, Cell to, const Allowed& allowed) const;

  const GridData& grid_;
  const Rules& rules_;
  StepGraph graph_;
  const Obstacles& obstacles_;
  LayerView charges_;
  bool limited_;
  bool free_;  ///< Every cell costs nothing, which `charges_` do not show.
};

}  // namespace wayfield::detail
