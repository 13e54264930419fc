#include <algorithm>
#include <cmath>

#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/seams.hpp"
#include "io/answers/stretches.hpp"

namespace wayfield {
namespace {

Vertex part_way(Vertex from, Vertex to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
          std::lerp(from.z, to.z, share)};
}

/// The seams of a grid, in columns and rows with fractions. On hexagons they run midway between the
/// outermost centres.
std::vector<io::Seam> seams_of(const Grid& grid, Hex hex) {
  const double x = shoves_rows(hex) ? 0.25 : 0;
  const double y = shoves_columns(hex) ? 0.25 : 0;
  return {{&Vertex::x, x, x + grid.width()}, {&Vertex::y, y, y + grid.height()}};
}

/// In columns and rows with fractions, like the next.
std::vector<Track> lines_at_any_angle(const Route& route, MapView map) {
  std::vector<Track> lines;
  const auto add = [&](std::span<const Point> points, int floor) {
    Track& line = lines.emplace_back();
    for (const Point point : points) {
      const Point at = io::in_plan(map.grid, point, floor);
      line.push_back({at.x + 0.5, at.y + 0.5, io::surface_height(map, point, floor)});
    }
  };
  for (const io::Stretch& stretch : io::stretches_of(route, map.grid))
    add(stretch.points, io::floor_of(stretch.points, map.grid));
  if (!route.poses.empty()) add(io::curve_of(route.poses), 0);
  return lines;
}

std::vector<Track> lines_by_cells(const Route& route, MapView map, const Frame& frame) {
  const auto vertex = [&](Cell placed, int floor, Cell cell) {
    const Point centre = frame.centre_in_cells({placed.x, placed.y - floor * map.grid.height()});
    return Vertex{centre.x, centre.y, io::scaled_height(map, cell)};
  };
  const std::vector<io::Seam> seams = seams_of(map.grid, frame.hex);
  std::vector<Track> lines = {
      {vertex(route.path[0], map.grid.voxel(route.path[0]).z, route.path[0])}};
  for (const io::Leg& leg : io::legs_of(route, map)) {
    if (leg.kind == io::Leg::Kind::link) {
      lines.push_back({vertex(leg.to, map.grid.voxel(leg.to).z, leg.to)});
    } else if (leg.to != leg.from || !route.start_time) {
      io::draw_to(vertex(leg.beyond, leg.floor(map.grid), leg.to), seams, lines);
    }
  }
  return lines;
}

}  // namespace

void io::draw_to(Vertex to, std::span<const Seam> seams, std::vector<Track>& lines) {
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

std::vector<Track> tracks_of(const Route& route, MapView map) {
  if (route.path.empty()) return {};
  const Frame frame = io::frame_of(map);
  std::vector<Track> lines = route.points.empty() && route.poses.empty()
                                 ? lines_by_cells(route, map, frame)
                                 : lines_at_any_angle(route, map);
  for (Track& line : lines) {
    if (line.size() == 1) line.resize(2, Vertex(line[0]));
    for (Vertex& corner : line) {
      const Point point = frame.at({corner.x, corner.y});
      corner = {point.x, point.y, corner.z};
    }
  }
  return lines;
}

}  // namespace wayfield
