#include "io/tiled/shape.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace wayfield::io::tiled {
namespace {

/// The first of `count` rows or columns whose centre is not before `edge`, or else `count`.
int first_from(double edge, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), 0, count));
}

bool fill_row(int y, double left, double right, const Brush& brush, Canvas& canvas) {
  const int first = first_from(left, canvas.width);
  const int end = first_from(right, canvas.width);
  brush.paint(canvas, y, first, end);
  return first < end;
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

}  // namespace

bool fill_polygon(std::span<const Point> corners, const Brush& brush, Canvas& canvas) {
  std::vector<Edge> below = edges_of(corners, canvas.height);
  std::vector<Edge> crossing;
  std::vector<double> places;
  bool drawn = false;
  for (int y = below.empty() ? 0 : below.back().first_row; !below.empty() || !crossing.empty();
       ++y) {
    for (; !below.empty() && below.back().first_row == y; below.pop_back()) {
      crossing.push_back(below.back());
    }
    places.clear();
    for (const Edge& edge : crossing) places.push_back(edge.x_at(y + 0.5));
    std::ranges::sort(places);
    for (std::size_t i = 1; i < places.size(); i += 2) {
      drawn |= fill_row(y, places[i - 1], places[i], brush, canvas);
    }
    std::erase_if(crossing, [&](const Edge& edge) { return edge.end_row == y + 1; });
  }
  return drawn;
}

bool fill_ellipse(Point centre, Point a, Point b, const Brush& brush, Canvas& canvas) {
  a = {a.x - centre.x, a.y - centre.y};
  b = {b.x - centre.x, b.y - centre.y};
  const double reach = std::hypot(a.y, b.y);  // From the centre to the top.
  if (reach == 0) return false;
  const double lean = (a.x * a.y + b.x * b.y) / reach;  // How far right of it the bottom lies.
  const double widest = std::abs(a.x * b.y - a.y * b.x) / reach;
  const int end = first_from(centre.y + reach, canvas.height);
  bool drawn = false;
  for (int y = first_from(centre.y - reach, canvas.height); y < end; ++y) {
    const double down = std::clamp((y + 0.5 - centre.y) / reach, -1.0, 1.0);
    const double middle = centre.x + down * lean;
    const double half = widest * std::sqrt(1 - down * down);
    drawn |= fill_row(y, middle - half, middle + half, brush, canvas);
  }
  return drawn;
}

}  // namespace wayfield::io::tiled
