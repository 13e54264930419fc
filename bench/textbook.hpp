#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wayfield/wayfield.hpp"

namespace wayfield::bench {

/// The searches as a careful programmer would write them: flat padded arrays that are kept between
/// queries, stamps instead of clearing, and a binary heap. It knows walls, corners, costs, charges
/// and a climb limit, and its A* also knows hexagons whose odd rows are shoved.
class Textbook {
 public:
  Textbook(const Grid& grid, const Rules& rules);

  /// The cost of a route, whose path it builds.
  [[nodiscard]] double astar(Cell start, Cell goal);
  /// These fill in a cost and a parent for each cell, and return the cost to `probe`.
  [[nodiscard]] double dijkstra_field(Cell start, Cell probe);
  [[nodiscard]] double breadth_first_field(Cell start, Cell probe);

 private:
  [[nodiscard]] int index(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  template <bool kLayers, bool kHexagons, class Visit>
  void for_each_step(int cell, const Visit& visit) const;
  template <bool kLayers, bool kHexagons, class Estimate>
  void best_first(int start, int goal, const Estimate& estimate);
  template <bool kHexagons>
  void search(Cell start, Cell goal);
  [[nodiscard]] double cost_of(int cell) const;

  Rules rules_;
  bool hexagons_;
  int stride_;
  double least_charge_ = kInfinity;
  std::vector<char> open_;
  std::vector<float> charges_;
  std::vector<float> heights_;
  std::vector<double> cost_;
  std::vector<int> parent_;
  std::vector<int> seen_;
  std::vector<int> closed_;
  std::vector<int> queue_;
  int search_ = 0;
  std::vector<Cell> path_;
};

/// The sum of both parts of a hill that has a route, by a search on the letters themselves.
[[nodiscard]] double textbook_hill_climb(const std::string& letters);

}  // namespace wayfield::bench
