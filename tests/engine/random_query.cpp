#include "engine/random_query.hpp"

#include <algorithm>

#include "engine/random_shapes.hpp"

namespace wayfield::test {

StepRule random_step_rule(Random& random) {
  const double least = random.pick({0.0, 0.125, 1.0, 3.0});
  const auto salt = std::uint64_t(random.between(0, 1000));
  const auto factors = random.pick<std::vector<double>>(
      {{1}, {0}, {1, 1, 1, 1, kInfinity}, {0.5, 1, 4}, {0, 1, 1, 100, kInfinity}});
  const double toll = random.pick({0.0, 0.0, 0.75});
  const auto price = [=](const Step& step) {
    std::uint64_t mixed = salt + step.link.value_or(999);
    for (const int number : {step.from.x, step.from.y, step.to.x, step.to.y}) {
      mixed = (mixed + std::uint64_t(number)) * 0x9E3779B97F4A7C15 >> 20;
    }
    const double factor = factors[mixed % factors.size()];
    if (factor == kInfinity) return kInfinity;
    return std::max(step.cost * factor + toll, step.length * least);
  };
  return {price, least};
}

EndHeadings random_headings(Random& random, const Reference& reference) {
  if (reference.standing_cells().empty() || reference.flies()) return {};
  const auto draw = [&]() -> std::optional<double> {
    const std::vector<Arc>& arcs = reference.arcs_from(random.pick(reference.standing_cells()));
    if (arcs.empty() || random.chance(0.25)) return std::nullopt;
    const Arc arc = random.pick(arcs);
    if (arc.link) return std::nullopt;
    const Geometry& geometry = reference.geometry();
    return geometry.degrees(geometry.way(arc.from, plus(arc.from, arc.offset)));
  };
  return {draw(), draw()};
}

Query random_query(Random& random, const Reference& reference, unsigned options) {
  const auto has = [&](Option option) {
    return options == option || ((options & option) != 0 && random.chance(0.3));
  };
  const Grid& grid = reference.grid();
  const auto& anywhere = reference.cells();
  const auto& standing = reference.standing_cells().empty() ? anywhere : reference.standing_cells();
  const double cell = grid.cell_size().x;
  Query query{random.some(standing, random.pick({1, 1, 3})),
              random.some(random.chance(0.6) ? standing : anywhere, random.pick({1, 1, 1, 2, 30}))};
  if (random.chance(0.5)) {
    query.algorithm =
        random.pick({Algorithm::astar, Algorithm::dijkstra, Algorithm::jps, Algorithm::bfs});
  }
  query.shortcuts = random.chance(0.9);

  if (has(kWithin)) query.within = cell * random.pick({0.0, 1.0, 1.5, 3.0, 11.0});
  query.closest = has(kClosest);
  if (has(kSnap)) {
    query.starts = random.some(anywhere, 2);
    query.snap = cell * random.pick({1.0, 2.5, 1e9});
  }
  if (has(kVia)) query.via = random.some(random.chance(0.9) ? standing : anywhere, 3);
  if (has(kMaxCost)) query.max_cost = cell * random.pick({0.0, 3.0, 10.0, 25.5, 200.0});
  if (has(kBlocked)) query.blocked = random.some(anywhere, random.pick({2, 8}));
  if (has(kStepRule)) query.step_rule = random_step_rule(random);
  const Rules& rules = reference.rules();
  if (anywhere.size() <= 600 && has(kHeadings)) {
    const auto [start, goal] = random_headings(random, reference);
    query.start_heading = start;
    query.goal_heading = goal;
  }
  const bool may_turn_freely = rules.max_turn == 180 && rules.min_run == 1 && !rules.max_run &&
                               !query.start_heading && !query.goal_heading;
  query.smooth = has(kSmooth) && !reference.walks() && may_turn_freely && !query.step_rule.price &&
                 rules.walk == Walk::distance && rules.max_uphill == kInfinity &&
                 rules.max_downhill == kInfinity && rules.walk_table.empty() &&
                 (rules.climb_cost == 0 || reference.flies());
  return query;
}

void random_edit(Random& random, Grid& grid, unsigned features) {
  // A ball refuses fences, and a walker one-way cells too.
  if (grid.is_volume() && !grid.has_fences()) features &= ~kFences;
  if (grid.is_volume() && !grid.has_one_way_cells()) features &= ~kOneWay;
  if ((features & kShapes) != 0 && random.chance(0.7)) return edit_shapes(random, features, grid);
  const Cell corner = random.cell(grid);
  const Rect area{corner.x - 1, corner.y, random.pick({2, 2, 3, 20}), random.pick({1, 1, 3, 20})};
  const int kind = (features & kCosts) == 0 ? 0 : random.between(0, 6);
  if ((features & kAnalysis) != 0 && random.chance(0.1)) {
    return grid.set_friction(area, random.pick({0.0, 0.0, 0.5, 6.0, kInfinity}));
  }
  if (kind <= 2) grid.set_blocked(area, random.chance(0.4));
  if (kind == 3) grid.set_cost(area, random.pick({0.0, 0.125, 1.0, 7.0, kInfinity}));
  if (kind == 4 && !grid.is_volume()) grid.set_height(area, random.between(0, 8));
  if (kind == 5) grid.set_class(area, std::uint16_t(random.between(0, 6)));
  if (kind == 6) grid.set_cost({0, 0, grid.width(), corner.y + area.height}, 1);
}

Grid rebuilt(const Grid& grid) {
  Layers layers{grid.width(), grid.height()};
  layers.cell_sizes.assign(grid.cell_sizes().begin(), grid.cell_sizes().end());
  if (grid.is_volume()) layers.depth = grid.depth();
  layers.cell_depth = grid.cell_depth();
  layers.hex = grid.hex();
  layers.wrap = grid.wrap();
  layers.fences = grid.fences();
  layers.timed = grid.timed();
  layers.links.assign(grid.links().begin(), grid.links().end());
  std::vector<double> costs;
  std::vector<double> heights;
  std::vector<double> friction;
  for (int y = 0; y < grid.rows(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      layers.walls.push_back(grid.blocked({x, y}) ? 1 : 0);
      if (grid.has_costs()) costs.push_back(grid.cost_at({x, y}));
      if (grid.has_heights()) heights.push_back(grid.height_at({x, y}));
      if (grid.has_friction()) friction.push_back(grid.friction_at({x, y}));
      if (grid.timed()) layers.driven.push_back(grid.driven({x, y}) ? 1 : 0);
      if (grid.has_classes()) layers.classes.push_back(grid.class_at({x, y}));
      if (grid.has_one_way_cells()) layers.one_way.push_back(grid.one_way_at({x, y}));
    }
  }
  if (grid.has_costs()) layers.costs = std::move(costs);
  if (grid.has_heights()) layers.heights = std::move(heights);
  if (grid.has_friction()) layers.friction = std::move(friction);
  return Grid(std::move(layers));
}

}  // namespace wayfield::test
