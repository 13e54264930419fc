#pragma once

#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

/// A grid as a file gave it: with its format's usual rules, and its markers.
struct Map {
  Grid grid;
  Rules rules{};
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
};

}  // namespace wayfield
