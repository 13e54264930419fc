#include "engine/visibility_graph.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfield::test {
namespace {

constexpr std::int64_t kParts = 1024;

bool among(const std::vector<Cell>& cells, Cell cell) {
  return std::ranges::find(cells, cell) != cells.end();
}

std::int64_t floor_of(std::int64_t over, std::int64_t under) {
  return over / under - (over % under < 0 ? 1 : 0);
}

/// The one, two or four cells that touch a point, given as fractions of parts.
std::vector<Cell> touching(std::int64_t x, std::int64_t y, std::int64_t under = 1) {
  std::vector<Cell> cells;
  under *= kParts;
  for (auto row = floor_of(y - 1, under); row <= floor_of(y, under); ++row) {
    for (auto column = floor_of(x - 1, under); column <= floor_of(x, under); ++column) {
      cells.push_back({int(column), int(row)});
    }
  }
  return cells;
}

}  // namespace

VisibilityGraph::VisibilityGraph(const World& world, std::vector<Cell> blocked)
    : grid_(world.grid),
      rules_(world.rules),
      blocked_(std::move(blocked)),
      charge_(grid_.cost_at({0, 0})) {}

VisibilityGraph::Exact VisibilityGraph::exact(Point point) {
  return {std::llround((point.x + 0.5) * kParts), std::llround((point.y + 0.5) * kParts)};
}

Cell VisibilityGraph::wrapped(Cell cell) const {
  if (wraps_x(grid_.wrap())) cell.x -= int(floor_of(cell.x, grid_.width())) * grid_.width();
  if (wraps_y(grid_.wrap())) cell.y -= int(floor_of(cell.y, grid_.height())) * grid_.height();
  return cell;
}

bool VisibilityGraph::open(Cell cell) const {
  return !grid_.blocked(wrapped(cell)) && !among(blocked_, wrapped(cell));
}

bool VisibilityGraph::fenced(Cell from, Cell to) const {
  return grid_.has_fences() && grid_.fenced(wrapped(from), wrapped(to));
}

bool VisibilityGraph::steps(Cell from, Cell to) const {
  if (!open(to)) return false;
  if (from.x == to.x || from.y == to.y) return !fenced(from, to);
  const auto by_fence = [&](Cell side) { return fenced(from, side) || fenced(side, to); };
  return rules_.cut_corners == CutCorners::always &&
         !(by_fence({from.x, to.y}) && by_fence({to.x, from.y}));
}

void VisibilityGraph::spread(Cells& cells, const Cells& around) const {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const Cell other : around) {
      if (!among(cells, other) && steps(cells[i], other)) cells.push_back(other);
    }
  }
}

VisibilityGraph::Cells VisibilityGraph::follow(Exact from, Exact to, Cells cells,
                                               Cells* touched) const {
  // Time runs from 0 to `end`, and is even wherever the leg meets a border.
  const Exact by{to.x - from.x, to.y - from.y};
  const std::int64_t end =
      2 * std::max<std::int64_t>(std::abs(by.x), 1) * std::max<std::int64_t>(std::abs(by.y), 1);
  const auto cells_at = [&](std::int64_t time) {
    return touching(from.x * end + by.x * time, from.y * end + by.y * time, end);
  };
  const auto next_border = [&](std::int64_t start, std::int64_t along, std::int64_t now) {
    if (along == 0) return end;
    if (along < 0) start = -start;
    const std::int64_t pace = end / std::abs(along);
    return ((floor_of(start * pace + now, kParts * pace) + 1) * kParts - start) * pace;
  };
  for (std::int64_t now = 0; !cells.empty();) {
    spread(cells, cells_at(now));
    if (touched != nullptr) touched->insert(touched->end(), cells.begin(), cells.end());
    if (now == end) break;
    const Cells ahead = cells_at(now + 1);
    std::erase_if(cells, [&](Cell cell) { return !among(ahead, cell); });
    now = std::min({end, next_border(from.x, by.x, now), next_border(from.y, by.y, now)});
  }
  return cells;
}

double VisibilityGraph::cost_of(Exact from, Exact to) const {
  const CellSize size = grid_.cell_size();
  return std::hypot(double(to.x - from.x) * size.x, double(to.y - from.y) * size.y) / kParts *
         charge_;
}

bool VisibilityGraph::sees(Cell from, Cell by) const {
  return open(from) && !follow(exact({1.0 * from.x, 1.0 * from.y}),
                               exact({1.0 * from.x + by.x, 1.0 * from.y + by.y}), {from})
                            .empty();
}

std::vector<VisibilityGraph::Exact> VisibilityGraph::corners() const {
  std::vector<Exact> corners;
  for (int y = 0; y < grid_.height() + (wraps_y(grid_.wrap()) ? 0 : 1); ++y) {
    for (int x = 0; x < grid_.width() + (wraps_x(grid_.wrap()) ? 0 : 1); ++x) {
      const Cell ring[] = {{x, y}, {x - 1, y}, {x - 1, y - 1}, {x, y - 1}, {x, y}};
      int walls = 0;
      bool fences = false;
      for (int i = 0; i < 4; ++i) {
        walls += open(ring[i]) ? 0 : 1;
        fences = fences || fenced(ring[i], ring[i + 1]) || fenced(ring[i + 1], ring[i]);
      }
      const bool pinched = walls == 2 && open(ring[0]) == open(ring[2]);
      if (walls == 1 || pinched || fences) corners.push_back({x * kParts, y * kParts});
    }
  }
  return corners;
}

std::vector<double> VisibilityGraph::costs(const std::vector<End>& starts,
                                           const std::vector<End>& goals) const {
  struct State {
    Exact point;
    Cell cell;
    double cost = kInfinity;
    bool done = false;
  };
  std::vector<State> states;
  const auto add = [&](End end, double cost) {
    states.push_back(
        {exact({end.cell.x + end.offset.x, end.cell.y + end.offset.y}), end.cell, cost});
  };
  for (const End goal : goals) add(goal, kInfinity);
  for (const End start : starts) add(start, open(start.cell) ? 0 : kInfinity);
  const std::size_t first_link = states.size();
  for (const Link& link : grid_.links()) {
    add({link.from}, kInfinity);
    add({link.to}, kInfinity);
  }
  for (const Exact corner : corners()) {
    for (const Cell cell : touching(corner.x, corner.y)) {
      if (open(cell)) states.push_back({corner, cell});
    }
  }

  const Cell images{wraps_x(grid_.wrap()) ? 2 : 0, wraps_y(grid_.wrap()) ? 2 : 0};
  for (;;) {
    const auto least = std::ranges::min_element(
        states, {}, [](const State& state) { return state.done ? kInfinity : state.cost; });
    if (least->done || least->cost == kInfinity) break;
    least->done = true;
    const State from = *least;
    const auto end = std::size_t(least - states.begin()) - first_link;
    if (end / 2 < grid_.links().size() && (end % 2 == 0 || !grid_.links()[end / 2].one_way)) {
      State& other = states[first_link + (end ^ 1)];
      if (open(other.cell))
        other.cost = std::min(other.cost, from.cost + grid_.links()[end / 2].cost);
    }
    for (State& to : states) {
      for (int row = -images.y; row <= images.y && !to.done; ++row) {
        for (int column = -images.x; column <= images.x; ++column) {
          const Cell shift{column * grid_.width(), row * grid_.height()};
          const Exact point{to.point.x + shift.x * kParts, to.point.y + shift.y * kParts};
          const double cost = from.cost + cost_of(from.point, point);
          if (cost < to.cost && among(follow(from.point, point, {from.cell}),
                                      {to.cell.x + shift.x, to.cell.y + shift.y})) {
            to.cost = cost;
          }
        }
      }
    }
  }
  std::vector<double> costs(goals.size());
  for (std::size_t i = 0; i < costs.size(); ++i) costs[i] = states[i].cost;
  return costs;
}

void VisibilityGraph::verify(const Route& route) const {
  ASSERT_FALSE(route.points.empty());
  EXPECT_TRUE(route.exact);
  double cost = 0;
  Cells cells{route.path.front()};
  Cells touched = cells;
  Exact from = exact(route.points.front());
  Point shift{};  // From the map to the image that the legs have come to.
  auto link = route.links.begin();
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Point last = route.points[i - 1];
    const Point point = route.points[i];
    ASSERT_TRUE(point.x >= -0.5 && point.x <= grid_.width() - 0.5 && point.y >= -0.5 &&
                point.y <= grid_.height() - 0.5);
    const auto on_edge = [&](Point at) {
      return at.x == -0.5 || at.y == -0.5 || at.x == grid_.width() - 0.5 ||
             at.y == grid_.height() - 0.5;
    };
    const bool jumped = std::ranges::binary_search(route.breaks, i - 1);
    if (jumped && on_edge(point)) {
      shift = {shift.x + std::round(last.x - point.x), shift.y + std::round(last.y - point.y)};
    } else if (jumped) {
      ASSERT_NE(link, route.links.end());
      const Cell entry = route.path[link->step];
      const Cell exit = route.path[link->step + 1];
      const Link taken = grid_.links()[link++->link];
      EXPECT_TRUE((taken.from == entry && taken.to == exit) ||
                  (!taken.one_way && taken.from == exit && taken.to == entry));
      EXPECT_TRUE(last == Point(entry.x, entry.y) && point == Point(exit.x, exit.y));
      cost += taken.cost;
      touched.push_back(exit);
      cells = {exit};
      from = exact(point);
      shift = {};
    } else if (const Exact to = exact({point.x + shift.x, point.y + shift.y});
               !on_edge(point) ||
               (point.x - std::floor(point.x) == 0.5 && point.y - std::floor(point.y) == 0.5)) {
      cells = follow(from, to, cells, &touched);
      ASSERT_FALSE(cells.empty()) << "leg " << i << " is barred";
      cost += cost_of(std::exchange(from, to), to);
    }
  }
  EXPECT_EQ(link, route.links.end());
  EXPECT_EQ(wrapped(cells.front()), route.path.back());
  EXPECT_NEAR(cost, route.cost, 1e-9 * cost);

  for (Cell& cell : touched) cell = wrapped(cell);
  Rules stepping = rules_;
  stepping.moves = 8;
  EXPECT_EQ(Pathfinder::unprepared(grid_, stepping).first_blocked(route.path, blocked_),
            std::nullopt);
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    EXPECT_TRUE(among(touched, route.path[i])) << "no leg passes cell " << i;
    if (std::ranges::binary_search(route.links, i - 1, {}, &LinkTaken::step)) continue;
    const Cell by = grid_.offset(route.path[i - 1], route.path[i]);
    EXPECT_EQ(std::max(std::abs(by.x), std::abs(by.y)), 1) << "step " << i;
  }
}

unsigned any_shapes(Random& random) {
  return (random.chance(0.3) ? kFences : kWalls) | (random.chance(0.3) ? kLinks : kWalls) |
         (random.chance(0.2) ? kWrapping : kWalls);
}

std::vector<Cell> open_cells_of(const Grid& grid) {
  std::vector<Cell> cells;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (!grid.blocked({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

std::vector<End> ends_at(const std::vector<Cell>& cells, const std::vector<Point>& offsets) {
  std::vector<End> ends(cells.size());
  for (std::size_t i = 0; i < ends.size(); ++i)
    ends[i] = {cells[i], offsets.empty() ? Point{} : offsets[i]};
  return ends;
}

std::vector<Point> some_offsets(Random& random, std::size_t count) {
  std::vector<Point> offsets(count);
  const auto along = [&] {
    return random.pick({0, 256, -511, 511, random.between(-511, 511)}) / 1024.0;
  };
  for (Point& offset : offsets) offset = {along(), along()};
  return offsets;
}

World random_walls(Random& random, unsigned features) {
  const bool large = (features & kLarge) != 0;
  const bool wraps = (features & kWrapping) != 0;
  // Round a map of two cells, a fence would stand on both sides of each.
  Layers layers{random.between(wraps ? 3 : 1, wraps ? 6 : 12),
                random.between(wraps ? 3 : 1, wraps ? 6 : 12)};
  if (large) layers = {random.pick({64, 65, 100, 128, 150}), random.pick({9, 40, 70})};
  if (random.chance(0.5)) std::swap(layers.width, layers.height);
  if (wraps) layers.wrap = random.pick({Wrap::x, Wrap::y, Wrap::xy});
  if (random.chance(0.25))
    layers.cell_sizes = {random.pick<CellSize>({{2, 3}, {5, 0.5}, {30, 30}})};
  Grid grid(std::move(layers));
  const int cells = grid.width() * grid.height();
  if (random.chance(0.15))
    grid.set_cost({0, 0, grid.width(), grid.height()}, random.pick({0.0, 2.5}));

  const int walls = large ? random.between(0, 6) : int(cells * random.pick({0.0, 0.1, 0.25, 0.45}));
  for (int i = 0; i < walls; ++i) {
    const Cell at = random.cell(grid);
    grid.set_blocked(
        {at.x, at.y, large ? random.pick({1, 5, 70}) : 1, large ? random.pick({1, 3, 20}) : 1},
        true);
  }
  // Staircases have rays that graze many corners.
  for (int stairs = wraps ? 0 : random.between(-1, 2); stairs > 0; --stairs) {
    const Cell size{random.between(1, 3), random.between(1, 2)};
    const int way = random.pick({-1, 1});
    const int thickness = random.between(0, 1);
    Cell at = random.cell(grid);
    for (int i = 0; i < 4; ++i, at = {at.x + way * size.x, at.y + size.y}) {
      grid.set_blocked({at.x, at.y, size.x, size.y + thickness}, true);
    }
  }
  for (int i = (features & kFences) == 0 ? 0 : random.between(1, large ? 6 : cells / 2 + 1); i > 0;
       --i) {
    const Cell from = random.cell(grid);
    const std::vector<Cell> sides = grid.neighbours(from);
    if (!sides.empty()) grid.add_fence({from, random.pick(sides), random.chance(0.3)});
  }
  for (int i = (features & kLinks) == 0 ? 0 : random.pick({1, 3, 12}); i > 0; --i) {
    const Link link{random.cell(grid), random.cell(grid), random.pick({0.0, 0.7, 3.0, 20.0}),
                    random.chance(0.4)};
    if (!grid.link_refusal(link)) grid.add_link(link);
  }
  grid.set_blocked(random.cell(grid), false);
  return {std::move(grid),
          {.moves = kAnyAngle,
           .cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always})}};
}

}  // namespace wayfield::test
