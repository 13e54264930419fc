#include "io/answers/volume_advice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <unordered_set>
#include <vector>

#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::int64_t number_of(Cell cell, const Grid& grid) {
  return std::int64_t{cell.y} * grid.width() + cell.x;
}

/// The cells that the map or a query blocks.
class Solids {
 public:
  Solids(const Query& query, MapView map) : map_(map) {
    for (const Cell cell : query.blocked) blocked_.insert(number_of(cell, map.grid));
  }
  /// For a voxel of the grid.
  [[nodiscard]] bool contains(Voxel at) const {
    const Cell cell = map_.grid.cell(at);
    return map_.grid.cost_at(cell, map_.rules) == kInfinity ||
           blocked_.contains(number_of(cell, map_.grid));
  }

 private:
  MapView map_;
  std::unordered_set<std::int64_t> blocked_;
};

/// Under the volume is solid ground, and above it is open air.
std::string walker_advice(Voxel at, const Solids& solids, MapView map, const Locator& locator) {
  const auto is_solid = [&](int z) {
    return z < 0 || (z < map.grid.depth() && solids.contains({at.x, at.y, z}));
  };
  const int headroom = map.rules.headroom.value_or(1);
  const auto air_from = [&](int z) {
    int cells = 0;
    while (cells < headroom && !is_solid(z + cells)) {
      if (z + ++cells >= map.grid.depth()) return headroom;
    }
    return cells;
  };
  const auto stands = [&](int z) {
    return z >= 0 && z < map.grid.depth() && is_solid(z - 1) && air_from(z) == headroom;
  };
  if (stands(at.z)) return "";
  const std::string problem = is_solid(at.z)        ? " is inside a block"
                              : !is_solid(at.z - 1) ? " is in the air"
                                                    : concat(" is under a roof that leaves ",
                                                             count_of(air_from(at.z), "cell"),
                                                             " of its `headroom` of ", headroom);
  for (int apart = 1; apart < map.grid.depth(); ++apart) {
    // Of two that are equally near, one in the air would fall, and one in a block is on its top.
    const int first = is_solid(at.z) ? apart : -apart;
    for (const int z : {at.z + first, at.z - first}) {
      if (!stands(z)) continue;
      return concat(problem, " (a walker can stand at ",
                    locator.texts(std::array{map.grid.cell({at.x, at.y, z})})[0], ")");
    }
  }
  return problem + " (a walker can stand at no z there)";
}

/// It looks no further than a few times the ball's size.
std::string ball_advice(Cell cell, const Query& query, Pathfinder& finder, MapView map,
                        const Locator& locator) {
  const std::string problem = " has too little room for a ball of `radius`";
  const CellSize size = map.grid.cell_size();
  const double reach = 2 * map.rules.radius + std::max({size.x, size.y, map.grid.cell_depth()});
  const SnappedOnMap found =
      snapped_on(map, finder, {{cell}}, {}, reach, SnapUse::place, query.blocked);
  if (found.moved[0] == 0) return problem;
  return concat(problem, " (it fits at ", locator.texts(std::span(found.places.cells).first(1))[0],
                ", which is ", std::ceil(found.moved[0] * 100) / 100, " away)");
}

/// Where the agent might go from a voxel if nothing but walls held it back.
std::vector<Voxel> ways_out_of(Voxel at, MapView map) {
  const int up = steps_between_floors(map) ? 1 : 0;
  const bool cuts = map.rules.cut_corners == CutCorners::always || map.grid.hex() != Hex::none;
  const int moves = map.rules.moves;
  // The most axes along which one step may lead.
  const int axes = !cuts ? 1 : !up || map.rules.headroom || moves == 26 ? 3 : moves == 18 ? 2 : 1;
  std::vector<Voxel> all;
  for (int z = -up; z <= up; ++z) {
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        const Cell next = wrapped(map.grid, {at.x + x, at.y + y});
        if (x * x + y * y + z * z <= axes) all.emplace_back(next.x, next.y, at.z + z);
      }
    }
  }
  return all;
}

/// The open cells round some places, if they are few and no link leads out of them.
std::optional<std::vector<Voxel>> pocket_round(std::span<const Cell> places,
                                               std::span<const Cell> others, const Solids& solids,
                                               MapView map) {
  constexpr std::size_t kMostCells = 1 << 15;
  const Grid& grid = map.grid;
  std::vector<Voxel> pocket;
  std::unordered_set<std::int64_t> seen;
  const auto add = [&](Voxel at) {
    if (grid.contains(at) && !solids.contains(at) &&
        seen.insert(number_of(grid.cell(at), grid)).second)
      pocket.push_back(at);
  };
  for (const Cell place : places) add(grid.voxel(place));
  for (std::size_t i = 0; i < pocket.size(); ++i) {
    const bool under_the_sky = map.rules.headroom && pocket[i].z + 1 == grid.depth();
    if (pocket.size() > kMostCells || under_the_sky) return std::nullopt;
    for (const Voxel next : ways_out_of(pocket[i], map)) add(next);
  }
  const auto is_inside = [&](Cell cell) { return seen.contains(number_of(cell, grid)); };
  const auto leads_out = [&](const Link& link) {
    return link.cost < kInfinity && is_inside(link.from) != is_inside(link.to);
  };
  if (pocket.empty() || std::ranges::any_of(others, is_inside) ||
      std::ranges::any_of(grid.links(), leads_out))
    return std::nullopt;
  return pocket;
}

std::string pocket_text(std::span<const Voxel> pocket, MapView map, const Locator& locator) {
  Voxel low = pocket[0];
  Voxel high = pocket[0];
  for (const auto [x, y, z] : pocket) {
    low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
    high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
  }
  const std::vector<std::string> corners = locator.texts(map.grid.cells({low, high}));
  return concat(" is sealed in a space of ", count_of(pocket.size(), "cell"),
                pocket.size() == 1 ? "" : concat(" between ", corners[0], " and ", corners[1]),
                keeps_to_floors(map) ? " that no link leads out of" : "");
}

std::string floors_not_joined(const Query& query, MapView map) {
  if (!keeps_to_floors(map) || query.starts.empty()) return "";
  const auto floor_of = [&](Cell cell) { return map.grid.voxel(cell).z; };
  // One-way links and blocked ends have their own explanations, so here they count as joining.
  std::set<std::pair<int, int>> stairs;
  for (const Link& link : map.grid.links()) {
    if (link.cost == kInfinity) continue;
    stairs.emplace(floor_of(link.from), floor_of(link.to));
    stairs.emplace(floor_of(link.to), floor_of(link.from));
  }
  std::set<int> joined;
  std::vector<int> rest(query.starts.size());
  std::ranges::transform(query.starts, rest.begin(), floor_of);
  while (!rest.empty()) {
    const int floor = rest.back();
    rest.pop_back();
    if (!joined.insert(floor).second) continue;
    for (auto at = stairs.lower_bound({floor, 0}); at != stairs.end() && at->first == floor; ++at)
      rest.push_back(at->second);
  }
  const auto is_apart = [&](Cell cell) { return !joined.contains(floor_of(cell)); };
  const auto via =
      query.via_zones.empty() ? std::ranges::find_if(query.via, is_apart) : query.via.end();
  if (via == query.via.end() &&
      (query.goals.empty() || !std::ranges::all_of(query.goals, is_apart)))
    return "";
  return concat("no link leads from floor ", floor_of(query.starts[0]), " to floor ",
                floor_of(via != query.via.end() ? *via : query.goals[0]),
                ", and these `moves` keep to a floor; add stairs with `links`");
}

std::string sealed_in(const Query& query, MapView map, const Locator& locator) {
  // A leap passes over walls, and `within` and `snap` reach through them.
  if (!map.grid.is_volume() || !map.rules.leaps.empty() || query.within) return "";
  const Solids solids(query, map);
  const auto is_solid = [&](Cell cell) { return solids.contains(map.grid.voxel(cell)); };
  if (query.goals.empty() || (query.snap > 0 && std::ranges::any_of(query.starts, is_solid)))
    return "";
  const auto round_goals = pocket_round(query.goals, query.starts, solids, map);
  const auto round_starts = pocket_round(query.starts, query.goals, solids, map);
  // On a small map both are sealed, and the smaller space is the one to look at.
  if (round_starts && (!round_goals || round_starts->size() < round_goals->size())) {
    return "the start" + pocket_text(*round_starts, map, locator);
  }
  return round_goals
             ? (query.via.empty() ? "it" : "the goal") + pocket_text(*round_goals, map, locator)
             : "";
}

/// For a sealed space that is joined to the rest by edges or corners, as a thin skeleton's cells
/// are.
std::string diagonal_way_out(const Query& query, MapView map, const Locator& locator) {
  if (!steps_between_floors(map) || map.rules.headroom || map.rules.radius > 0) return "";
  Rules loose = map.rules;
  loose.cut_corners = CutCorners::always;
  const auto opens = [&] { return sealed_in(query, {map.grid, loose}, locator).empty(); };
  if (opens()) return "; `cut_corners` always opens a diagonal way out";
  loose.moves = 26;
  return opens() ? "; `moves` 26 with `cut_corners` always opens a diagonal way out" : "";
}

}  // namespace

std::vector<std::string> volume_warnings(MapView map) {
  std::vector<std::string> warnings;
  if (!steps_between_floors(map)) return warnings;
  if (!map.rules.headroom) {
    for (const auto& [name, limit] : {std::pair{"`max_climb`", map.rules.max_climb},
                                      std::pair{"`max_drop`", map.rules.max_drop}}) {
      if (limit == kInfinity || limit < map.grid.cell_depth()) continue;
      warnings.push_back(concat(name, " bars no step, as the agent flies one floor at a time. ",
                                "For one that walks on the blocks, add `headroom`"));
    }
    return warnings;
  }
  const Solids solids({}, map);
  const Locator locator({map.grid, map.rules});
  std::size_t unused = 0;
  for (const Link& link : map.grid.links()) {
    if (link.cost == kInfinity) continue;
    for (const Cell end : {link.from, link.to}) {
      const std::string problem = walker_advice(map.grid.voxel(end), solids, map, locator);
      if (problem.empty()) continue;
      if (++unused == 1) {
        warnings.push_back(concat("the link from ", cell_text(map.grid, link.from), " to ",
                                  cell_text(map.grid, link.to), " is unused, as ",
                                  cell_text(map.grid, end), problem));
      }
      break;
    }
  }
  if (unused > 1) warnings[0] += concat("; a walker cannot take ", unused - 1, " more either");
  return warnings;
}

std::string why_no_footing(std::span<const Cell> places, const Query& query, Pathfinder& finder,
                           MapView map, const Locator& locator) {
  if (!steps_between_floors(map) || places.empty()) return "";
  if (places.size() > 1) return map.rules.headroom ? " is nowhere that a walker can stand" : "";
  const Solids solids(query, map);
  const Voxel at = map.grid.voxel(places[0]);
  if (map.rules.headroom) return walker_advice(at, solids, map, locator);
  return map.rules.radius == 0 || solids.contains(at)
             ? ""
             : ball_advice(places[0], query, finder, map, locator);
}

std::string what_parts_them(const Query& query, MapView map, const Locator& locator) {
  std::string floors = floors_not_joined(query, map);
  if (!floors.empty()) return floors;
  const std::string sealed = sealed_in(query, map, locator);
  return sealed.empty() ? "" : sealed + diagonal_way_out(query, map, locator);
}

bool is_vast(const Grid& grid) {
  constexpr std::int64_t kMostCells = 1 << 24;
  return grid.is_volume() && std::int64_t{grid.width()} * grid.rows() > kMostCells;
}

}  // namespace wayfield::io
