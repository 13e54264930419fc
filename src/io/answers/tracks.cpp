#include "io/answers/tracks.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/gis/points.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

Vertex part_way(Vertex from, Vertex to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
          std::lerp(from.z, to.z, share)};
}

/// A coordinate that comes round again, from `high` to `low`.
struct Seam {
  double Vertex::* axis;
  double low;
  double high;
};

/// Draws on to a vertex. At each seam on the way the line ends, and a new one begins opposite.
void draw_to(Vertex to, std::span<const Seam> seams, std::vector<Track>& lines) {
  for (;;) {
    const Vertex from = lines.back().back();
    const Seam* first = nullptr;
    double least = kInfinity;
    for (const Seam& seam : seams) {
      const double edge = std::clamp(to.*seam.axis, seam.low, seam.high);
      if (edge == to.*seam.axis) continue;
      const double share = (edge - from.*seam.axis) / (to.*seam.axis - from.*seam.axis);
      if (share >= least) continue;
      least = share;
      first = &seam;
    }
    if (first == nullptr) break;
    const bool rising = to.*first->axis > first->high;
    Vertex cut = part_way(from, to, least);
    cut.*first->axis = rising ? first->high : first->low;
    if (least > 0) lines.back().push_back(cut);
    if (lines.back().size() == 1) lines.pop_back();  // It began on the seam.
    const double turn = rising ? first->low - first->high : first->high - first->low;
    cut.*first->axis += turn;
    to.*first->axis += turn;
    lines.push_back({cut});
  }
  lines.back().push_back(to);
}

/// The seams of a grid, in columns and rows with fractions. On hexagons they run midway between the
/// outermost centres.
std::vector<Seam> seams_of(const Grid& grid, Hex hex) {
  const double x = shoves_rows(hex) ? 0.25 : 0;
  const double y = shoves_columns(hex) ? 0.25 : 0;
  return {{&Vertex::x, x, x + grid.width()}, {&Vertex::y, y, y + grid.height()}};
}

/// Each segment gains its middle, which tells which way round the Earth a long one goes.
Track to_degrees(const Track& line, std::span<const Point> degrees) {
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

/// In columns and rows with fractions, like the next.
std::vector<Track> lines_at_any_angle(const Route& route, MapView map) {
  std::vector<Track> lines;
  for (const io::Stretch& stretch : io::stretches_of(route, map.grid)) {
    Track& line = lines.emplace_back();
    for (const Point at : stretch.points)
      line.push_back({at.x + 0.5, at.y + 0.5, io::surface_height(map, at)});
  }
  return lines;
}

std::vector<Track> lines_by_cells(const Route& route, MapView map, const Frame& frame) {
  const auto vertex = [&](Cell placed, Cell cell) {
    const Point centre = frame.centre_in_cells(placed);
    return Vertex{centre.x, centre.y, io::scaled_height(map, cell)};
  };
  const std::vector<Seam> seams = seams_of(map.grid, frame.hex);
  std::vector<Track> lines = {{vertex(route.path[0], route.path[0])}};
  for (const io::Leg& leg : io::legs_of(route, map)) {
    if (leg.kind == io::Leg::Kind::link) {
      lines.push_back({vertex(leg.to, leg.to)});
    } else {
      draw_to(vertex(leg.beyond, leg.to), seams, lines);
    }
  }
  return lines;
}

}  // namespace

std::vector<Track> tracks_of(const Route& route, MapView map) {
  if (route.path.empty()) return {};
  const Frame frame = io::frame_of(map);
  std::vector<Track> lines =
      route.points.empty() ? lines_by_cells(route, map, frame) : lines_at_any_angle(route, map);
  for (Track& line : lines) {
    if (line.size() == 1) line.resize(2, Vertex(line[0]));
    for (Vertex& corner : line) {
      const Point point = frame.at({corner.x, corner.y});
      corner = {point.x, point.y, corner.z};
    }
  }
  return lines;
}

std::vector<Track> io::tracks_on_earth(const Route& route, MapView map) {
  if (map.frame == nullptr || map.frame->crs.empty()) {
    throw Error("longitudes and latitudes need the map's coordinate system; see `crs`");
  }
  const std::vector<Track> in_frame = tracks_of(route, map);
  std::vector<Point> points;
  for (const Track& line : in_frame) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (i > 0)
        points.push_back({(line[i - 1].x + line[i].x) / 2, (line[i - 1].y + line[i].y) / 2});
      points.push_back({line[i].x, line[i].y});
    }
  }
  to_lonlat(*map.frame, points, map.systems);
  if (!std::ranges::all_of(points, [](Point at) { return std::isfinite(at.x + at.y); })) {
    throw Error("the route is off the Earth in the map's coordinate system");
  }
  std::vector<Track> lines;
  std::span<const Point> rest = points;
  for (const Track& line : in_frame) {
    Track turned = to_degrees(line, rest);
    rest = rest.subspan(2 * line.size() - 1);
    if (lines.empty() || !is_same_spot(lines.back().back(), turned[0])) {
      lines.push_back(std::move(turned));
    } else {  // The edges of a map of the whole Earth meet.
      if (route.points.empty()) lines.back().pop_back();  // At any angle it may turn there.
      lines.back().insert(lines.back().end(), turned.begin() + 1, turned.end());
    }
  }
  return lines;
}

std::vector<Track> lonlat_tracks_of(const Route& route, MapView map) {
  static constexpr Seam kAntimeridian{&Vertex::x, -180, 180};
  std::vector<Track> lines;
  for (const Track& line : io::tracks_on_earth(route, map)) {
    lines.push_back({line[0]});
    for (Vertex to : std::span(line).subspan(1)) {
      to.x += 360 * std::round((lines.back().back().x - to.x) / 360);
      draw_to(to, {&kAntimeridian, 1}, lines);
    }
  }
  return lines;
}

}  // namespace wayfield
