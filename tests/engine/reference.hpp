#pragma once

#include <span>
#include <utility>
#include <vector>

#include "wayfield/wayfield.hpp"

namespace wayfield::test {

/// The rules as the manual states them, and a plain Dijkstra. It shares no code with the engine,
/// and is meant to be plainly right rather than quick.
class Reference {
 public:
  /// It reads the grid as it is now, and must not outlive it or see it edited.
  Reference(const Grid& grid, Rules rules, std::span<const Cell> blocked = {});

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] const std::vector<Cell>& standing_cells() const& { return standing_; }
  [[nodiscard]] std::vector<Cell> standing_cells() && { return std::move(standing_); }
  [[nodiscard]] std::size_t index(Cell cell) const;
  [[nodiscard]] bool stands(Cell cell) const;
  [[nodiscard]] double charge(Cell cell) const { return charges_[index(cell)]; }
  [[nodiscard]] double distance(Cell a, Cell b) const;
  /// From the nearest cell of the body at a place.
  [[nodiscard]] double reach(Cell place, Cell goal) const;
  /// Of a step, whatever a diagonal costs.
  [[nodiscard]] double true_length(Cell from, Cell to) const;

  /// Infinite if it is not legal.
  [[nodiscard]] double step_cost(Cell from, Cell to) const;
  [[nodiscard]] double path_cost(std::span<const Cell> path) const;

  /// For each cell, the cost from the nearest source, or to it, by way of `via`.
  [[nodiscard]] std::vector<double> field(std::span<const Cell> sources, bool backward = false,
                                          std::span<const Cell> via = {}) const;

  /// A cost, and the least true length of the routes that have just that cost.
  using Best = std::pair<double, double>;
  [[nodiscard]] std::vector<Best> search(std::span<const Cell> sources, bool backward = false,
                                         std::span<const Cell> via = {}) const;

 private:
  /// The cells within `reach`, and some more.
  [[nodiscard]] std::vector<Cell> around(Cell cell, double reach) const;
  /// To the nearest cell that is not `free`; exact as far as `reach`.
  [[nodiscard]] double gap_to_wall(Cell cell, const std::vector<bool>& free, double reach) const;
  [[nodiscard]] double step_length(Cell from, Cell to) const;
  [[nodiscard]] double walk(double length, double rise) const;
  [[nodiscard]] double walk(Cell from, Cell to) const;

  const Grid& grid_;
  Rect whole_;
  Rules rules_;
  std::vector<Cell> cells_;
  std::vector<Cell> moves_;
  std::vector<Cell> body_;  ///< Its cells, from its place.
  std::vector<Cell> standing_;
  std::vector<bool> stands_;
  std::vector<double> charges_;
};

[[nodiscard]] int turns(std::span<const Cell> path);

}  // namespace wayfield::test
