#include "io/gis/points.hpp"

#include <cmath>

#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"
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

VectorFile read_features(Source& source, const std::string& layer, GpxPart gpx) {
  GisFile file = gis_file(source);
  // GDAL takes no UTF-16, and would leave a file of its own beside a GML one.
  if (is_json_or_xml(source)) file.content = opening(source.text());
  VectorFile found;
  with_gdal(
      source.name(), [&](Gdal& gdal) { found = gdal.read_vectors(file, layer, gpx); },
      GdalUse::reading_features);
  std::erase(found.files, file.path);
  return found;
}

bool may_be_degrees(Point point) { return std::abs(point.x) <= 360 && std::abs(point.y) <= 90; }

void with_systems(Systems* systems, const std::function<void(Systems&)>& job) {
  systems != nullptr ? job(*systems) : with_gdal(kSubject, job);
}

void to_frame(const std::string& crs, const Extent& extent, std::span<Point> points,
              Systems* systems) {
  with_systems(systems, [&](Systems& known) {
    known.conversion(crs, extent.frame->crs)(points);
    turn_toward(extent, known, points);
  });
}

DegreesCheck degrees_check(const Extent& extent, Systems* systems) {
  return {extent, [systems](const auto& job) { with_systems(systems, job); }};
}

void to_lonlat(const Frame& frame, std::span<Point> points, Systems* systems) {
  with_systems(systems, [&](Systems& known) { known.conversion(frame.crs, kLonLat)(points); });
  for (Point& point : points) point.x = std::remainder(point.x, 360);
}

}  // namespace wayfield::io
