#include "io/gis/whereabouts.hpp"

#include <algorithm>
#include <cmath>

#include "io/placed.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// To ten digits, which hides the dust of a corner that was worked out.
double rounded(double number) {
  if (std::abs(number) < 1e-9) return 0;
  const double scale = std::pow(10, std::max(0.0, 9 - std::floor(std::log10(std::abs(number)))));
  return std::round(number * scale) / scale;
}

}  // namespace

void Bounds::add(Point point) {
  if (!std::isfinite(point.x + point.y)) return;
  low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

std::string Bounds::text(std::string_view x, std::string_view y) const {
  return concat(x, " ", rounded(low.x), " to ", rounded(high.x), " and ", y, " ", rounded(low.y),
                " to ", rounded(high.y));
}

std::vector<Point> outline(const Extent& extent) {
  constexpr int kParts = 16;
  const auto at = [&](double across, double down) {
    return placed(*extent.frame, {across * extent.width, down * extent.height});
  };
  std::vector<Point> points;
  for (int part = 0; part <= kParts; ++part) {
    const double share = static_cast<double>(part) / kParts;
    points.insert(points.end(), {at(share, 0), at(share, 1), at(0, share), at(1, share)});
  }
  return points;
}

Bounds bounds_of(std::span<const Point> points) {
  Bounds bounds;
  for (const Point point : points) bounds.add(point);
  return bounds;
}

std::string crs_name(std::string_view wkt) {
  // A bound system opens with its source's name, and any other with its own.
  wkt.remove_prefix(std::min(wkt.find('"') + 1, wkt.size()));
  return printable(wkt.substr(0, wkt.find('"')));
}

}  // namespace wayfield::io
