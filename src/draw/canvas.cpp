#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::draw {
namespace {

double reach_of(const Nib& nib) { return nib.width / 2 + nib.halo + 0.5; }

/// The pixels of an area that lie within `reach` of the box that has these corners.
Rect pixels_near(Point a, Point b, double reach, Rect area) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, area.x, area.x + area.width));
  };
  const auto row = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, area.y, area.y + area.height));
  };
  const int left = column(std::min(a.x, b.x) - reach);
  const int top = row(std::min(a.y, b.y) - reach);
  return {left, top, column(std::max(a.x, b.x) + reach + 1) - left,
          row(std::max(a.y, b.y) + reach + 1) - top};
}

double distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const double square = dot(along, along);
  const double share = square > 0 ? std::clamp(dot(point - from, along) / square, 0.0, 1.0) : 0;
  return length_of(point - from - along * share);
}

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

void Canvas::stroke(std::span<const Polyline> lines, const Nib& nib) {
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};
  for (const Polyline& line : lines) {
    for (const Point point : line) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  if (low.x > high.x) return;

  Stencil stencil(pixels_near(low, high, reach_of(nib), {0, 0, width_, height_}), nib);
  for (const Polyline& line : lines) stencil.add(line);
  stencil.paint(*this);
}

Rect Stencil::around(Point from, Point to) const {
  return pixels_near(from, to, reach_of(nib_), area_);
}

void Stencil::add(Point from, Point to) {
  constexpr int kLongest = 24;  // The box around a long diagonal is mostly empty.
  const Rect box = around(from, to);
  if (box.empty()) return;
  if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) > kLongest) {
    add(from, (from + to) * 0.5);
    add((from + to) * 0.5, to);
    return;
  }
  depths_.resize(static_cast<std::size_t>(area_.width) * area_.height);
  const double reach = reach_of(nib_);
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      float& depth = depths_[(y - area_.y) * area_.width + x - area_.x];
      depth = std::max(
          depth, static_cast<float>(reach - distance_to_segment({x + 0.5, y + 0.5}, from, to)));
    }
  }
}

void Stencil::add(const Polyline& line) {
  if (line.size() == 1) add(line[0], line[0]);
  const double period = nib_.dash + nib_.gap;
  double phase = 0;  // How far into a period each piece begins.
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point from = line[i - 1];
    const double length = length_of(line[i] - from);
    if (nib_.gap == 0 || length == 0) {
      add(from, line[i]);
      continue;
    }
    const auto at = [&](double far) {
      return from + (line[i] - from) * std::clamp(far / length, 0.0, 1.0);
    };
    const int dashes =
        around(from, line[i]).empty() ? 0 : static_cast<int>((phase + length) / period) + 1;
    for (int n = phase > nib_.dash ? 1 : 0; n < dashes; ++n) {
      add(at(n * period - phase), at(n * period - phase + nib_.dash));
    }
    phase = std::fmod(phase + length, period);
  }
}

void Stencil::paint(Canvas& canvas) const {
  if (empty()) return;
  const float* depth = depths_.data();
  for (int y = area_.y; y < area_.y + area_.height; ++y) {
    for (int x = area_.x; x < area_.x + area_.width; ++x, ++depth) {
      if (*depth <= 0) continue;
      if (nib_.halo > 0) canvas.blend(x, y, kPaper, *depth);
      canvas.blend(x, y, nib_.colour, std::min(*depth - nib_.halo, 1.0) * nib_.opacity);
    }
  }
}

}  // namespace wayfield::draw
