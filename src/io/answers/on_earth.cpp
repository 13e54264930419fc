#include "io/answers/on_earth.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/outlines.hpp"
#include "io/answers/seams.hpp"
#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

/// Each segment gains its middle, which tells which way round the Earth a long one goes.
Track line_in_degrees(const Track& line, const Conversion& convert) {
  std::vector<Point> degrees;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i > 0) {
      degrees.push_back({(line[i - 1].x + line[i].x) / 2, (line[i - 1].y + line[i].y) / 2});
    }
    degrees.push_back({line[i].x, line[i].y});
  }
  convert(degrees);
  const auto east = [&](std::size_t from, std::size_t to) {
    return std::remainder(degrees[to].x - degrees[from].x, 360);
  };
  Track turned;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i > 0 && std::abs(east(2 * i - 2, 2 * i - 1) + east(2 * i - 1, 2 * i)) >= 179) {
      turned.push_back(
          {degrees[2 * i - 1].x, degrees[2 * i - 1].y, (line[i - 1].z + line[i].z) / 2});
    }
    turned.push_back({degrees[2 * i].x, degrees[2 * i].y, line[i].z});
  }
  return turned;
}

bool is_same_spot(Vertex one, Vertex other) {
  constexpr double kDegrees = 1e-6;
  return std::hypot(std::remainder(one.x - other.x, 360), one.y - other.y) < kDegrees;
}

/// Whether the second line sets out in the direction in which the first ends.
bool goes_straight_on(const Track& first, const Track& second) {
  const Vertex before = first[first.size() - 2];
  const Point in{first.back().x - before.x, first.back().y - before.y};
  const Point out{second[1].x - second[0].x, second[1].y - second[0].y};
  return std::abs(in.x * out.y - in.y * out.x) < 1e-9 * (in.x * out.x + in.y * out.y);
}

std::vector<Track> lines_in_degrees(const std::vector<Track>& in_frame, const Conversion& convert) {
  std::vector<Track> lines;
  for (std::size_t i = 0; i < in_frame.size(); ++i) {
    Track turned = line_in_degrees(in_frame[i], convert);
    // Stairs lead to the same spot of the frame too, but on another floor.
    const auto is_above = [&](Vertex end) {
      return end.x == in_frame[i][0].x && end.y == in_frame[i][0].y;
    };
    if (i == 0 || !is_same_spot(lines.back().back(), turned[0]) ||
        is_above(in_frame[i - 1].back())) {
      lines.push_back(std::move(turned));
    } else {  // The edges of a map of the whole Earth meet.
      if (goes_straight_on(in_frame[i - 1], in_frame[i])) lines.back().pop_back();
      lines.back().insert(lines.back().end(), turned.begin() + 1, turned.end());
    }
  }
  return lines;
}

/// A straight side bends in degrees, so it gains a point for each cell. Neighbours then still share
/// their borders exactly.
Polyline with_each_cell(const Polyline& ring, const Frame& frame) {
  Polyline points = {ring[0]};
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Point from = frame.in_cells(ring[i - 1]);
    const Point to = frame.in_cells(ring[i]);
    const double cells = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const int parts = cells <= kMaxSide ? static_cast<int>(std::lround(cells)) : 1;
    for (int part = 1; part < parts; ++part) {
      const double share = static_cast<double>(part) / parts;
      points.push_back(
          {std::lerp(ring[i - 1].x, ring[i].x, share), std::lerp(ring[i - 1].y, ring[i].y, share)});
    }
    points.push_back(ring[i]);
  }
  return points;
}

/// Its longitudes run on without a jump, from no further west than `west`.
Polyline ring_in_degrees(Polyline points, const Conversion& convert, double west) {
  constexpr double kRounding = 1e-7;
  convert(points);
  for (std::size_t i = 1; i < points.size(); ++i) {
    points[i].x += 360 * std::round((points[i - 1].x - points[i].x) / 360);
  }
  if (std::abs(points.back().x - points[0].x) > 180) {
    throw Error("an area goes round a pole, which GeoJSON cannot hold; write .gpkg");
  }
  const double least = std::ranges::min(points, {}, &Point::x).x;
  const double turn = 360 * std::ceil((west - kRounding - least) / 360);
  Polyline ring;
  for (const Point point : points) {
    const Point at{point.x + turn, std::clamp(point.y, -90.0, 90.0)};
    const auto is_in_line = [&](double Point::* axis) {
      return ring.back().*axis == at.*axis && ring[ring.size() - 2].*axis == at.*axis;
    };
    if (ring.size() > 1 && (is_in_line(&Point::x) || is_in_line(&Point::y))) ring.pop_back();
    ring.push_back(at);
  }
  return ring;
}

void polygon_to_degrees(Polygon& polygon, const Frame& frame, const Conversion& convert) {
  double west = -180;
  for (Polyline& ring : polygon) {
    ring = ring_in_degrees(with_each_cell(ring, frame), convert, west);
    if (&ring == polygon.data()) west = std::ranges::min(ring, {}, &Point::x).x;
  }
  io::orient(polygon);
}

std::vector<Track> cut_lines(const std::vector<Track>& whole) {
  static constexpr io::Seam kAntimeridian{&Vertex::x, -180, 180};
  std::vector<Track> lines;
  for (const Track& line : whole) {
    lines.push_back({line[0]});
    for (Vertex to : std::span(line).subspan(1)) {
      to.x += 360 * std::round((lines.back().back().x - to.x) / 360);
      io::draw_to(to, {&kAntimeridian, 1}, lines);
    }
  }
  return lines;
}

/// One that passes 180 degrees must be cut. Two that meet at the edges of a map of the whole Earth
/// must be merged, since the parts of a feature may not share a side.
bool needs_cutting(const std::vector<Polygon>& polygons, bool has_inner_seam) {
  return (has_inner_seam && polygons.size() > 1) ||
         std::ranges::any_of(polygons, [](const Polygon& polygon) {
           return std::ranges::max(polygon[0], {}, &Point::x).x > 180 + 4e-10;
         });
}

/// Whether the map's first and last columns meet, anywhere but at 180 degrees.
bool has_inner_seam(MapView map) {
  const double middle = map.grid.height() / 2.0;
  std::vector<Point> ends = {map.frame->at({0, middle}),
                             map.frame->at({1.0 * map.grid.width(), middle})};
  io::to_lonlat(*map.frame, ends, map.systems);
  const Vertex west{ends[0].x, ends[0].y};
  return is_same_spot(west, {ends[1].x, ends[1].y}) && !is_same_spot(west, {180, west.y});
}

}  // namespace

void io::to_degrees(OutputLayer& layer, MapView map) {
  if (map.frame == nullptr || map.frame->crs.empty()) {
    throw Error("longitudes and latitudes need the map's coordinate system; see `crs`");
  }
  with_systems(map.systems, [&](Systems& systems) {
    const Conversion to_wgs84 = systems.conversion(map.frame->crs, kLonLat);
    const Conversion convert = [&](std::span<Point> points) {
      to_wgs84(points);
      for (Point& at : points) {
        if (!std::isfinite(at.x + at.y)) {
          throw Error("the answer is off the Earth in the map's coordinate system");
        }
        at.x = std::remainder(at.x, 360);
      }
    };
    for (OutputFeature& feature : layer.features) {
      feature.lines = lines_in_degrees(feature.lines, convert);
      for (Polygon& polygon : feature.polygons) polygon_to_degrees(polygon, *map.frame, convert);
    }
  });
}

void io::cut_at_antimeridian(OutputLayer& layer, MapView map) {
  const bool seamed = layer.kind == OutputLayer::Kind::polygons && has_inner_seam(map);
  for (OutputFeature& feature : layer.features) {
    feature.lines = cut_lines(feature.lines);
    if (!needs_cutting(feature.polygons, seamed)) continue;
    with_gdal("an area that crosses 180 degrees, or the edge of a map of the whole Earth",
              [&](Gdal& gdal) { feature.polygons = gdal.within_one_turn(feature.polygons); });
    std::ranges::for_each(feature.polygons, orient);
  }
}

std::vector<Track> lonlat_tracks_of(const Route& route, MapView map) {
  OutputLayer layer{.features = {{.lines = tracks_of(route, map)}}};
  io::to_degrees(layer, map);
  return cut_lines(layer.features[0].lines);
}

}  // namespace wayfield
