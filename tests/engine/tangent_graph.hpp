#pragma once

#include <vector>

#include "engine/visibility_graph.hpp"

namespace wayfield::test {

/// Shortest routes for a disc among walls and fences, by Dijkstra's algorithm over every tangent
/// between the circles round their corners. Each arc is tried at many points. It shares nothing
/// with the engine.
class TangentGraph {
 public:
  /// Every open cell costs the same. The world outlives the graph.
  explicit TangentGraph(const World& world, const std::vector<Cell>& blocked = {});

  /// For each goal, the cost from a start. The map does not wrap.
  [[nodiscard]] std::vector<double> costs(End start, const std::vector<End>& goals) const;
  /// Checks that a route's legs keep the disc off everything and add up to its cost.
  void verify(const Route& route) const;
  /// Checks only the first of those.
  void verify_room(const Route& route) const;

 private:
  /// In the map's units, like every point here.
  struct Box {
    Point least;
    Point most;
  };

  [[nodiscard]] Point scaled(Point cells) const;
  [[nodiscard]] bool fits(Point centre) const;
  [[nodiscard]] bool clears(Point from, Point to) const;

  const Grid& grid_;
  double radius_;
  std::vector<Box> boxes_;
};

}  // namespace wayfield::test
