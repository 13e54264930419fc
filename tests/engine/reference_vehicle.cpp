#include "engine/reference_vehicle.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <queue>

#include "base/access.hpp"
#include "engine/reference.hpp"
#include "model/vehicle.hpp"

namespace wayfield::test {
namespace {

/// Its imaginary part is to the north.
using Place = std::complex<double>;
constexpr double kRadians = std::numbers::pi / 180;
constexpr unsigned kFacings = 16;

Place place_of(CellPose pose) { return {pose.x, -pose.y}; }

double gap_from_side(Place point, Place a, Place b) {
  const double share = a == b ? 0 : std::clamp(((point - a) / (b - a)).real(), 0.0, 1.0);
  return std::sqrt(std::norm(point - a - (b - a) * share));
}

/// Clips a side to a box about the origin, whose corner is at `tip`.
bool enters_box(Place a, Place b, Place tip) {
  double begin = 0;
  double end = 1;
  for (const auto& [from, by, half] :
       {std::array{a.real(), (b - a).real(), tip.real()}, {a.imag(), (b - a).imag(), tip.imag()}}) {
    if (by == 0 && std::abs(from) > half) return false;
    if (by == 0) continue;
    begin = std::max(begin, std::min((-half - from) / by, (half - from) / by));
    end = std::min(end, std::max((-half - from) / by, (half - from) / by));
  }
  return begin <= end;
}

bool faces(unsigned heading, std::optional<double> degrees) {
  return !degrees || detail::nearest_heading(*degrees) == heading;
}

bool overlaps_box(const Rules& body, CellPose pose, Place middle, Place tip) {
  const std::array tips{tip, std::conj(tip), -tip, -std::conj(tip), tip};
  const Place way = std::polar(1.0, pose.heading * kRadians);
  const std::size_t count = std::max<std::size_t>(1, body.footprint.size());
  const auto corner = [&](std::size_t i) {
    const Point own = body.footprint.empty() ? Point{} : body.footprint[i % count];
    return place_of(pose) + way * Place(own.x, own.y) - middle;
  };
  bool around = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Place a = corner(i);
    const Place b = corner(i + 1);
    if (enters_box(a, b, tip)) return true;
    around ^=
        (a.imag() > 0) != (b.imag() > 0) && a.real() > a.imag() * (b - a).real() / (b - a).imag();
    if (body.radius == 0) continue;
    for (std::size_t side = 0; side < 4; ++side) {
      if (std::min(gap_from_side(tips[side], a, b), gap_from_side(a, tips[side], tips[side + 1])) <
          body.radius)
        return true;
    }
  }
  return around;
}

/// Whether a body lies on both sides of a fence.
bool straddles(const Rules& body, CellPose pose, Fence fence, double slack) {
  const Place from(fence.from.x, -fence.from.y);
  const Place way = Place(fence.to.x, -fence.to.y) - from;
  const Place tip = Place(std::abs(way.imag()), std::abs(way.real())) * (0.5 - slack);
  return overlaps_box(body, pose, from + way * (0.5 + slack), tip) &&
         overlaps_box(body, pose, from + way * (0.5 - slack), tip);
}

Cell cell_of(CellPose pose) { return {int(std::lround(pose.x)), int(std::lround(pose.y))}; }

/// For a very short way, which the fences and one-way cells of a grid may bar.
bool may_go(const Grid& grid, CellPose one, CellPose next) {
  const Cell from = cell_of(one);
  const Cell to = cell_of(next);
  if (from != to) return (from.x != to.x && from.y != to.y) || !grid.fenced(from, to);
  const double gains[] = {0, next.x - one.x, next.y - one.y, one.x - next.x, one.y - next.y};
  return gains[std::size_t(grid.one_way_at(from))] > -1e-9;
}

}  // namespace

bool overlaps(const Rules& body, CellPose pose, Cell cell, double slack) {
  return overlaps_box(body, pose, Place(cell.x, -cell.y), {0.5 - slack, 0.5 - slack});
}

CellPose pose_between(CellPose one, CellPose next, double share) {
  const double turn = std::remainder(next.heading - one.heading, 360);
  const Place along = std::abs(turn) < 1e-7 ? share
                                            : (std::polar(1.0, turn * kRadians * share) - 1.0) /
                                                  (std::polar(1.0, turn * kRadians) - 1.0);
  const Place place = place_of(one) + (place_of(next) - place_of(one)) * along;
  return {place.real(), -place.imag(), one.heading + turn * share};
}

Yard::Yard(const World& world, const std::vector<Cell>& blocked)
    : grid_(world.grid.clone()),
      fences_(grid_.fences()),
      rules_(world.rules),
      width_(world.grid.width()),
      height_(world.grid.height()),
      size_(world.grid.cell_size(0).x) {
  const Reference plain(world.grid,
                        {.class_costs = rules_.class_costs, .keep_away = rules_.keep_away});
  charges_.reserve(std::size_t(width_) * std::size_t(height_));
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      charges_.push_back(plain.stands({x, y}) ? plain.charge({x, y}) + plain.friction({x, y})
                                              : kInfinity);
    }
  }
  for (const Cell cell : blocked) charges_[index_of(cell)] = kInfinity;
}

std::size_t Yard::index_of(Cell cell) const {
  return std::size_t(cell.y) * std::size_t(width_) + std::size_t(cell.x);
}

bool Yard::is_open(Cell cell) const {
  return Rect{0, 0, width_, height_}.contains(cell) && charges_[index_of(cell)] < kInfinity;
}

bool Yard::is_clear(CellPose pose, double slack) const {
  Rules body{.radius = rules_.radius / size_, .footprint = rules_.footprint};
  double reach = 0;
  for (Point& corner : body.footprint) {
    corner = {corner.x / size_, corner.y / size_};
    reach = std::max(reach, std::hypot(corner.x, corner.y));
  }
  const int cells = int(reach + body.radius) + 2;
  for (int y = int(pose.y) - cells; y <= int(pose.y) + cells; ++y) {
    for (int x = int(pose.x) - cells; x <= int(pose.x) + cells; ++x) {
      if (is_open({x, y})) continue;
      if (std::max(std::abs(x - pose.x), std::abs(y - pose.y)) < 0.5 + 1e-7) return false;
      if (overlaps(body, pose, {x, y}, slack)) return false;
    }
  }
  return std::ranges::none_of(fences_, [&](Fence fence) {
    return std::hypot(fence.from.x - pose.x, fence.from.y - pose.y) < cells &&
           straddles(body, pose, fence, slack);
  });
}

Yard::Costs Yard::poses_at(const std::vector<Cell>& cells, std::optional<double> heading) const {
  Costs costs(charges_.size() * kFacings, kInfinity);
  for (const Cell cell : cells) {
    for (unsigned facing = 0; facing < kFacings; ++facing) {
      const double degrees = detail::angle_of_heading(facing) / kRadians;
      if (faces(facing, heading) && is_clear({double(cell.x), double(cell.y), degrees}, 1e-6))
        costs[index_of(cell) * kFacings + facing] = 0;
    }
  }
  return costs;
}

Yard::Costs Yard::spread(Costs costs, bool backward) const {
  const detail::Vehicle vehicle(rules_, size_);
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  for (std::size_t pose = 0; pose < costs.size(); ++pose) {
    if (costs[pose] < kInfinity) frontier.emplace(costs[pose], pose);
  }
  // The ends at which a fence or a one-way cell bars each motion.
  std::vector<bool> barred(charges_.size() * vehicle.drives().size());
  const detail::GridData& cells = *detail::Access::inside(grid_);
  for (detail::Sides side = 1; side != 0; side = detail::Sides(side << 1)) {
    std::vector<detail::Stencil> stencils;
    detail::for_each_cell(cells.shape.whole(), [&](Cell cell) {
      if ((cells.sides_at(cell) & side) == 0) return;
      if (stencils.empty()) stencils = vehicle.barred_by(side);
      for (std::size_t number = 0; number < stencils.size(); ++number) {
        for (const Rect row : stencils[number]) {
          for (int x = row.x; x < row.x + row.width; ++x) {
            const Cell end{cell.x - x, cell.y - row.y};
            if (is_open(end)) barred[number * charges_.size() + index_of(end)] = true;
          }
        }
      }
    });
  }
  const auto price_of = [&](const detail::Drive& drive, Cell end) {
    for (const Rect row : drive.swept) {
      for (int x = row.x; x < row.x + row.width; ++x) {
        if (!is_open({end.x + x, end.y + row.y})) return kInfinity;
      }
    }
    double price = drive.steering_cost;
    for (const auto [cell, length] : drive.passings) {
      price += length * size_ * drive.gear * charges_[index_of({end.x + cell.x, end.y + cell.y})];
    }
    return price;
  };
  while (!frontier.empty()) {
    const auto [cost, pose] = frontier.top();
    frontier.pop();
    if (cost > costs[pose]) continue;
    const Cell cell{int(pose / kFacings) % width_, int(pose / kFacings) / width_};
    const auto heading = unsigned(pose % kFacings);
    for (const unsigned number : backward ? vehicle.into(heading) : vehicle.out_of(heading)) {
      const detail::Drive& drive = vehicle.drives()[number];
      const int sign = backward ? -1 : 1;
      const Cell other{cell.x + sign * drive.offset.x, cell.y + sign * drive.offset.y};
      if (!is_open(other)) continue;
      const std::size_t next = index_of(other) * kFacings + (backward ? drive.from : drive.to);
      const Cell end = backward ? cell : other;
      if (costs[next] <= cost || barred[number * charges_.size() + index_of(end)]) continue;
      const double sum = cost + price_of(drive, end);
      if (sum < costs[next]) frontier.emplace(costs[next] = sum, next);
    }
  }
  return costs;
}

double Yard::least_at(const Costs& costs, Cell cell, std::optional<double> heading) const {
  double least = kInfinity;
  for (unsigned facing = 0; facing < kFacings; ++facing) {
    if (faces(facing, heading)) least = std::min(least, costs[index_of(cell) * kFacings + facing]);
  }
  return least;
}

double Yard::cost(const Query& query) const {
  Costs costs = spread(poses_at(query.starts, query.start_heading));
  for (const Cell via : query.via) {
    for (std::size_t pose = 0; pose < costs.size(); ++pose) {
      if (pose / kFacings != index_of(via)) costs[pose] = kInfinity;
    }
    costs = spread(std::move(costs));
  }
  double least = kInfinity;
  for (const Cell goal : query.goals)
    least = std::min(least, least_at(costs, goal, query.goal_heading));
  return least;
}

void Yard::verify(const Route& route, const Query& query) const {
  const std::vector<CellPose>& poses = route.poses;
  ASSERT_FALSE(poses.empty());
  const auto expect_at = [](CellPose pose, Cell cell, std::optional<double> degrees) {
    EXPECT_EQ(place_of(pose), Place(cell.x, -cell.y));
    if (degrees) {
      EXPECT_LT(std::abs(std::remainder(pose.heading - *degrees, 360)), 13.3);
    }
  };
  expect_at(poses.front(), route.path.front(), query.start_heading);
  expect_at(poses.back(), route.path.back(), query.goal_heading);
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    const Cell last = route.path[i - 1];
    EXPECT_EQ(std::max(std::abs(route.path[i].x - last.x), std::abs(route.path[i].y - last.y)), 1);
  }

  constexpr int kSamples = 64;
  double cost = 0;
  double doubt = 1e-9;  // What the samples cannot tell where the charge changes.
  bool was_spinning = false;
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const CellPose one = poses[i - 1];
    const Place chord = place_of(poses[i]) - place_of(one);
    const double turn = std::remainder(poses[i].heading - one.heading, 360) * kRadians;
    const double length = std::abs(chord) * (turn == 0 ? 1 : turn / 2 / std::sin(turn / 2));
    ASSERT_TRUE(length <= 0.5 + 1e-9 && (length > 1e-9 || std::abs(turn) > 1e-9)) << i;
    ASSERT_TRUE(one.heading >= 0 && one.heading < 360) << i;
    ASSERT_LE(std::abs(turn) * *rules_.turn_radius / size_, length * (1 + 1e-6) + 1e-9) << i;
    const Place way = std::polar(one.reverse ? -1.0 : 1.0, one.heading * kRadians + turn / 2);
    ASSERT_LT(std::abs(chord - way * std::abs(chord)), 1e-6) << "it slips at " << i;
    ASSERT_TRUE(!one.reverse || rules_.reverse_cost) << i;

    const double weight = length / kSamples * size_ * (one.reverse ? *rules_.reverse_cost : 1);
    double last = -1;
    CellPose before = one;
    for (int sample = 0; sample <= kSamples; ++sample) {
      const CellPose pose = pose_between(one, poses[i], double(sample) / kSamples);
      ASSERT_TRUE(sample % 16 != 0 || is_clear(pose, 2e-6)) << "it collides at " << i;
      ASSERT_TRUE(may_go(grid_, std::exchange(before, pose), pose)) << "it is barred at " << i;
      const double charge = charges_[index_of(cell_of(pose))];
      if (sample != 0) cost += weight * charge;
      if (sample != 0) doubt += weight * std::abs(charge - last);
      last = charge;
    }
    if (!std::exchange(was_spinning, length == 0) && length == 0) cost += rules_.turn_cost;
    cost += rules_.angle_cost * std::abs(turn) / (90 * kRadians);
  }
  EXPECT_NEAR(route.cost, cost, doubt + 1e-9 * cost + (doubt > 1e-9 ? 0.002 * cost : 0));
}

}  // namespace wayfield::test
