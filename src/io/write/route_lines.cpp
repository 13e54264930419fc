#include "io/write/route_lines.hpp"

#include <utility>

#include "io/answers/tracks.hpp"
#include "io/gis/module.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// All but the lines.
GisFeature feature_of(const Route& route, MapView map) {
  const Measures measures = measure(route, map);
  GisFeature feature{.has_heights = map.grid.has_heights(),
                     .texts = {{"name", "route"}, {"desc", summary_of(route, map)}},
                     .numbers = {{"cost", route.cost}, {"length_m", measures.length}}};
  if (feature.has_heights) {
    feature.numbers.emplace_back("ascent_m", measures.ascent);
    feature.numbers.emplace_back("descent_m", measures.descent);
  }
  if (measures.seconds) feature.numbers.emplace_back("time_s", *measures.seconds);
  return feature;
}

/// With a point even if it is whole, since GIS programs would give its column the type of integers.
std::string real_text(double number) {
  const std::string text = concat(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// With no exponent, which GPX does not allow, and no more digits than it needs.
std::string decimal_text(double number, int most_decimals) {
  std::string text = fixed(number, most_decimals);
  while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text == "-0.0" ? "0.0" : text;
}

std::string degrees_text(double degrees) { return decimal_text(degrees, 9); }
std::string height_text(double metres) { return decimal_text(metres, 6); }

/// RFC 7946. The texts are our own, and need no escapes.
std::string as_geojson(const GisFeature& feature) {
  std::string text = R"({"type": "FeatureCollection", "name": "route", "features": [)";
  const char* before = "\n{\"type\": \"Feature\", \"properties\": {";
  for (const auto& [key, value] : feature.texts) {
    text += concat(std::exchange(before, ", "), "\"", key, "\": \"", value, "\"");
  }
  for (const auto& [key, value] : feature.numbers)
    text += concat(", \"", key, "\": ", real_text(value));
  const bool several = feature.lines.size() > 1;
  text += concat(R"(}, "geometry": {"type": ")", several ? "MultiLineString" : "LineString",
                 R"(", "coordinates": )", several ? "[" : "");
  for (const Track& line : feature.lines) {
    text += &line == feature.lines.data() ? "[" : ", [";
    for (const Vertex& at : line) {
      text += concat(&at == line.data() ? "[" : ", [", degrees_text(at.x), ", ", degrees_text(at.y),
                     feature.has_heights ? ", " + height_text(at.z) : "", "]");
    }
    text += ']';
  }
  return text + (several ? "]" : "") + "}}\n]}\n";
}

/// GPX 1.1: a track with a segment for each line. The numbers are where GDAL looks for them.
std::string as_gpx(const GisFeature& feature) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="wayfield" xmlns="http://www.topografix.com/GPX/1/1" xmlns:ogr="http://osgeo.org/gdal">
<trk>
)";
  for (const auto& [key, value] : feature.texts)
    text += concat("  <", key, ">", value, "</", key, ">\n");
  text += "  <extensions>\n";
  for (const auto& [key, value] : feature.numbers) {
    text += concat("    <ogr:", key, ">", real_text(value), "</ogr:", key, ">\n");
  }
  text += "  </extensions>\n";
  for (const Track& line : feature.lines) {
    text += "  <trkseg>\n";
    for (const Vertex& at : line) {
      const std::string longitude = degrees_text(at.x);  // The schema stops short of 180.
      text +=
          concat("    <trkpt lat=\"", degrees_text(at.y), "\" lon=\"",
                 longitude == "180.0" ? "-180.0" : longitude, "\">",
                 feature.has_heights ? "<ele>" + height_text(at.z) + "</ele>" : "", "</trkpt>\n");
    }
    text += "  </trkseg>\n";
  }
  return text + "</trk>\n</gpx>\n";
}

}  // namespace

std::string encode_lines(const Route& route, MapView map, FileFormat format) {
  GisFeature feature = feature_of(route, map);
  if (format == FileFormat::geojson) {
    feature.lines = lonlat_tracks_of(route, map);
    return as_geojson(feature);
  }
  if (format == FileFormat::gpx) {
    feature.lines = tracks_on_earth(route, map);
    return as_gpx(feature);
  }
  feature.crs = map.frame->crs;
  feature.lines = tracks_of(route, map);
  std::string content;
  with_gdal("the GeoPackage", [&](Gdal& gdal) { content = gdal.encode_geopackage(feature); });
  return content;
}

}  // namespace wayfield::io
