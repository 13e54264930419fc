#pragma once

#include "wayfield/map.hpp"

namespace wayfield::io {

/// Where a point of a frame lies: `Frame::in_cells` in reverse.
[[nodiscard]] constexpr Point placed(const Frame& frame, Point point) {
  return {frame.origin.x + point.x * frame.column.x + point.y * frame.row.x,
          frame.origin.y + point.x * frame.column.y + point.y * frame.row.y};
}

}  // namespace wayfield::io
