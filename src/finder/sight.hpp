#pragma once

#include <optional>
#include <span>
#include <vector>

#include "finder/leg_rules.hpp"
#include "model/step_graph.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// Straight segments between the centres of cells. Where the map wraps, they go the short way.
class Sight {
 public:
  /// Both outlive it, and the grid is not edited meanwhile.
  Sight(Model& model, const Obstacles& obstacles);

  [[nodiscard]] bool can_stand(Cell cell) const {
    return grid_.shape.contains(cell) && obstacles_.can_stand(cell);
  }
  /// Whether a move, leap or link leads from a cell that has footing to another.
  [[nodiscard]] bool may_step(Cell from, Cell to) const;

  /// Whether the agent can go straight there. `from` has footing. `to` may lack it, as a target
  /// may.
  [[nodiscard]] bool sees(Cell from, Cell to) const {
    return segment_cost(from, to) && leg_rules_allow(from, grid_.offset(from, to));
  }

  // For the cells that legs pass, at any angle. A disc need not fit at their centres.
  [[nodiscard]] bool is_open(Cell cell) const;
  /// From an open cell into a neighbour, over a side or a corner.
  [[nodiscard]] bool may_pass(Cell from, Cell to) const;
  [[nodiscard]] bool is_linked(Cell from, Cell to) const;
  /// None if those three tell all.
  [[nodiscard]] const std::optional<LegRules>& leg_rules() const { return leg_rules_; }

  /// Appends waypoints for the cells of `path` after its first. No segment is dearer than the steps
  /// that it replaces, and no waypoint is left that could be dropped. Leaps and links stay.
  void smooth(std::span<const Cell> path, std::span<const LinkTaken> links,
              std::vector<Cell>& waypoints) const;

 private:
  /// The segment's length in each cell times that cell's charge; none if it enters a blocked cell,
  /// touches a corner that may not be cut, or crosses a border that no step may. If `to` lacks
  /// footing, the cost means nothing.
  [[nodiscard]] std::optional<double> segment_cost(Cell from, Cell to) const;
  [[nodiscard]] bool leg_rules_allow(Cell from, Cell by) const;
  /// These take images too.
  [[nodiscard]] bool may_move(Cell from, Move move) const;
  [[nodiscard]] bool may_cross(Cell from, Move move) const;
  [[nodiscard]] double charge(Cell cell) const {
    return charges_.at(grid_.shape.id(grid_.wrapped(cell)), 1);
  }
  /// The same measure, along an offset whose every crossing `allowed(cell, move)` accepts.
  [[nodiscard]] std::optional<double> measure(Cell from, Cell by, const auto& allowed) const;
  /// For hexagons, with the line moved by a hair to one side, which is 1 or -1.
  [[nodiscard]] std::optional<double> measure_beside(Cell from, Cell by, int side,
                                                     const auto& allowed) const;
  /// For an agent that flies: the same measure, and if it `judges` the same answer as
  /// `segment_cost`.
  [[nodiscard]] std::optional<double> measure_flight(Cell from, Cell to, bool judges) const;
  /// The offset of a step of a path, unless it may be a leap.
  [[nodiscard]] std::optional<Cell> walked(Cell from, Cell to) const;
  void smooth_walk(std::span<const Cell> path, std::span<const Cell> steps,
                   std::vector<Cell>& waypoints) const;

  const GridData& grid_;
  const Rules& rules_;
  StepGraph graph_;
  const Obstacles& obstacles_;
  const Barriers* barriers_;
  const BitPlane* passable_;  ///< Null unless a disc goes at any angle.
  std::optional<LegRules> leg_rules_;
  const VoxelMoves* flight_;  ///< Null unless the agent flies.
  bool any_angle_;
  CutCorners corners_;  ///< At any angle, a leg may touch the corner of a wall.
  LayerView charges_;
  bool limited_;
  bool other_rule_;  ///< It speaks only of steps, so no segment is known to be allowed.
  bool free_;        ///< Every cell costs nothing, which `charges_` do not show.
};

}  // namespace wayfield::detail
