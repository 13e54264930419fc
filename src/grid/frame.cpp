#include <algorithm>
#include <cmath>

#include "grid/border.hpp"
#include "wayfield/map.hpp"

namespace wayfield {

Cell Frame::cell_at(Point point) const {
  const auto whole = [](double cells) {
    constexpr double kFar = 1 << 30;
    return std::isnan(cells) ? -1 : std::int32_t(std::clamp(std::floor(cells), -kFar, kFar));
  };
  const Point at = in_cells(point);
  return {whole(at.x + detail::kOnBorder), whole(at.y + detail::kOnBorder)};
}

}  // namespace wayfield
