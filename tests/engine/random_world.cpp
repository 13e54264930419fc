#include "engine/random_world.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "engine/random_shapes.hpp"
#include "engine/reference.hpp"

namespace wayfield::test {
namespace {

/// Calls `value(x, y)` in reading order.
template <class T, class Value>
std::vector<T> layer(const Layers& size, const Value& value) {
  std::vector<T> values;
  for (int y = 0; y < size.rows(); ++y) {
    for (int x = 0; x < size.width; ++x) values.push_back(T(value(x, y)));
  }
  return values;
}

template <class Value>
Values either_precision(Random& random, const Layers& size, const Value& value) {
  return random.chance(0.5) ? Values(layer<float>(size, value))
                            : Values(layer<double>(size, value));
}

/// Noise, with blocks, long walls or a lattice of rooms over it.
std::vector<std::uint8_t> random_walls(Random& random, const Layers& size) {
  const double noise = random.pick({0.0, 0.0, 0.01, 0.05, 0.15, 0.3, 0.42});
  const int room = random.pick({0, 0, 0, 2, 4, 9});
  const double doors = room == 2 ? 0.7 : 0.15;
  auto walls = layer<std::uint8_t>(size, [&](int x, int y) {
    if (room != 0 && (x % room == 1 || y % room == 1)) return !random.chance(doors);
    return room == 0 && random.chance(noise);
  });
  for (int blocks = random.pick({0, 0, 3, 12}); blocks > 0; --blocks) {
    const Rect block{random.between(0, size.width), random.between(0, int(size.rows())),
                     random.pick({1, 2, 5, size.width / 2}),
                     random.pick({1, 2, 5, size.height / 2})};
    const auto inside =
        layer<std::uint8_t>(size, [&](int x, int y) { return block.contains({x, y}); });
    std::ranges::transform(walls, inside, walls.begin(), std::bit_or());
  }
  return walls;
}

std::vector<double> random_palette(Random& random) {
  return random.pick<std::vector<double>>({{1, 2, 3, 9},
                                           {0.25, 0.5, 1},
                                           {0, 1, 5},
                                           {0},
                                           {3},
                                           {1, 1, 1, 1, 4096},
                                           {0.001, 1, 1e6},
                                           {1e-6, 1e6},
                                           {1, 1.1, 1.7, 2.3, kInfinity}});
}

void add_costs(Random& random, Layers& layers) {
  const std::vector<double> palette = random_palette(random);
  const int patch = random.pick({0, 0, 3, 8});
  const bool any_value = random.chance(0.2);
  layers.costs = either_precision(random, layers, [&](int x, int y) {
    if (any_value) return 10 * random.fraction();
    if (patch == 0) return random.pick(palette);
    return palette[std::size_t((x / patch * 7) ^ (y / patch * 5)) % palette.size()];
  });
}

void add_heights(Random& random, Layers& layers, Rules& rules) {
  const int roughness = random.pick({0, 1, 2});
  layers.heights = either_precision(random, layers, [&](int x, int y) {
    const int ramp = (x + y) / 3;
    return random.chance(0.01) ? std::nan("") : random.between(-roughness, roughness) + ramp;
  });
  rules.max_climb = random.pick({kInfinity, 1.0, 1.0, 2.0});
  rules.max_drop = random.pick({kInfinity, kInfinity, 2.0, 3.0});
}

void add_terrain(Random& random, Layers& layers, Rules& rules, bool may_differ_by_row) {
  rules.moves = random.pick({4, 8, 16});
  rules.walk = random.pick({Walk::distance, Walk::tobler, Walk::naismith});
  rules.max_uphill = random.pick({kInfinity, kInfinity, 23.7});
  rules.max_downhill = random.pick({kInfinity, kInfinity, 18.9});
  rules.z_scale = random.pick({1.0, 1.0, 0.5});
  layers.cell_sizes = {random.pick<CellSize>({{10, 10}, {7, 12}, {5, 3}})};
  if (!may_differ_by_row || random.chance(0.7)) return;
  for (int y = 1; y < layers.height; ++y) {
    layers.cell_sizes.push_back(
        {layers.cell_sizes[0].x + y * 0.05, layers.cell_sizes[0].y + y * 0.01});
  }
}

void add_friction(Random& random, Layers& layers) {
  const std::vector<double> palette = random_palette(random);
  layers.friction =
      either_precision(random, layers, [&](int, int) { return random.pick(palette); });
}

void make_timed(Random& random, Layers& layers) {
  const double share = random.pick({0.0, 0.2, 0.5, 0.9, 1.0});
  layers.timed = true;
  layers.driven = layer<std::uint8_t>(layers, [&](int, int) { return random.chance(share); });
}

/// In no order. Some are not convex, some have a free grade, and some bar level ground.
std::vector<GradeCost> random_walk_table(Random& random, bool has_heights) {
  const double lowest =
      has_heights && random.chance(0.1) ? 0.5 : random.pick({-90.0, -31.0, -10.0, 0.0});
  std::vector<GradeCost> table{{random.pick({20.0, 41.0, 200.0}), 9},
                               {lowest, random.pick({0.0, 0.5, 3.0})}};
  if (random.chance(0.3)) table.push_back(table[0]);
  for (int rows = random.between(0, 5); rows > 0; --rows) {
    const double grade = std::lerp(lowest, table[0].grade, random.fraction());
    table.push_back({grade, 0.3 + std::abs(grade) / 20 + random.fraction()});
  }
  return table;
}

/// From gentle, where a few waves arrive, to so rough that another search takes over.
World random_hills(Random& random) {
  Layers layers{random.pick({127, 128, 129, 200, 320}), 0};
  layers.height = 16'384 / layers.width + random.between(2, 30);
  const double roughness = random.pick({2.2, 3.0, 4.0, 9.0});
  const double walls = random.pick({0.0, 0.05, 0.3});
  auto& heights = layers.heights.emplace<std::vector<float>>();
  for (int cell = 0; cell < layers.width * layers.height; ++cell) {
    heights.push_back(float(int(random.fraction() * roughness)));
    layers.walls.push_back(random.chance(walls) ? 1 : 0);
  }
  return {Grid(std::move(layers)),
          {.moves = 4, .max_climb = 1, .max_drop = random.pick({kInfinity, 2.0})}};
}

unsigned some_shapes(Random& random, unsigned features) {
  if ((features & kShapes) == 0 || ((features & kOrNoShape) != 0 && random.chance(0.5))) return 0;
  const double share = random.pick({0.1, 0.3, 0.6});
  unsigned shapes = 0;
  while (shapes == 0) {
    for (const Feature shape : {kHexagons, kWrapping, kLeaps, kFences, kLinks, kOneWay}) {
      if (random.chance(share)) shapes |= features & shape;
    }
  }
  return shapes;
}

void add_turns(Random& random, const Layers& layers, Rules& rules) {
  rules.turn_cost = random.pick({1.0 / 64, 0.5, 1000.0});
  // The reference is slow over the many states of runs, and a plain turn cost has its own kernel.
  if (layers.width * layers.height > 150 || random.chance(0.3)) return;
  if (random.chance(0.6)) rules.turn_cost = 0;
  // Turns of 30 and 45 degrees then cost fractions that are exact.
  if (random.chance(0.4)) rules.angle_cost = random.pick({0.375, 12.0});
  if (random.chance(0.4)) rules.max_turn = random.pick({0.0, 30.0, 45.0, 60.0, 90.0, 90.0, 135.0});
  if (random.chance(0.4)) rules.min_run = random.pick({2, 2, 3, 4});
  if (random.chance(0.4)) rules.max_run = rules.min_run + random.pick({0, 1, 2, 5});
}

void add_classes(Random& random, Layers& layers, Rules& rules) {
  layers.classes =
      layer<std::uint16_t>(layers, [&](int, int) { return random.pick({0, 0, 0, 1, 2, 4}); });
  rules.class_costs =
      random.chance(0.3) ? std::vector{1.0, 1.0, kInfinity} : random_palette(random);
}

/// The reference is slow over 26 moves, so it has a few hundred cells unless it is `kLarge`.
World random_volume(Random& random, unsigned features, bool flies) {
  const auto has = [&](Feature feature) {
    return (features & feature) != 0 && ((features & kAnyRules) == feature || random.chance(0.4));
  };
  const bool turns = has(kTurns) && random.chance(0.5);
  const int most = turns ? 3 : (features & kSmall) != 0 ? 4 : (features & kLarge) != 0 ? 20 : 6;
  Layers layers{random.between(1, most + 1), random.between(1, most)};
  const bool tiled = (features & kTiled) != 0;
  if (tiled) layers = {random.pick({16, 17, 30, 31}), random.pick({1, 3, 16, 17, 20, 33})};
  layers.depth = random.between(1, tiled ? std::min(40, 600 / layers.height) : most);
  if (most == 6 && random.chance(0.15)) {
    layers = {.width = random.pick({63, 64, 65}), .height = 2, .depth = 2};
  }
  layers.walls = random_walls(random, layers);
  Rules rules{.moves = flies ? random.pick({6, 18, 26, 26}) : random.pick({4, 8, 16})};
  rules.cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always});
  rules.charge = random.pick({Charge::entered, Charge::mean});
  if (random.chance(0.4)) layers.cell_sizes = {random.pick<CellSize>({{1, 2}, {3, 1}, {2, 2}})};
  if (random.chance(0.4)) layers.cell_depth = random.pick({0.5, 2.0, 5.0});
  if (has(kCosts)) add_costs(random, layers);
  if (has(kClasses)) add_classes(random, layers, rules);
  if ((features & kAnalysis) != 0 && random.chance(0.25)) add_friction(random, layers);
  if (has(kHeights)) {
    rules.climb_cost = random.pick({0.0, 0.25, 3.0});
    rules.max_climb = random.pick({kInfinity, kInfinity, kInfinity, 1.0});
    rules.max_uphill = random.pick({kInfinity, kInfinity, kInfinity, 100.0});
    rules.max_downhill = random.pick({kInfinity, kInfinity, kInfinity, 75.0});
  }
  if (flies && has(kBodies)) {
    rules.radius = random.pick({0.0, 0.5, 0.6, 0.75, 1.0, 1.5, 2.3});
    if (random.chance(0.4)) rules.keep_away = {random.pick({2.0, 3.5}), random.pick({1.0, 10.0})};
  }
  if (turns) add_turns(random, layers, rules);
  unsigned shapes = some_shapes(random, features) & ~(kHexagons | kWrapping);
  if (rules.radius > 0) shapes &= ~kFences;
  const int moves = rules.moves;
  add_shapes(random, shapes | (flies ? kWalls : kLinks), layers, rules);
  rules.moves = moves;
  return {Grid(std::move(layers)), rules};
}

/// Columns of any height, with tunnels through them and blocks in the air.
World random_blocks(Random& random, unsigned features) {
  const auto has = [&](Feature feature) { return (features & feature) != 0 && random.chance(0.4); };
  const int most = (features & kSmall) != 0 ? 4 : 7;
  Layers layers{random.chance(0.05) ? 65 : random.between(1, most), random.between(1, most)};
  layers.depth = random.between(1, layers.width > most ? 4 : 10);
  const double noise = random.pick({0.0, 0.05, 0.2});
  const int relief = random.between(0, *layers.depth);
  std::vector<int> ground(std::size_t(layers.width) * std::size_t(layers.height));
  for (int& height : ground) height = random.between(0, relief);
  layers.walls = layer<std::uint8_t>(layers, [&](int x, int y) {
    const int column = y % layers.height * layers.width + x;
    return (y / layers.height < ground[std::size_t(column)]) != random.chance(noise);
  });
  Rules rules{.moves = random.pick({4, 6, 8, 8, 26})};
  rules.cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always});
  rules.charge = random.pick({Charge::entered, Charge::mean});
  rules.headroom = random.pick({1, 1, 2, 2, 3, 50});
  rules.max_climb = random.pick({0.0, 1.0, 2.0, 4.0, 100.0});
  rules.max_drop = random.pick({0.0, 1.0, 3.0, kInfinity, kInfinity});
  if (random.chance(0.3)) layers.cell_sizes = {random.pick<CellSize>({{1, 2}, {3, 1}, {9, 9}})};
  if (random.chance(0.3)) layers.cell_depth = random.pick({0.5, 2.0});
  if (rules.moves == 8 && layers.cell_sizes.empty() && random.chance(0.3)) {
    rules.diagonal_cost = random.pick({1.0, 1.5});
  }
  if (has(kCosts)) add_costs(random, layers);
  if (has(kClasses)) add_classes(random, layers, rules);
  if (has(kAnalysis)) add_friction(random, layers);
  if (has(kHeights)) rules.climb_cost = random.pick({0.25, 3.0});
  if (has(kTerrain)) {
    rules.walk = random.pick({Walk::distance, Walk::tobler, Walk::naismith});
    rules.max_uphill = random.pick({kInfinity, 100.0, 250.0});
    rules.max_downhill = random.pick({175.0, 400.0});
    if (rules.walk == Walk::distance) rules.walk_table = random_walk_table(random, false);
  }
  if (has(kTurns)) add_turns(random, layers, rules);
  if (has(kWrapping)) layers.wrap = Wrap::x;
  if (has(kLinks)) add_shapes(random, kLinks, layers, rules);
  return {Grid(std::move(layers)), rules};
}

World any_world(Random& random, unsigned features) {
  if (features == kHills) return random_hills(random);
  if ((features & kVolume) != 0) return random_volume(random, features, true);
  if ((features & kBlocks) != 0) return random_blocks(random, features);
  const bool anywhere = (features & kOrVolume) != 0;
  if (anywhere && random.chance(0.25)) {
    return random.chance(0.25) ? random_blocks(random, features)
                               : random_volume(random, features, random.chance(0.8));
  }
  const auto has = [&](Feature feature) {
    return (features & feature) != 0 && ((features & kAnyRules) == feature || random.chance(0.4));
  };
  Layers layers{random.pick({1, 2, 5, 9, 17, 33, 63, 64, 65, 130}), random.between(1, 14)};
  if (random.chance(0.5)) std::swap(layers.width, layers.height);
  if ((features & kSmall) != 0) layers = {random.between(1, 10), random.between(2, 10)};
  if ((features & kLarge) != 0) layers = {random.between(40, 150), random.between(40, 150)};
  if ((features & kTiled) != 0) {
    const auto side = [&] { return random.pick({64, 65, 126, 127, random.between(64, 220)}); };
    layers = {side(), side()};
  }
  if ((features & kWide) != 0) {
    layers = {random.pick({128, 256, random.between(100, 300)}), random.between(64, 130)};
    if (random.chance(0.3)) std::swap(layers.width, layers.height);
  }
  const unsigned shapes = some_shapes(random, features);
  random_lattice(random, shapes, layers);
  layers.walls = random_walls(random, layers);

  Rules rules;
  rules.moves = random.pick({4, 8, 8});
  rules.cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always});
  rules.charge = random.pick({Charge::entered, Charge::mean});
  if (has(kCosts)) add_costs(random, layers);
  if (has(kHeights)) add_heights(random, layers, rules);
  if (has(kClasses)) add_classes(random, layers, rules);
  const bool analysis = (features & kAnalysis) != 0;
  if (analysis && random.chance(0.25)) add_friction(random, layers);
  if (analysis && (features & kTiled) == 0 && random.chance(0.1))
    rules.climb_cost = random.pick({0.25, 3.0});
  const bool body = has(kBodies);
  const bool only_square = body && analysis && random.chance(0.3);
  if (has(kTerrain)) {
    add_terrain(random, layers, rules, !body || only_square);
    if (analysis && random.chance(0.4)) rules.moves = 32;
    if (analysis && random.chance(0.4)) {
      rules.walk = Walk::distance;
      rules.walk_table = random_walk_table(random, layers.heights.index() != 0);
    }
  } else if (rules.moves == 8 && random.chance(0.25)) {
    rules.diagonal_cost = random.pick({1.0, 1.25, 1.5, 2.0});
  }
  // Paces are those of level ground, which a table must then price.
  const bool prices_level =
      std::ranges::all_of(rules.walk_table, [](GradeCost row) { return row.cost > 0; }) &&
      (rules.walk_table.empty() || rules.walk_table[1].grade <= 0);
  if (analysis && prices_level && random.chance(0.25)) make_timed(random, layers);
  if (only_square) {
    rules.agent_size = random.pick({2, 3});
  } else if (body) {
    const double cell = layers.cell_sizes.empty() ? 1 : layers.cell_sizes[0].x;
    rules.agent_size = random.pick({1, 1, 2, 3});
    rules.radius = cell * random.pick({0.0, 0.0, 0.0, 0.5, 0.6, 1.0, 1.5, 2.3});
    if (random.chance(0.3))
      rules.keep_away = {cell * random.pick({2.0, 3.5}), random.pick({1.0, 10.0})};
  }
  if (has(kTurns)) add_turns(random, layers, rules);
  if (shapes != 0) add_shapes(random, shapes, layers, rules);
  return {Grid(std::move(layers)), rules};
}

}  // namespace

World random_world(Random& random, unsigned features) {
  while (true) {
    World world = any_world(random, features);
    if (!Reference(world.grid, world.rules).standing_cells().empty()) return world;
  }
}

Grid grid_of(std::initializer_list<std::string_view> rows) {
  Layers layers{int(rows.begin()->size()), int(rows.size())};
  const auto mark = [&](int x, int y) { return rows.begin()[y][std::size_t(x)]; };
  layers.walls = layer<std::uint8_t>(layers, [&](int x, int y) { return mark(x, y) == '#'; });
  const auto has_digit = [](std::string_view row) {
    return row.find_first_of("0123456789") != std::string_view::npos;
  };
  if (std::ranges::any_of(rows, has_digit)) {
    layers.costs = layer<double>(
        layers, [&](int x, int y) { return mark(x, y) < '0' ? 1 : mark(x, y) - '0'; });
  }
  return Grid(std::move(layers));
}

}  // namespace wayfield::test
