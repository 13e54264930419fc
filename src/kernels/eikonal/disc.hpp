#pragma once

#include <functional>

#include "lattice/vec.hpp"

namespace wayfield::detail::eikonal {

/// An agent with a `radius`, among walls and fences. It is only asked about a way that begins
/// where it fits, so it looks only at the ring of cells along its rim.
class Disc {
 public:
  /// A cell has bit m if a fence bars move m from it, and `kWall` if it is blocked.
  using Hindrances = std::uint8_t;
  static constexpr Hindrances kWall = 2;

  /// The lattice outlives it. `hindrances` is asked about cells of the map.
  Disc(const Lattice& lattice, double radius, std::function<Hindrances(Cell)> hindrances);

  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] Hindrances hindrances(Cell cell) const { return hindrances_(cell); }
  /// How many columns or rows from a cell it may look.
  [[nodiscard]] int reach() const;

  /// Whether it overlaps nothing between two points that are at most a step from a cell's centre.
  [[nodiscard]] bool clears(Cell cell, Vec from, Vec to) const;
  /// Whether it overlaps nothing at a point of any cell. This alone looks under the whole disc.
  [[nodiscard]] bool fits(Cell cell, Vec point) const;
  /// The moves that bring it over the end of a fence. A diagonal stands for its whole square.
  [[nodiscard]] MoveSet moves_over_fences(Cell cell) const;
  /// The moves from a cell that would be legal without a radius, and that cut no corner.
  [[nodiscard]] MoveSet moves_of_point(Cell cell) const;
  /// Whether a straight step leaves it no room to either side.
  [[nodiscard]] bool is_hemmed_in(Cell cell, Move move) const;

 private:
  struct Box;

  /// Calls `meets(box)` for the walls and fences by the rim, or under the `whole` disc, until
  /// that returns true.
  bool any_near(Cell cell, Hindrances kinds, const auto& meets, bool whole = false) const;

  const Lattice* lattice_;
  double radius_;
  std::function<Hindrances(Cell)> hindrances_;
};

}  // namespace wayfield::detail::eikonal
