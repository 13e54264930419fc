#pragma once

#include "wayfield/map.hpp"

namespace wayfield::io {

/// Where a point of a frame lies: `Frame::in_cells` in reverse.
[[nodiscard]] constexpr Point placed(const Frame& frame, Point point) { return frame.at(point); }

}  // namespace wayfield::io
