#include "kernels/taut/corners.hpp"

namespace wayfield::detail {

Wedges wedges_among_fences(const Scene& scene, Frame frame, Cell corner) {
  const Cell from = corner - Cell{1, 1};
  const bool down = scene.may_step(frame, from, {0, 1});
  const bool across = scene.may_step(frame, from, {1, 0});
  const bool by_left = down && scene.may_step(frame, from + Cell{0, 1}, {1, 0});
  const bool by_right = across && scene.may_step(frame, from + Cell{1, 0}, {0, 1});
  if (by_left && by_right) return 0;
  const auto before = scene.passage().ways_round(frame.cell_to_map(from), frame.toward());
  const bool passes = before[3] >= 0;
  const bool reaches_left = before[frame.swaps() ? 1 : 2] >= 0;
  const bool reaches_right = before[frame.swaps() ? 2 : 1] >= 0;
  return Wedges((passes && !by_left ? kPastLeft : 0) | (passes && !by_right ? kPastRight : 0) |
                (reaches_left && !down ? kBackLeft : 0) |
                (reaches_right && !across ? kBackRight : 0));
}

}  // namespace wayfield::detail
