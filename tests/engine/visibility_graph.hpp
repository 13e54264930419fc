#pragma once

#include <cstdint>
#include <vector>

#include "engine/random_world.hpp"

namespace wayfield::test {

/// A point inside a cell.
struct End {
  Cell cell{};
  Point offset{};  ///< A whole number of 1,024ths.
};

/// Shortest routes at any angle among walls and fences, by Dijkstra's algorithm over every corner,
/// with each leg tried in whole numbers. It shares nothing with the engine.
class VisibilityGraph {
 public:
  /// Every open cell costs the same. The world outlives the graph.
  explicit VisibilityGraph(const World& world, std::vector<Cell> blocked = {});

  [[nodiscard]] bool open(Cell cell) const;
  /// For each goal, the cost from the nearest start.
  [[nodiscard]] std::vector<double> costs(const std::vector<End>& starts,
                                          const std::vector<End>& goals) const;
  /// Whether one leg may go from a centre by so many columns and rows.
  [[nodiscard]] bool sees(Cell from, Cell by) const;
  /// Checks that a route's legs are legal and add up to its cost, and that its path follows them.
  void verify(const Route& route) const;

 private:
  /// In parts of a cell, from the map's top-left corner.
  struct Exact {
    std::int64_t x;
    std::int64_t y;

    friend bool operator==(Exact, Exact) = default;
  };
  /// A route that is on a border is still in one cell, since a fence may lie between the two.
  using Cells = std::vector<Cell>;

  [[nodiscard]] static Exact exact(Point point);
  [[nodiscard]] Cell wrapped(Cell cell) const;
  [[nodiscard]] bool fenced(Cell from, Cell to) const;
  [[nodiscard]] bool steps(Cell from, Cell to) const;
  /// Adds those of `around` to which steps lead.
  void spread(Cells& cells, const Cells& around) const;
  /// The cells in which a leg can end, if it begins in one of some.
  [[nodiscard]] Cells follow(Exact from, Exact to, Cells cells, Cells* touched = nullptr) const;
  [[nodiscard]] double cost_of(Exact from, Exact to) const;
  /// Where a route might have to turn.
  [[nodiscard]] std::vector<Exact> corners() const;

  const Grid& grid_;
  const Rules& rules_;
  std::vector<Cell> blocked_;
  double charge_ = 1;
};

/// A small world of walls at any angle, with those of `kWrapping`, `kFences` and `kLinks` that are
/// asked for. With `kLarge` it is over 64 cells one way, and has few obstacles.
[[nodiscard]] World random_walls(Random& random, unsigned features);
/// Some of those three.
[[nodiscard]] unsigned any_shapes(Random& random);

[[nodiscard]] std::vector<Cell> open_cells_of(const Grid& grid);
[[nodiscard]] std::vector<End> ends_at(const std::vector<Cell>& cells,
                                       const std::vector<Point>& offsets = {});
[[nodiscard]] std::vector<Point> some_offsets(Random& random, std::size_t count);

}  // namespace wayfield::test
