#include "engine/walked_legs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

Point point_along(Point from, Point to, double share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/// The shares of a leg at which it crosses a border or a line of centres, with both ends.
std::vector<double> cuts_of(Point from, Point to) {
  std::vector<double> cuts{0, 1};
  for (const auto& [start, end] : {std::pair{from.x, to.x}, std::pair{from.y, to.y}}) {
    for (double line = std::floor(std::min(start, end)); line < std::max(start, end); line += 0.5) {
      if (line > std::min(start, end)) cuts.push_back((line - start) / (end - start));
    }
  }
  std::ranges::sort(cuts);
  return cuts;
}

class Walker {
 public:
  Walker(const Reference& steps, const Rules& rules) : steps_(steps), rules_(rules) {}

  [[nodiscard]] bool touches(Cell cell, Point point) const {
    const auto near = [&](Cell image) {
      return steps_.geometry().wrapped(image) == cell &&
             std::max(std::abs(point.x - image.x), std::abs(point.y - image.y)) <= 0.5 + 1e-9;
    };
    const Cell low{int(std::floor(point.x)), int(std::floor(point.y))};
    return near(low) || near(plus(low, {1, 0})) || near(plus(low, {0, 1})) ||
           near(plus(low, {1, 1}));
  }

  /// Before it is charged. The stretch lies between four centres.
  [[nodiscard]] double walk(Point from, Point to) const {
    const double row = std::floor((from.y + to.y) / 2);
    const double share = (from.y + to.y) / 2 - row;
    const auto size = [&](int y) {
      return steps_.grid().cell_size(std::clamp(y, 0, steps_.grid().height() - 1));
    };
    const CellSize above = size(int(row));
    const CellSize below = size(int(row) + 1);
    const double length = std::hypot((to.x - from.x) * std::lerp(above.x, below.x, share),
                                     (to.y - from.y) * std::lerp(above.y, below.y, share));
    const bool long_enough = std::hypot(to.x - from.x, to.y - from.y) > 1e-3;
    const int strides = steps_.grid().has_heights() && long_enough ? 32 : 1;
    double cost = 0;
    for (int i = 0; i < strides; ++i) {
      const double rise = height(point_along(from, to, (i + 1.0) / strides)) -
                          height(point_along(from, to, 1.0 * i / strides));
      const double slope = rise * strides / length;
      EXPECT_LE(slope, rules_.max_uphill / 100 + 1e-6);
      EXPECT_LE(-slope, rules_.max_downhill / 100 + 1e-6);
      cost += length / strides * pace(slope);
    }
    return cost;
  }

 private:
  [[nodiscard]] double pace(double slope) const {
    if (rules_.walk == Walk::tobler) return 0.6 * std::exp(3.5 * std::abs(slope + 0.05));
    if (rules_.walk == Walk::distance) return 1;
    return 0.72 + slope * (slope > 0 ? 6 : slope < -0.2125 - 1e-7 ? -1.9998 : 1.9998);
  }
  [[nodiscard]] double height(Point point) const {
    return surface_at(steps_, point) * rules_.z_scale;
  }

  const Reference& steps_;
  const Rules& rules_;
};

}  // namespace

double surface_at(const Reference& steps, Point point) {
  const Grid& grid = steps.grid();
  const Cell low{int(std::floor(point.x)), int(std::floor(point.y))};
  const auto at = [&](int x, int y) {
    const Cell cell = steps.geometry().wrapped(plus(low, {x, y}));
    return grid.height_at(
        {std::clamp(cell.x, 0, grid.width() - 1), std::clamp(cell.y, 0, grid.height() - 1)});
  };
  const auto in_row = [&](int y) { return std::lerp(at(0, y), at(1, y), point.x - low.x); };
  return std::lerp(in_row(0), in_row(1), point.y - low.y);
}

Rules in_steps(Rules rules, int moves) {
  rules.moves = moves;
  rules.charge = Charge::mean;
  if (rules.radius > 0) rules.cut_corners = CutCorners::never;
  rules.max_uphill = rules.max_downhill = kInfinity;
  return rules;
}

void verify_leg(const Reference& steps, const Rules& rules, Point from, Point to) {
  const Walker walker(steps, rules);
  const std::vector<double> cuts = cuts_of(from, to);
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if ((cuts[i] - cuts[i - 1]) * std::hypot(to.x - from.x, to.y - from.y) < 2e-7) continue;
    const Point middle = point_along(from, to, (cuts[i - 1] + cuts[i]) / 2);
    EXPECT_TRUE(std::ranges::any_of(steps.standing_cells(),
                                    [&](Cell cell) { return walker.touches(cell, middle); }));
    std::ignore = walker.walk(point_along(from, to, cuts[i - 1]), point_along(from, to, cuts[i]));
  }
}

void verify_walk(const Reference& steps, const Rules& rules, const Route& route) {
  ASSERT_FALSE(route.points.empty());
  ASSERT_LT(steps.path_cost(route), kInfinity);
  const Walker walker(steps, rules);
  EXPECT_TRUE(walker.touches(route.path.front(), route.points.front()));
  EXPECT_TRUE(walker.touches(route.path.back(), route.points.back()));
  // Along a border, a fence may keep the route on the dearer side.
  Range price{0, 0};
  for (const LinkTaken& taken : route.links)
    price.most = price.least += steps.grid().links()[taken.link].cost;
  auto cell = route.path.begin();
  for (std::size_t leg = 0; leg + 1 < route.points.size(); ++leg) {
    if (std::ranges::count(route.breaks, leg) != 0) continue;
    const Point from = route.points[leg];
    const Point to = route.points[leg + 1];
    const std::vector<double> cuts = cuts_of(from, to);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      if ((cuts[i] - cuts[i - 1]) * std::hypot(to.x - from.x, to.y - from.y) < 2e-7) continue;
      const Point middle = point_along(from, to, (cuts[i - 1] + cuts[i]) / 2);
      const auto holds = [&](Cell one) { return steps.stands(one) && walker.touches(one, middle); };
      cell = std::find_if(cell, route.path.end(), holds);
      ASSERT_NE(cell, route.path.end()) << "leg " << leg << " leaves the path";
      Range charges{kInfinity, 0};
      for (int near = 0; near < 9; ++near) {
        const Cell one = steps.geometry().wrapped(plus(*cell, {near % 3 - 1, near / 3 - 1}));
        if (!holds(one)) continue;
        charges = {std::min(charges.least, steps.charge(one)),
                   std::max(charges.most, steps.charge(one))};
      }
      const double walked =
          walker.walk(point_along(from, to, cuts[i - 1]), point_along(from, to, cuts[i]));
      price.least += walked * charges.least;
      price.most += walked * (steps.grid().has_fences() ? charges.most : charges.least);
    }
  }
  const bool even_rows =
      steps.grid().cell_size(0) == steps.grid().cell_size(steps.grid().height() - 1);
  const double share = steps.grid().has_heights() ? 2e-3 : even_rows ? 1e-5 : 1e-3;
  EXPECT_GE(route.cost, price.least * (1 - share));
  EXPECT_LE(route.cost, price.most * (1 + share));
}

}  // namespace wayfield::test
