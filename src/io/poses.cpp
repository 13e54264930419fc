#include <cmath>

#include "wayfield/io.hpp"

namespace wayfield {

std::vector<Pose> poses(std::span<const Cell> path, const Frame& frame) {
  std::vector<Pose> along;
  along.reserve(path.size());
  double yaw = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i + 1 < path.size() && path[i + 1] != path[i]) {
      // From the step, not from two centres, whose rounding would bend a straight line.
      const double columns = static_cast<double>(path[i + 1].x) - path[i].x;
      const double rows = static_cast<double>(path[i + 1].y) - path[i].y;
      const double across = columns * frame.column.y + rows * frame.row.y;
      yaw = std::atan2(across == 0 ? 0 : across, columns * frame.column.x + rows * frame.row.x);
    }
    const Point centre = frame.centre(path[i]);
    along.push_back({centre.x, centre.y, yaw});
  }
  return along;
}

}  // namespace wayfield
