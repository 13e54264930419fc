#include "io/tiled/shape.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

namespace wayfield::io::tiled {
namespace {

/// Shapes move this far up and left, so that no edge passes through a centre, and the scans in
/// every direction agree on which side of it each centre lies.
constexpr Point kNudge{1e-7, 0.618e-7};

/// The first whole number from `low` to `high` that is not before `edge`, or else `high`.
int first_from(double edge, int low, int high) {
  return static_cast<int>(std::clamp<double>(std::ceil(edge), low, high));
}

struct Edge {
  Point top;
  Point bottom;
  int first_row;
  int end_row;

  [[nodiscard]] double x_at(double y) const {
    return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
  }
};

/// Those that cross some row from `low` up to `high`, the highest last.
std::vector<Edge> edges_of(std::span<const Point> corners, int low, int high) {
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Point top = corners[i];
    Point bottom = corners[(i + 1) % corners.size()];
    if (top.y > bottom.y) std::swap(top, bottom);
    const Edge edge{top, bottom, first_from(top.y, low, high), first_from(bottom.y, low, high)};
    if (edge.first_row < edge.end_row) edges.push_back(edge);
  }
  std::ranges::sort(edges, std::greater(), &Edge::first_row);
  return edges;
}

/// Calls `visit` with a row and the two ends of each stretch of it that is inside.
template <class Visit>
void scan_rows(std::span<const Point> corners, int low, int high, const Visit& visit) {
  std::vector<Edge> below = edges_of(corners, low, high);
  std::vector<Edge> crossing;
  std::vector<double> places;
  for (int y = below.empty() ? 0 : below.back().first_row; !below.empty() || !crossing.empty();
       ++y) {
    for (; !below.empty() && below.back().first_row == y; below.pop_back()) {
      crossing.push_back(below.back());
    }
    places.clear();
    for (const Edge& edge : crossing) places.push_back(edge.x_at(y));
    std::ranges::sort(places);
    for (std::size_t i = 1; i < places.size(); i += 2) visit(y, places[i - 1], places[i]);
    std::erase_if(crossing, [&](const Edge& edge) { return edge.end_row == y + 1; });
  }
}

/// The corners, turned so that one of the first four `kNodeSteps` runs along x. A line becomes a
/// polygon that returns the way it came.
std::vector<Point> along_step(const Shape& shape, int step) {
  std::vector<Point> corners = shape.corners;
  if (shape.is_line) corners.insert(corners.end(), shape.corners.rbegin(), shape.corners.rend());
  for (Point& corner : corners) {
    const Point at{corner.x - kNudge.x, corner.y - kNudge.y};
    corner = step == 0 ? at : Point{at.y, at.x - kNodeSteps[step].x * at.y};
  }
  return corners;
}

/// Visits the cells whose centres the shape holds. False if it holds none, even off the map's
/// sides.
template <class Visit>
bool for_each_held(const Shape& shape, const Tiling& tiling, const Visit& visit) {
  bool holds_centre = false;
  scan_rows(along_step(shape, 0), 0, tiling.rows(), [&](int y, double left, double right) {
    const int low = -tiling.slant(y);
    const int high = low + tiling.length();
    for (int x = first_from(left, low, high), end = first_from(right, low, high); x < end; ++x) {
      visit(tiling.cell_of({x, y}));
    }
    holds_centre |= std::ceil(left) != std::ceil(right);
  });
  return holds_centre;
}

/// Where a shape lies between two neighbouring centres.
struct Crossing {
  Cell cell;  ///< The nearer one, unless that is off the map.
  int step;   ///< From there to the other.
  bool is_on_map;
};

/// Visits the crossings of the first `steps` of `kNodeSteps`, and of their opposites.
template <class Visit>
void for_each_crossing(const Shape& shape, const Tiling& tiling, int steps, const Visit& visit) {
  const int reach = tiling.width + tiling.height + 2;
  for (int step = 0; step < steps; ++step) {
    scan_rows(along_step(shape, step), -reach, reach, [&](int line, double low, double high) {
      if (std::ceil(low) != std::ceil(high) || std::abs(low) > reach) return;
      // A diagonal may touch the corner of a box.
      if (step >= tiling.sides() && !shape.is_line && high - low < 10 * kNudge.x) return;
      const auto cell_at = [&](int along) {
        return tiling.cell_of(step == 0 ? Cell{along, line}
                                        : Cell{line + kNodeSteps[step].x * along, along});
      };
      const int later = static_cast<int>(std::ceil(low));
      Crossing near{cell_at(later - 1), step, true};
      Crossing far{cell_at(later), step + 4, true};
      if ((low + high) / 2 >= later - 0.5 - 2 * kNudge.x) std::swap(near, far);
      if (tiling.contains(near.cell)) {
        visit(near);
      } else if (tiling.contains(far.cell)) {
        visit(Crossing{far.cell, far.step, false});
      }
    });
  }
}

/// The cell of a shape so small that it lies between neighbouring lines of centres, as a post does.
std::optional<Cell> cell_of_post(const Shape& shape, const Tiling& tiling) {
  if (shape.corners.empty()) return std::nullopt;
  for (int step = 0; step < tiling.sides(); ++step) {
    const auto [top, bottom] = std::ranges::minmax(along_step(shape, step), {}, &Point::y);
    if (std::ceil(top.y) != std::ceil(bottom.y)) return std::nullopt;
  }
  const auto [left, right] = std::ranges::minmax(shape.corners, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(shape.corners, {}, &Point::y);
  return tiling.cell_at({(left.x + right.x) / 2, (top.y + bottom.y) / 2});
}

template <class Visit>
void for_each_under(const Shape& shape, const Tiling& tiling, const Visit& visit) {
  if (for_each_held(shape, tiling, visit)) return;
  for_each_crossing(shape, tiling, tiling.sides(), [&](const Crossing& crossing) {
    if (crossing.is_on_map) visit(crossing.cell);
  });
  if (const auto post = cell_of_post(shape, tiling)) visit(*post);
}

}  // namespace

std::vector<Cell> cells_under(const Shape& shape, const Tiling& tiling) {
  std::vector<Cell> cells;
  for_each_under(shape, tiling, [&](Cell cell) { cells.push_back(cell); });
  return cells;
}

void paint_shape(const Shape& shape, const Brush& brush, Canvas& canvas) {
  const Tiling& tiling = canvas.tiling;
  const auto paint = [&](Cell cell) { brush.paint(canvas, cell); };
  if (!brush.wall && brush.cost != kInfinity) {
    if (brush.cost) return for_each_under(shape, tiling, paint);
    for_each_held(shape, tiling, paint);
    return;
  }
  if (!for_each_held(shape, tiling, paint)) {
    if (const auto post = cell_of_post(shape, tiling)) return paint(*post);
  }
  std::vector<std::uint8_t>& crossed = brush.wall ? canvas.crossed : canvas.crossed_by_cost;
  for_each_crossing(shape, tiling, tiling.hex == Hex::none ? 4 : 3, [&](const Crossing& crossing) {
    crossed[tiling.index_of(crossing.cell)] |= 1 << crossing.step;
  });
}

}  // namespace wayfield::io::tiled
