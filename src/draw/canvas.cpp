#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::draw {
namespace {

/// The pixels within `reach` of the box that has these corners.
Rect around(Point a, Point b, double reach) {
  const auto below = [reach](double n) { return static_cast<int>(std::floor(n - reach)); };
  const auto above = [reach](double n) { return static_cast<int>(std::ceil(n + reach)); };
  const int left = below(std::min(a.x, b.x));
  const int top = below(std::min(a.y, b.y));
  return {left, top, above(std::max(a.x, b.x)) - left, above(std::max(a.y, b.y)) - top};
}

double distance_to_segment(Point point, Point from, Point to) {
  const Point along{to.x - from.x, to.y - from.y};
  const Point off{point.x - from.x, point.y - from.y};
  const double square = along.x * along.x + along.y * along.y;
  const double share =
      square > 0 ? std::clamp((off.x * along.x + off.y * along.y) / square, 0.0, 1.0) : 0;
  const Point gap{off.x - share * along.x, off.y - share * along.y};
  return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

/// How much of each pixel of an area a pen has covered.
struct Coverage {
  Rect area;
  double reach;
  std::vector<float> shares =
      std::vector<float>(static_cast<std::size_t>(area.width) * area.height);

  float& at(int x, int y) { return shares[(y - area.y) * area.width + x - area.x]; }

  void add(Point from, Point to) {
    constexpr double kLongest = 24;  // The box around a long diagonal is mostly empty.
    if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) > kLongest) {
      const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
      add(from, middle);
      add(middle, to);
      return;
    }
    const Rect box = around(from, to, reach);
    for (int y = box.y; y < box.y + box.height; ++y) {
      for (int x = box.x; x < box.x + box.width; ++x) {
        const double share = reach - distance_to_segment({x + 0.5, y + 0.5}, from, to);
        at(x, y) = std::max(at(x, y), static_cast<float>(std::min(share, 1.0)));
      }
    }
  }
};

}  // namespace

Canvas::Canvas(int width, int height, Colour colour)
    : width_(width), height_(height), bytes_(offset(0, height)) {
  fill({0, 0, width, height}, colour);
}

Colour Canvas::at(int x, int y) const {
  const auto part = [&](int i) { return static_cast<float>(bytes_[offset(x, y) + i]); };
  return {part(0), part(1), part(2)};
}

void Canvas::blend(int x, int y, Colour colour, double opacity) {
  if (!(opacity > 0) || !Rect(0, 0, width_, height_).contains({x, y})) return;
  const Colour mixed = mix(at(x, y), colour, std::min(opacity, 1.0));
  std::uint8_t* pixel = &bytes_[offset(x, y)];
  for (const float part : {mixed.red, mixed.green, mixed.blue}) {
    *pixel++ = static_cast<std::uint8_t>(std::lrint(part));
  }
}

void Canvas::fill(Rect area, Colour colour, double opacity) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) blend(x, y, colour, opacity);
  }
}

void Canvas::paste(const Canvas& other, int left, int top) {
  for (int y = 0; y < other.height(); ++y) {
    for (int x = 0; x < other.width(); ++x) blend(left + x, top + y, other.at(x, y));
  }
}

void Canvas::stroke(std::span<const Line> lines, double width, Colour colour) {
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};
  for (const Line& line : lines) {
    for (const Point point : line) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  if (low.x > high.x) return;

  const double reach = width / 2 + 0.5;
  Coverage coverage{around(low, high, reach), reach};
  for (const Line& line : lines) {
    if (line.size() == 1) coverage.add(line[0], line[0]);
    for (std::size_t i = 1; i < line.size(); ++i) coverage.add(line[i - 1], line[i]);
  }
  const Rect area = coverage.area;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) blend(x, y, colour, coverage.at(x, y));
  }
}

}  // namespace wayfield::draw
