#include "io/answers/floors.hpp"

#include <algorithm>
#include <bit>

#include "base/access.hpp"
#include "grid/grid_data.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {

std::string io::cell_text(const Grid& grid, Cell cell, std::string_view between) {
  const auto [x, y, z] = grid.voxel(cell);
  return grid.is_volume() ? concat(x, between, y, between, z) : concat(x, between, y);
}

std::string io::cell_json(const Grid& grid, Cell cell) {
  return concat("[", cell_text(grid, cell, ", "), "]");
}

std::string io::size_text(const Grid& grid) {
  return concat(grid.width(), " x ", grid.height(),
                grid.is_volume() ? concat(" x ", grid.depth()) : "");
}

std::int64_t io::count_blocked(const Grid& grid) {
  const detail::BitPlane& open = detail::Access::inside(grid)->open;
  std::int64_t count = std::int64_t{grid.width()} * grid.rows();
  for (int y = 0; y < grid.rows(); ++y) {
    for (const detail::Word word : std::span(open.row(y), open.row_words()))
      count -= std::popcount(word);
  }
  return count;
}

bool io::steps_between_floors(MapView map) {
  const int moves = map.rules.moves;
  return map.grid.is_volume() && (map.rules.headroom || moves == 18 || moves == 26 ||
                                  (moves == 6 && map.grid.hex() == Hex::none));
}

bool io::has_stairs(const Grid& grid) {
  return grid.is_volume() && std::ranges::any_of(grid.links(), [&](const Link& link) {
           return grid.voxel(link.from).z != grid.voxel(link.to).z;
         });
}

std::string io::no_stairs_warning(MapView map) {
  if (!keeps_to_floors(map) || map.grid.depth() == 1 || has_stairs(map.grid)) return "";
  return "no link joins two floors, and these `moves` keep to a floor; add stairs with `links`";
}

bool io::has_relief(MapView map) { return map.grid.has_heights() || steps_between_floors(map); }

bool keeps_to_floors(MapView map) { return map.grid.is_volume() && !io::steps_between_floors(map); }

std::vector<FloorChange> floor_changes(const Route& route, const Grid& grid) {
  std::vector<FloorChange> changes;
  for (const auto [step, link] : route.links) {
    const Voxel from = grid.voxel(route.path.at(step));
    const Voxel to = grid.voxel(route.path.at(step + 1));
    if (from.z != to.z) changes.push_back({step, link, from, to});
  }
  return changes;
}

std::vector<Vertex> points_on_floors(const Route& route, const Grid& grid) {
  std::vector<Vertex> all;
  const auto add = [&](Point point, int floor) {
    const auto [x, y] = io::in_plan(grid, point, floor);
    all.push_back({x, y, 1.0 * floor});
  };
  for (const io::Stretch& stretch : io::stretches_of(route, grid)) {
    const int floor = io::floor_of(stretch.points, grid);
    for (const Point point : stretch.points) add(point, floor);
  }
  for (const CellPose& pose : route.poses) add({pose.x, pose.y}, 0);
  return all;
}

}  // namespace wayfield
