#include "engine/tangent_graph.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

namespace wayfield::test {
namespace {

double apart(Point one, Point other) { return std::hypot(one.x - other.x, one.y - other.y); }

double gap_to_segment(Point point, Point from, Point to) {
  const Point by{to.x - from.x, to.y - from.y};
  const double squared = std::max(by.x * by.x + by.y * by.y, 1e-300);
  const double share =
      std::clamp(((point.x - from.x) * by.x + (point.y - from.y) * by.y) / squared, 0.0, 1.0);
  return apart(point, {from.x + share * by.x, from.y + share * by.y});
}

/// Points, and the costs of the ways between them.
struct Network {
  std::vector<std::vector<std::pair<std::size_t, double>>> ways;

  std::size_t add() {
    ways.emplace_back();
    return ways.size() - 1;
  }
  void join(std::size_t one, std::size_t other, double cost) {
    ways[one].emplace_back(other, cost);
    ways[other].emplace_back(one, cost);
  }
  [[nodiscard]] std::vector<double> costs_from(std::size_t start) const {
    std::vector<double> costs(ways.size(), kInfinity);
    for (std::set<std::pair<double, std::size_t>> open{{0, start}}; !open.empty();) {
      const auto [cost, node] = open.extract(open.begin()).value();
      if (costs[node] < kInfinity) continue;
      costs[node] = cost;
      for (const auto& [next, more] : ways[node]) open.emplace(cost + more, next);
    }
    return costs;
  }
};

}  // namespace

TangentGraph::TangentGraph(const World& world, const std::vector<Cell>& blocked)
    : grid_(world.grid), radius_(world.rules.radius) {
  const Cell laps{wraps_x(grid_.wrap()) ? 1 : 0, wraps_y(grid_.wrap()) ? 1 : 0};
  const auto [width, height] = std::pair{grid_.width(), grid_.height()};
  for (int y = -laps.y * height; y < (1 + laps.y) * height; ++y) {
    for (int x = -laps.x * width; x < (1 + laps.x) * width; ++x) {
      const auto at = [&](int column, int row) {
        return Cell{(column + width) % width, (row + height) % height};
      };
      const Cell cell = at(x, y);
      const Point most = scaled({x + 0.5, y + 0.5});
      if (grid_.blocked(cell) || std::ranges::count(blocked, cell) != 0)
        boxes_.push_back({scaled({x - 0.5, y - 0.5}), most});
      if (!grid_.has_fences()) continue;
      if ((laps.x != 0 || x + 1 < width) && grid_.fenced(cell, at(x + 1, y)))
        boxes_.push_back({scaled({x + 0.5, y - 0.5}), most});
      if ((laps.y != 0 || y + 1 < height) && grid_.fenced(cell, at(x, y + 1)))
        boxes_.push_back({scaled({x - 0.5, y + 0.5}), most});
    }
  }
}

Point TangentGraph::scaled(Point cells) const {
  return {cells.x * grid_.cell_size().x, cells.y * grid_.cell_size().y};
}

bool TangentGraph::fits(Point centre) const {
  const Point least = scaled({-0.5 - 1e-12, -0.5 - 1e-12});
  const Point most = scaled({grid_.width() - 0.5 + 1e-12, grid_.height() - 0.5 + 1e-12});
  if (centre.x < least.x || centre.y < least.y || centre.x > most.x || centre.y > most.y)
    return false;
  return std::ranges::none_of(boxes_, [&](const Box& box) {
    const double x = centre.x - std::clamp(centre.x, box.least.x, box.most.x);
    const double y = centre.y - std::clamp(centre.y, box.least.y, box.most.y);
    return x * x + y * y < radius_ * radius_ * (1 - 1e-7);
  });
}

bool TangentGraph::clears(Point from, Point to) const {
  if (!fits(from) || !fits(to)) return false;
  return std::ranges::none_of(boxes_, [&](const Box& box) {
    const auto gap = [](double one, double other, double least, double most) {
      return std::max(least - std::max(one, other), std::min(one, other) - most);
    };
    const double outside = std::max(gap(from.x, to.x, box.least.x, box.most.x),
                                    gap(from.y, to.y, box.least.y, box.most.y));
    if (outside > radius_) return false;
    int left = 0;
    for (const Point corner :
         {box.least, box.most, Point{box.least.x, box.most.y}, Point{box.most.x, box.least.y}}) {
      if (gap_to_segment(corner, from, to) < radius_ * (1 - 1e-7)) return true;
      left += int((corner.x - from.x) * (to.y - from.y) > (corner.y - from.y) * (to.x - from.x));
    }
    return outside <= 0 && left % 4 != 0;
  });
}

std::vector<double> TangentGraph::costs(End start, const std::vector<End>& goals) const {
  struct Circle {
    Point centre;
    double radius;
    std::size_t node;                                     ///< Of a point.
    std::vector<std::pair<double, std::size_t>> nodes{};  ///< By their angles.

    [[nodiscard]] Point at(double angle) const {
      return {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
    }
  };
  Network network;
  std::vector<Circle> circles;
  const auto add_point = [&](End end) {
    circles.push_back(
        {scaled({end.cell.x + end.offset.x, end.cell.y + end.offset.y}), 0, network.add()});
    return circles.back().node;
  };
  for (const End goal : goals) add_point(goal);
  const std::size_t first = add_point(start);
  for (const Link& link : grid_.links()) {
    const std::size_t from = add_point({link.from});
    const std::size_t to = add_point({link.to});
    if (!fits(circles[from].centre) || !fits(circles[to].centre)) continue;
    network.ways[from].emplace_back(to, link.cost);
    if (!link.one_way) network.ways[to].emplace_back(from, link.cost);
  }
  std::set<std::pair<double, double>> corners;
  for (const auto& [least, most] : boxes_) {
    corners.insert({{least.x, least.y}, {least.x, most.y}, {most.x, least.y}, {most.x, most.y}});
  }
  for (const auto& [x, y] : corners) circles.push_back({{x, y}, radius_, 0});

  constexpr double kPi = std::numbers::pi;
  const double charge = grid_.cost_at({0, 0});
  const auto node_on = [&](Circle& circle, double angle) {
    if (circle.radius == 0) return circle.node;
    return circle.nodes.emplace_back(std::remainder(angle, 2 * kPi), network.add()).second;
  };
  for (std::size_t i = goals.size(); i < circles.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Circle& one = circles[i];
      Circle& other = circles[j];
      const double toward =
          std::atan2(other.centre.y - one.centre.y, other.centre.x - one.centre.x);
      const double distance = std::max(apart(one.centre, other.centre), 1e-300);
      for (const int crossing : {0, 1}) {
        const double cosine = (one.radius + (2 * crossing - 1) * other.radius) / distance;
        if (cosine > 1 + 1e-12 || (crossing == 1 && other.radius == 0)) continue;
        for (const int side : {-1, 1}) {
          const double angle = toward + side * std::acos(std::min(cosine, 1.0));
          const Point from = one.at(angle);
          const Point to = other.at(angle + crossing * kPi);
          if (!clears(from, to)) continue;
          const std::size_t node = node_on(one, angle);
          network.join(node, node_on(other, angle + crossing * kPi), charge * apart(from, to));
        }
      }
    }
  }
  for (Circle& circle : circles) {
    std::ranges::sort(circle.nodes);
    for (std::size_t i = 0; i < circle.nodes.size(); ++i) {
      const auto [from, node] = circle.nodes[i];
      const auto [to, next] = circle.nodes[(i + 1) % circle.nodes.size()];
      const double sweep = to - from + (i + 1 == circle.nodes.size() ? 2 * kPi : 0);
      bool free = true;
      for (int part = 1; free && part * 0.01 < sweep; ++part)
        free = fits(circle.at(from + part * 0.01));
      if (free) network.join(node, next, charge * radius_ * sweep);
    }
  }
  std::vector<double> costs = network.costs_from(first);
  costs.resize(goals.size());
  return costs;
}

void TangentGraph::verify_room(const Route& route) const {
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    if (std::ranges::binary_search(route.breaks, i - 1)) continue;
    EXPECT_TRUE(clears(scaled(route.points[i - 1]), scaled(route.points[i]))) << "leg " << i;
  }
}

void TangentGraph::verify(const Route& route) const {
  ASSERT_FALSE(route.points.empty());
  EXPECT_FALSE(route.exact);
  verify_room(route);
  double cost = 0;
  for (const LinkTaken& taken : route.links) cost += grid_.links()[taken.link].cost;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    if (std::ranges::binary_search(route.breaks, i - 1)) continue;
    const Point from = scaled(route.points[i - 1]);
    const Point to = scaled(route.points[i]);
    cost += grid_.cost_at({0, 0}) * apart(from, to);
  }
  EXPECT_NEAR(route.cost, cost, 1e-9 * cost);
  EXPECT_LE(apart(route.points.back(), Point(route.path.back().x, route.path.back().y)), 0.71);
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    EXPECT_FALSE(grid_.blocked(route.path[i]));
    if (std::ranges::binary_search(route.links, i - 1, {}, &LinkTaken::step)) continue;
    const Cell by = grid_.offset(route.path[i - 1], route.path[i]);
    EXPECT_EQ(std::max(std::abs(by.x), std::abs(by.y)), 1) << "step " << i;
  }
}

}  // namespace wayfield::test
