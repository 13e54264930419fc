#include "io/tiled/shape.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace wayfield::io::tiled {
namespace {

/// The first of `count` rows or columns whose centre is not before `edge`, or else `count`.
int first_from(double edge, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), 0, count));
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

/// Those that cross the centres of some row, the highest last.
std::vector<Edge> edges_of(std::span<const Point> corners, int rows) {
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Point top = corners[i];
    Point bottom = corners[(i + 1) % corners.size()];
    if (top.y > bottom.y) std::swap(top, bottom);
    const Edge edge{top, bottom, first_from(top.y, rows), first_from(bottom.y, rows)};
    if (edge.first_row < edge.end_row) edges.push_back(edge);
  }
  std::ranges::sort(edges, std::greater(), &Edge::first_row);
  return edges;
}

/// Calls `visit` with a row and the two ends of each stretch of its centre line that is inside.
template <class Visit>
void scan_rows(std::span<const Point> corners, int rows, const Visit& visit) {
  std::vector<Edge> below = edges_of(corners, rows);
  std::vector<Edge> crossing;
  std::vector<double> places;
  for (int y = below.empty() ? 0 : below.back().first_row; !below.empty() || !crossing.empty();
       ++y) {
    for (; !below.empty() && below.back().first_row == y; below.pop_back()) {
      crossing.push_back(below.back());
    }
    places.clear();
    for (const Edge& edge : crossing) places.push_back(edge.x_at(y + 0.5));
    std::ranges::sort(places);
    for (std::size_t i = 1; i < places.size(); i += 2) visit(y, places[i - 1], places[i]);
    std::erase_if(crossing, [&](const Edge& edge) { return edge.end_row == y + 1; });
  }
}

bool misses_centres(double low, double high) {
  return std::ceil(low - 0.5) == std::ceil(high - 0.5);
}

/// What lies within `margin` of the map's edge is left out.
void paint_dropouts(std::span<const Point> corners, double margin, const Brush& brush,
                    Canvas& canvas) {
  const auto paint_at = [&](Point at) {
    if (std::min({at.x, at.y, canvas.width - at.x, canvas.height - at.y}) > margin)
      brush.paint(canvas, at);
  };
  scan_rows(corners, canvas.height, [&](int y, double left, double right) {
    if (misses_centres(left, right)) paint_at({(left + right) / 2, y + 0.5});
  });
  std::vector<Point> transposed(corners.begin(), corners.end());
  for (Point& corner : transposed) std::swap(corner.x, corner.y);
  scan_rows(transposed, canvas.width, [&](int x, double top, double bottom) {
    if (misses_centres(top, bottom)) paint_at({x + 0.5, (top + bottom) / 2});
  });
  // A post between four centres is in the way of a diagonal step.
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
  if (misses_centres(left.x, right.x) && misses_centres(top.y, bottom.y)) {
    paint_at({(left.x + right.x) / 2, (top.y + bottom.y) / 2});
  }
}

}  // namespace

void fill_polygon(std::span<const Point> corners, const Brush& brush, Canvas& canvas) {
  if (corners.empty()) return;
  bool holds_centre = false;
  scan_rows(corners, canvas.height, [&](int y, double left, double right) {
    brush.paint(canvas, y, first_from(left, canvas.width), first_from(right, canvas.width));
    holds_centre |= !misses_centres(left, right);
  });
  if (brush.wall || brush.cost == kInfinity || (brush.cost && !holds_centre)) {
    // No step passes outside the outer centres, so the tip of a solid shape does no harm there.
    paint_dropouts(corners, holds_centre ? 0.499 : 0, brush, canvas);
  }
}

}  // namespace wayfield::io::tiled
