#pragma once

#include <cstdint>
#include <vector>

#include "wayfield/grid.hpp"

namespace wayfield::bench {

/// A* among the walls of a volume, with 26 moves that cut no corner, in the manner of `Textbook`.
class TextbookFlight {
 public:
  explicit TextbookFlight(const Grid& grid);

  /// The cost of a route, whose path it builds.
  [[nodiscard]] double astar(Voxel start, Voxel goal);

 private:
  struct Step {
    Voxel by;
    int offset = 0;
    double length = 0;
    std::uint32_t box = 0;  ///< A bit for each step whose end must be open.
  };

  [[nodiscard]] int index(Voxel at) const { return (at.z * rows_ + at.y) * stride_ + at.x; }
  [[nodiscard]] int padded(Voxel at) const { return index({at.x + 1, at.y + 1, at.z + 1}); }

  int stride_;
  int rows_;
  std::vector<Step> steps_;
  std::vector<char> open_;
  std::vector<double> cost_;
  std::vector<int> parent_;
  std::vector<int> seen_;  ///< Twice the search's number, plus 1 once it is closed.
  int search_ = 0;
  std::vector<int> path_;
};

}  // namespace wayfield::bench
