#pragma once

#include <span>

#include "wayfield/map.hpp"

namespace wayfield::c {

/// How a layer of a grid is read and edited by its name.
struct GridLayer {
  const char* name;
  bool (Grid::*is_there)() const;  ///< Null if every grid has it.
  double (*get)(const Map& map, Cell cell);
  void (*fill)(Grid& grid, Rect area, double value);  ///< Null if it cannot be edited.
};

[[nodiscard]] std::span<const GridLayer> grid_layers();

}  // namespace wayfield::c
