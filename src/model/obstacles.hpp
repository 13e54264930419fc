#pragma once

#include <span>

#include "grid/places.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// Cells that are walls for one query alone. The shared model stays as it is: a search asks here
/// which moves are left, and only beside an obstacle does that take any work.
class Obstacles {
 public:
  explicit Obstacles(Model& model)
      : model_(model), walls_(model.shape()), covered_(model.shape()), nearby_(model.shape()) {}

  /// Cells outside the grid are ignored. The agent's body keeps off them as it does off walls.
  void assign(std::span<const Cell> blocked);

  [[nodiscard]] bool empty() const { return covered_.empty() && walls_.empty(); }
  /// For a cell at most 3 outside the grid.
  [[nodiscard]] bool can_stand(Cell cell) const {
    return footing_->test(cell) && !covered_.contains(cell);
  }
  /// Only with `kDiscs`, `kVehicle` or `kWalker`: the blocked cells themselves.
  [[nodiscard]] const Places& walls() const { return walls_; }
  [[nodiscard]] const Places& covered() const { return covered_; }
  [[nodiscard]] const Places& nearby() const { return nearby_; }
  /// To be intersected with the cell's `MoveMasks`.
  [[nodiscard]] MoveSet moves_left(Cell cell, bool backward) const {
    return nearby_.contains(cell) ? moves_beside_one(cell, backward) : ~MoveSet{0};
  }
  /// For an agent that flies: where it can stand, of a voxel and those around it.
  [[nodiscard]] Cube open_around(Voxel at) const;

 private:
  void cover(Cell obstacle);
  [[nodiscard]] MoveSet moves_beside_one(Cell cell, bool backward) const;

  Model& model_;
  const BitPlane* footing_ = nullptr;
  const Barriers* barriers_ = nullptr;
  Places walls_;
  Places covered_;  ///< Where the agent could stand, but for the obstacles.
  Places nearby_;   ///< Cells with a move that touches one of those.
};

}  // namespace wayfield::detail
