#pragma once

#include <optional>
#include <vector>

#include "engine/random_world.hpp"

namespace wayfield::test {

/// A vehicle's world, stated plainly. It takes the lattice's motions and the cells that they sweep
/// from the engine, and tests of their own hold those to `overlaps`.
class Yard {
 public:
  /// `blocked` are walls too.
  explicit Yard(const World& world, const std::vector<Cell>& blocked = {});

  /// The cost of each pose, by row, column and heading.
  using Costs = std::vector<double>;
  /// 0 for each pose of these cells at which the body fits.
  [[nodiscard]] Costs poses_at(const std::vector<Cell>& cells, std::optional<double> heading) const;
  /// Dijkstra's algorithm, from poses that have costs already.
  [[nodiscard]] Costs spread(Costs costs, bool backward = false) const;
  [[nodiscard]] double least_at(const Costs& costs, Cell cell, std::optional<double> heading) const;
  /// Of the route from `starts` by `via` to `goals`.
  [[nodiscard]] double cost(const Query& query) const;

  /// Checks from its poses alone that the vehicle can drive a route, and at that cost.
  void verify(const Route& route, const Query& query) const;

 private:
  [[nodiscard]] bool is_open(Cell cell) const;
  [[nodiscard]] bool is_clear(CellPose pose, double slack) const;
  [[nodiscard]] std::size_t index_of(Cell cell) const;

  Grid grid_;
  std::vector<Fence> fences_;
  Rules rules_;
  int width_;
  int height_;
  double size_;
  std::vector<double> charges_;  ///< Infinite where there is a wall.
};

/// Whether a body at a pose overlaps a cell by more than `slack`, which may be below 0. Its
/// footprint and radius are in cells.
[[nodiscard]] bool overlaps(const Rules& body, CellPose pose, Cell cell, double slack);
/// A share of the way along the line or the arc between two poses.
[[nodiscard]] CellPose pose_between(CellPose one, CellPose next, double share);

}  // namespace wayfield::test
