#include <algorithm>
#include <array>
#include <cmath>

#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/text/message.hpp"
#include "io/write/field_files.hpp"
#include "io/write/file_formats.hpp"
#include "wayfield/error.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield {
namespace {

/// Adds the squares that a leg enters, by Amanatides and Woo's traversal (1987) in whole numbers.
/// Through a corner it goes diagonally, as a step does.
void cross_squares(const io::Leg& leg, const Grid& grid, std::vector<Cell>& cells) {
  const Cell way{leg.beyond.x - leg.from.x, leg.beyond.y - leg.from.y};
  for (Cell at = leg.from; at != leg.beyond;) {
    const std::int64_t to_column = std::int64_t{2 * std::abs(at.x - leg.from.x) + 1} * way.y;
    const std::int64_t to_row = std::int64_t{2 * std::abs(at.y - leg.from.y) + 1} * way.x;
    if (std::abs(to_column) <= std::abs(to_row)) at.x += way.x > 0 ? 1 : -1;
    if (std::abs(to_row) <= std::abs(to_column)) at.y += way.y > 0 ? 1 : -1;
    cells.push_back(io::wrapped(grid, at));
  }
}

/// The same for a leg from floor to floor.
void cross_voxels(const io::Leg& leg, const Grid& grid, std::vector<Cell>& cells) {
  const std::array way{leg.beyond.x - leg.from.x, leg.beyond.y - leg.from.y, leg.rise(grid)};
  for (std::array done{0, 0, 0}; done != way;) {
    // Equal fractions of whole numbers give equal quotients, so ties are exact.
    std::array<double, 3> shares{};
    for (std::size_t i = 0; i < 3; ++i) {
      shares[i] = way[i] == 0 ? kInfinity : (2.0 * std::abs(done[i]) + 1) / std::abs(way[i]);
    }
    for (std::size_t i = 0; i < 3; ++i) {
      if (shares[i] == std::ranges::min(shares)) done[i] += way[i] > 0 ? 1 : -1;
    }
    const Cell at{leg.from.x + done[0], leg.from.y + done[1] + done[2] * grid.height()};
    cells.push_back(io::wrapped(grid, at));
  }
}

/// The same on hexagons: the next is across the side that the line meets first. Where it runs along
/// a border, it takes an open cell.
void cross_hexagons(const io::Leg& leg, const Grid& grid, std::vector<Cell>& cells) {
  constexpr double kTie = 1e-9;
  const Point from = centre_of(grid.hex(), leg.from);
  const Point way = io::way_of(leg, grid.hex());
  for (Cell at = leg.from; at != leg.beyond;) {
    const Point centre = centre_of(grid.hex(), at);
    std::pair<double, Cell> first{kInfinity, at};
    for (const Cell step : std::span(kDirections).subspan(1, 8)) {
      const Cell next{at.x + step.x, at.y + step.y};
      const Point there = centre_of(grid.hex(), next);
      const Point out{there.x - centre.x, there.y - centre.y};
      const double pace = way.x * out.x + way.y * out.y;
      if (pace < kTie || std::hypot(out.x, out.y) > 1.5) continue;
      const double share = (0.5 + (centre.x - from.x) * out.x + (centre.y - from.y) * out.y) / pace;
      // Of two that meet at a corner, the line enters the one that lies more straight ahead.
      const double rank = share - kTie * pace / std::hypot(way.x, way.y) +
                          (grid.blocked(io::wrapped(grid, next)) ? kTie : 0);
      if (rank < first.first) first = {rank, next};
    }
    at = first.second;
    if (grid.contains(io::wrapped(grid, at))) cells.push_back(io::wrapped(grid, at));
  }
}

}  // namespace

std::vector<Cell> cells_crossed(const Route& route, MapView map) {
  for (const Cell cell : route.path) {
    if (map.grid.contains(cell)) continue;
    throw Error(
        io::concat("the route passes ", io::cell_text(map.grid, cell), ", outside this map"));
  }
  if (route.path.empty() || !route.points.empty() || !route.poses.empty()) return route.path;
  std::vector<Cell> cells = {route.path[0]};
  for (const io::Leg& leg : io::legs_of(route, map)) {
    const int rise = leg.rise(map.grid);
    if (leg.kind != io::Leg::Kind::walk || (rise != 0 && map.rules.headroom)) {
      cells.push_back(leg.to);
    } else if (rise != 0) {
      cross_voxels(leg, map.grid, cells);
    } else {
      (map.grid.hex() == Hex::none ? cross_squares : cross_hexagons)(leg, map.grid, cells);
    }
  }
  return cells;
}

RouteCounts::RouteCounts(MapView map)
    : map_(map), counts_(static_cast<std::size_t>(map.grid.width()) * map.grid.rows()) {}

void RouteCounts::add(const Route& route) {
  const std::vector<Cell> cells = cells_crossed(route, map_);
  const std::size_t width = map_.grid.width();
  // A count is negative between the two passes, which shows that this route has been there.
  for (const Cell cell : cells) {
    if (std::int32_t& count = counts_[cell.y * width + cell.x]; count >= 0) count = -(count + 1);
  }
  for (const Cell cell : cells) {
    std::int32_t& count = counts_[cell.y * width + cell.x];
    count = std::abs(count);
  }
}

void RouteCounts::save(const std::filesystem::path& file, const Work& work) const {
  const FileFormat format = io::format_of(file.string(), io::kRasterFormats, "a count of routes");
  io::save_raster(io::raster_of_counts(counts_, map_.grid, format), map_, file, format, work);
}

}  // namespace wayfield
