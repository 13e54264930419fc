#include "io/gis/points.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"

namespace wayfield::io {
namespace {

constexpr std::string_view kSubject = "the map's coordinate system";

bool is_json_or_xml(Source& source) {
  const std::string_view text = opening(source.text());
  return text.starts_with('{') || text.starts_with('<');
}

}  // namespace

bool holds_features(Source& source) {
  if (is_json_or_xml(source) || source.extension() == ".shp") return true;
  return source.size() > 0 && !looks_like_text(source.head()) && source.extension() != ".csv";
}

std::vector<PointLayer> read_features(Source& source) {
  GisFile file = gis_file(source);
  // GDAL takes no UTF-16, and would leave a file of its own beside a GML one.
  if (is_json_or_xml(source)) file.content = opening(source.text());
  std::vector<PointLayer> layers;
  with_gdal(source.name(), [&](Gdal& gdal) { layers = gdal.read_points(file); });
  if (layers.empty()) source.fail("is empty: it lists no points");
  return layers;
}

void to_frame(const std::string& crs, const Extent& extent, std::span<Point> points) {
  with_gdal(kSubject, [&](Gdal& gdal) {
    gdal.conversion(crs, extent.frame->crs)(points);
    turn_toward(extent, gdal, points);
  });
}

bool may_be_lonlat(const Extent& extent, std::span<const Point> points) {
  const auto is_degrees = [](Point point) {
    return std::abs(point.x) <= 360 && std::abs(point.y) <= 90;
  };
  const std::string& crs = extent.frame->crs;
  if (crs.empty() || crs.starts_with("ENG") || !std::ranges::all_of(points, is_degrees)) {
    return false;
  }
  const auto in_bounds = [&](const Bounds& bounds) {
    return std::ranges::all_of(points, [&](Point point) {
      const double east = std::remainder(point.x - (bounds.low.x + bounds.high.x) / 2, 360);
      return std::abs(east) <= (bounds.high.x - bounds.low.x) / 2 && point.y >= bounds.low.y &&
             point.y <= bounds.high.y;
    });
  };
  std::vector<Point> edge = outline(extent);
  if (crs.find("PROJCRS") == crs.npos) return in_bounds(bounds_of(edge));
  // The first cell is named so often, and that spot in the ocean so seldom, that GDAL is spared.
  if (std::ranges::all_of(points, [](Point point) { return point == Point{}; })) return false;
  with_gdal(kSubject, [&](Gdal& gdal) { gdal.unprojection(crs)(edge); });
  for (auto& [x, y] : edge) {
    x *= 180 / std::numbers::pi;
    y *= 180 / std::numbers::pi;
  }
  return in_bounds(bounds_of(edge));
}

void to_lonlat(const Frame& frame, std::span<Point> points) {
  with_gdal(kSubject, [&](Gdal& gdal) { gdal.conversion(frame.crs, kLonLat)(points); });
  for (Point& point : points) point.x = std::remainder(point.x, 360);
}

}  // namespace wayfield::io
