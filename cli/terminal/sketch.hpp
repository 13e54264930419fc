#pragma once

// A map at the size at which the terminal will show it, before any characters or colours.

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::cli {

/// Where several fall on one dot, the last of these is shown.
enum class Mark : std::uint8_t { none, path, start, goal };
enum class Shading : std::uint8_t { none, costs, heights, field };

/// One cell, or one block of cells.
struct Dot {
  double walls = 0;  ///< The share of its cells that are blocked.
  double value = 0;  ///< The mean cost, height or field of the others; NaN if none has one.
  double shade = 0;  ///< The same from 0 to 1, among the whole sketch's.
  Mark mark = Mark::none;
  Cell heading{};  ///< The path's step from here.
};

struct Sketch {
  int width = 0;
  int height = 0;
  Shading shading = Shading::none;
  std::vector<Dot> dots{};

  [[nodiscard]] const Dot& at(int x, int y) const { return dots[y * width + x]; }
};

/// Each dot stands for `block.x` by `block.y` cells.
[[nodiscard]] Sketch sketch_of(const Map& map, const Overlay& overlay, Cell block);

}  // namespace wayfield::cli
