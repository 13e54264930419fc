// Brings a layer into a map's frame.

#include <algorithm>
#include <numbers>
#include <tuple>

#include "io/gis/footprints.hpp"
#include "io/gis/interpret.hpp"
#include "io/gis/points.hpp"
#include "io/text/message.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

double turned_toward(double other, double x, double turn) {
  return turn == 0 ? x : x + turn * std::round((other - x) / turn);
}

void move_east(std::span<Polyline> paths, double distance) {
  for (Polyline& path : paths) {
    for (Point& point : path) point.x += distance;
  }
}

std::span<Polyline> paths_in(Polyline& line) { return {&line, 1}; }
std::span<Polyline> paths_in(Polygon& polygon) { return polygon; }

/// Puts each part wherever a whole number of turns brings it over an area.
template <class Part>
void repeat_over(const Bounds& area, double turn, std::vector<Part>& parts) {
  constexpr double kMostTurns = 2;
  for (std::size_t i = 0, count = parts.size(); i < count; ++i) {
    Bounds own;
    for (const Polyline& path : paths_in(parts[i])) {
      for (const Point point : path) own.add(point);
    }
    const double first = std::max(std::ceil((area.low.x - own.high.x) / turn), -kMostTurns);
    const double last = std::min(std::floor((area.high.x - own.low.x) / turn), kMostTurns);
    if (first > last) continue;
    move_east(paths_in(parts[i]), first * turn);
    for (int more = 1; more <= last - first; ++more) {
      move_east(paths_in(parts.emplace_back(Part(parts[i]))), more * turn);
    }
  }
}

void repeat_over(const Bounds& area, double turn, Geometry& geometry) {
  if (turn == 0) return;
  repeat_over(area, turn, geometry.lines);
  repeat_over(area, turn, geometry.polygons);
}

/// A conversion may jump by a whole turn in the midst of a path.
void undo_jumps(double turn, Geometry& geometry) {
  for_each_path(geometry, [&](Polyline& path) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      path[i].x = turned_toward(path[i - 1].x, path[i].x, turn);
    }
  });
  for (Polygon& polygon : geometry.polygons) {
    const auto middle_of = [](const Polyline& ring) {
      const Bounds bounds = bounds_of(ring);
      return part_way(bounds.low, bounds.high, 0.5);
    };
    for (Polyline& ring : polygon) {
      const Point middle = middle_of(ring);
      move_east({&ring, 1}, turned_toward(middle_of(polygon[0]).x, middle.x, turn) - middle.x);
      if (std::abs(ring.back().x - ring.front().x) < turn / 2) continue;
      // It goes round a pole, and so encloses all that lies on that side.
      const double y = std::copysign(10 * turn, middle.y);
      ring.insert(ring.end(), {{ring.back().x, y}, {ring.front().x, y}, Point(ring.front())});
    }
  }
}

/// How the map looks in a layer's coordinates.
struct Survey {
  bool is_same_system = true;
  /// It holds the map with a wide margin. Far from a map, its projection is wild or undefined.
  Bounds window{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};
  double turn = 0;        ///< Of the layer's longitudes, if the window is narrower than that.
  double short_edge = 0;  ///< No edge of this length is bent on the map.
};

constexpr int kProbeSteps = 16;
constexpr double kLongEdge = 64;  // In cells. It may bend both ways, and pass its own middle.

/// `seen` is where a lattice of probes lies in the layer, and `step` their spacing in cells.
double short_edge_among(std::span<const Point> seen, Point step) {
  constexpr std::size_t kRow = kProbeSteps + 1;
  double cell = kInfinity;
  double bend = 0;  // Of a chord of one cell. It grows with the square of the length.
  for (std::size_t i = kRow; i + kRow < seen.size(); ++i) {
    if (i % kRow == 0 || i % kRow == kProbeSteps) continue;
    const double diagonal = distance_between({}, step);
    for (const auto& [apart, length] : {std::pair<std::size_t, double>{1, step.x},
                                        {kRow, step.y},
                                        {kRow - 1, diagonal},
                                        {kRow + 1, diagonal}}) {
      const Point before = seen[i - apart];
      const Point after = seen[i + apart];
      cell = std::min(cell, distance_between(before, after) / (2 * length));
      bend = std::max(
          bend, distance_between(part_way(before, after, 0.5), seen[i]) / (4 * length * length));
    }
  }
  constexpr double kCaution = 4;  // It may bend more between the probes.
  if (kCaution * bend * kLongEdge * kLongEdge <= kSliver * cell) return kLongEdge * cell;
  return cell * std::sqrt(kSliver * cell / (kCaution * bend));
}

Survey survey_of(const std::string& crs, const Frame& frame, Systems& systems) {
  Survey survey;
  if (crs == frame.crs) return survey;
  const Point step{1.0 * frame.width / kProbeSteps, 1.0 * frame.height / kProbeSteps};
  std::vector<Point> probes;
  for (int y = 0; y <= kProbeSteps; ++y) {
    for (int x = 0; x <= kProbeSteps; ++x) probes.push_back(frame.at({x * step.x, y * step.y}));
  }
  std::vector<Point> seen = probes;
  systems.conversion(frame.crs, crs)(seen);
  survey.is_same_system = std::ranges::equal(probes, seen, [&](Point one, Point other) {
    return distance_between(frame.in_cells(one), frame.in_cells(other)) < 1e-8;
  });
  const Crs own = systems.find_crs(crs).value_or(Crs{});
  const double turn = own.kind == Crs::Kind::geographic ? 2 * std::numbers::pi / own.unit : 0;
  auto& [low, high] = survey.window;
  if (std::ranges::all_of(seen, is_position)) {
    const double middle = seen[seen.size() / 2].x;
    for (Point& point : seen) point.x = turned_toward(middle, point.x, turn);
    const Bounds bounds = bounds_of(seen);
    low = part_way(bounds.low, bounds.high, -0.25);
    high = part_way(bounds.low, bounds.high, 1.25);
    survey.short_edge = short_edge_among(seen, step);
  }
  if (turn == 0) return survey;
  const double near_pole = turn / 4 * (1 - 1e-9);  // Mercator has no place for the pole itself.
  low.y = std::max(low.y, -near_pole);
  high.y = std::min(high.y, near_pole);
  if (high.x - low.x < turn) {
    survey.turn = turn;
  } else {
    low.x = -kInfinity;
    high.x = kInfinity;
  }
  return survey;
}

/// A part of an edge, which may be bent in the frame.
struct Chord {
  std::size_t edge;  ///< The number of its first vertex.
  double from;       ///< As shares of the edge.
  double to;
  Point start;  ///< In the frame.
  Point end;
};

struct AddedVertex {
  std::size_t edge;
  double share;
  Point point;
};

/// Halves chords until each is straight in the frame. All are converted at once, round by round,
/// since a call of a conversion may be slow. Returns the new vertices in their order.
std::vector<AddedVertex> straighten(std::vector<Chord> chords, const std::vector<Point>& vertices,
                                    const Conversion& convert, const Frame& frame, double turn) {
  constexpr int kMostRounds = 20;
  std::vector<AddedVertex> added;
  for (int round = 0; round < kMostRounds && !chords.empty(); ++round) {
    std::vector<Point> middles;
    middles.reserve(chords.size());
    for (const Chord& chord : chords) {
      middles.push_back(
          part_way(vertices[chord.edge], vertices[chord.edge + 1], (chord.from + chord.to) / 2));
    }
    convert(middles);
    std::vector<Chord> halves;
    for (std::size_t i = 0; i < chords.size(); ++i) {
      const auto& [edge, from, to, start, end] = chords[i];
      const auto in_cells = [&, x = start.x](Point point) {
        return frame.in_cells({turned_toward(x, point.x, turn), point.y});
      };
      const Point first = in_cells(start);
      const Point last = in_cells(end);
      const double bend = distance_between(part_way(first, last, 0.5), in_cells(middles[i]));
      if (bend < kSliver && (round > 0 || distance_between(first, last) < kLongEdge)) continue;
      const double half = (from + to) / 2;
      added.push_back({edge, half, middles[i]});
      if (!std::isfinite(bend)) continue;  // The caller refuses that vertex.
      halves.push_back({edge, from, half, start, middles[i]});
      halves.push_back({edge, half, to, middles[i], end});
    }
    chords = std::move(halves);
  }
  std::ranges::sort(added, {}, [](const AddedVertex& at) { return std::tuple(at.edge, at.share); });
  return added;
}

void convert_paths(VectorLayer& layer, const Conversion& convert, const Frame& frame, double turn,
                   double short_edge) {
  const auto each_path = [&](const auto& visit) {
    for (VectorFeature& feature : layer.features) for_each_path(feature.geometry, visit);
  };
  std::vector<Point> vertices;
  each_path([&](Polyline& path) { vertices.insert(vertices.end(), path.begin(), path.end()); });
  std::vector<Point> moved = vertices;
  convert(moved);

  std::vector<Chord> chords;
  std::size_t first = 0;
  each_path([&](const Polyline& path) {
    for (std::size_t i = first; i + 1 < first + path.size(); ++i) {
      if (distance_between(vertices[i], vertices[i + 1]) <= short_edge) continue;
      chords.push_back({i, 0, 1, moved[i], moved[i + 1]});
    }
    first += path.size();
  });
  const auto added = straighten(std::move(chords), vertices, convert, frame, turn);
  auto next = added.begin();
  std::size_t vertex = 0;
  each_path([&](Polyline& path) {
    const std::size_t end = vertex + path.size();
    for (path.clear(); vertex < end; ++vertex) {
      path.push_back(moved[vertex]);
      for (; next != added.end() && next->edge == vertex; ++next) path.push_back(next->point);
    }
  });
}

/// `move` is given all the layer's points at once, without its lines and polygons.
void move_points(VectorLayer& layer, const Conversion& move) {
  std::vector<Point> points;
  for (const auto& [geometry, attributes] : layer.features) {
    points.insert(points.end(), geometry.points.begin(), geometry.points.end());
  }
  if (points.empty()) return;
  move(points);
  auto next = points.begin();
  for (VectorFeature& feature : layer.features) {
    for (Point& point : feature.geometry.points) point = *next++;
  }
}

/// Once round the Earth. Where that is the map's width, it is made exactly so, since a line must
/// leave one edge in the very row in which it comes in at the other.
double turn_of(const Extent& extent, Systems& systems) {
  const Frame& frame = *extent.frame;
  const double turn = full_turn(extent, systems.find_crs(frame.crs).value_or(Crs{}), systems);
  const double step = std::abs(frame.column.x);
  return std::abs(turn - step * extent.width) < step / 2 ? step * extent.width : turn;
}

void reproject(VectorLayer& layer, const Frame& frame, Systems& systems) {
  const Extent extent{frame.width, frame.height, frame};
  const double turn = turn_of(extent, systems);
  Bounds area = bounds_of(outline(extent));
  const Survey survey = survey_of(layer.crs, frame, systems);
  if (!survey.is_same_system) {
    for (VectorFeature& feature : layer.features) {
      repeat_over(survey.window, survey.turn, feature.geometry);
      clip(feature.geometry, survey.window);
    }
    const Conversion convert = systems.conversion(layer.crs, frame.crs);
    move_points(layer, convert);
    convert_paths(layer, convert, frame, turn, survey.short_edge);
    for (std::size_t i = 0; i < layer.features.size(); ++i) {
      for_each_path(layer.features[i].geometry, [&](const Polyline& path) {
        if (std::ranges::all_of(path, is_position)) return;
        throw Error(concat("feature ", i + 1, " reaches where the map's coordinate system is not ",
                           "defined. Cut it to the map's area, as ogr2ogr -clipsrc does"));
      });
      if (turn > 0) undo_jumps(turn, layer.features[i].geometry);
    }
  }
  if (turn == 0) return;
  move_points(layer, [&](std::span<Point> points) { turn_toward(extent, systems, points); });
  // A line along one edge of a whole Earth touches the other too.
  area.low.x -= std::abs(frame.column.x);
  area.high.x += std::abs(frame.column.x);
  for (VectorFeature& feature : layer.features) repeat_over(area, turn, feature.geometry);
}

/// Refuses a vertex that is no position. Returns whether all could be degrees.
bool check_vertices(const VectorLayer& layer) {
  bool all_degrees = true;
  for (std::size_t i = 0; i < layer.features.size(); ++i) {
    for_each_vertex(layer.features[i].geometry, [&](Point point) {
      // A layer of the whole Earth may pass a pole by a rounding error.
      all_degrees = all_degrees && may_be_degrees({point.x, point.y * (1 - 1e-4)});
      if (is_position(point)) return;
      throw Error(concat("feature ", i + 1, " has the vertex ", point.x, ",", point.y,
                         ", which is no position. Mend or remove it"));
    });
  }
  return all_degrees;
}

}  // namespace
}  // namespace wayfield::io

namespace wayfield {

CellLayout::CellLayout(MapView map)
    : CellLayout(map.grid.width(), map.grid.height(),
                 map.frame != nullptr ? std::optional(*map.frame) : std::nullopt, map.grid.hex(),
                 map.systems) {
  cut_edges = map.cut_edges;
}

CellLayout::CellLayout(std::int32_t columns, std::int32_t rows,
                       const std::optional<Frame>& its_frame, Hex hex, Systems* its_systems)
    : frame(its_frame.value_or(Frame{.origin = {-0.5, -0.5}, .hex = hex})),
      has_frame(its_frame.has_value()),
      systems(its_systems) {
  frame.width = columns;
  frame.height = rows;
}

VectorLayer in_map_frame(VectorLayer layer, const CellLayout& map, std::optional<Coords> coords) {
  const Frame& frame = map.frame;
  const bool all_degrees = io::check_vertices(layer);
  // GeoJSON says degrees by saying nothing, and is often written in a map's own frame.
  if (!map.has_frame || (layer.crs.starts_with("GEOG") && !all_degrees)) layer.crs.clear();
  if (layer.crs.empty() && coords == Coords::lonlat && all_degrees) layer.crs = io::kLonLat;
  if (layer.crs.empty() && coords == Coords::cell) {
    for (VectorFeature& feature : layer.features) {
      io::for_each_vertex(feature.geometry,
                          [&](Point& point) { point = frame.at({point.x + 0.5, point.y + 0.5}); });
    }
  }
  if (!frame.crs.empty()) {
    if (layer.crs.empty()) layer.crs = frame.crs;
    io::with_systems(map.systems, [&](Systems& systems) { io::reproject(layer, frame, systems); });
  } else if (!layer.crs.empty() && coords != Coords::map) {
    throw Error(io::concat("its features are in ", io::crs_name(layer.crs), ", but the map names ",
                           "no coordinate system. Name it with `crs`, or add `coords` map"));
  }
  layer.crs = frame.crs;
  return layer;
}

}  // namespace wayfield
