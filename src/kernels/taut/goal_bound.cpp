#include "kernels/taut/goal_bound.hpp"

namespace wayfield::detail {

void GoalBound::Beacon::include(Point point, double rest) {
  least = {std::min(least.x, point.x), std::min(least.y, point.y)};
  most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  onward = std::min(onward, rest);
}

void GoalBound::assign(const GridData& grid, const Task& task, double unit) {
  const CellSize size = grid.cell_size(0);
  const Point share{size.x / std::max(size.x, size.y), size.y / std::max(size.x, size.y)};
  sizes_ = {{{share.x * share.x, share.y * share.y}, {share.y * share.y, share.x * share.x}}};
  period_ = {wraps_x(grid.wrap) ? grid.shape.width : kInfinity,
             wraps_y(grid.wrap) ? grid.shape.height : kInfinity};
  beacons_.clear();
  single_ = false;
  if (task.goals == nullptr || !task.estimating) return;

  Beacon goals;
  for (const Spot spot : task.goal_spots) goals.include(point_of(spot), 0);
  if (task.goal_spots.empty()) {
    const Rect box = task.goals->box();
    goals.include(point_of({{box.x, box.y}}), 0);
    goals.include(point_of({{right(box) - 1, bottom(box) - 1}}), 0);
  }
  beacons_.push_back(goals);
  if (!grid.link_ends.empty()) add_links(grid, task.backward, unit);
  single_ = beacons_.size() == 1 && goals.least == goals.most && !grid.wraps();
  for (std::size_t i = 0; i < Frame::kCount; ++i) goals_[i] = Frame(i).from_map(goals.least);
}

void GoalBound::add_links(const GridData& grid, bool backward, double unit) {
  const Beacon goals = beacons_[0];
  // Only a link that is cheaper than the straight line between its ends can beat the bound.
  const auto for_each_shortcut = [&](const auto& visit) {
    for (const Link& link : grid.links) {
      const Point entry = point_of({backward ? link.to : link.from});
      const Point exit = point_of({backward ? link.from : link.to});
      if (!(link.cost / unit < gap({exit, exit}, entry, entry))) continue;
      visit(entry, link.cost / unit, gap(goals, exit, exit));
      if (!link.one_way) visit(exit, link.cost / unit, gap(goals, entry, entry));
    }
  };
  double by_last = kInfinity;
  for_each_shortcut(
      [&](Point, double cost, double rest) { by_last = std::min(by_last, cost + rest); });
  // Each beacon is looked at for every corner, so the last stands for all the rest.
  constexpr std::size_t kMostBeacons = 16;
  for_each_shortcut([&](Point entry, double cost, double rest) {
    const double onward = cost + std::min(rest, by_last);
    if (onward >= gap(goals, entry, entry)) return;
    if (beacons_.size() < kMostBeacons) beacons_.emplace_back();
    beacons_.back().include(entry, onward);
  });
}

double GoalBound::gap(const Beacon& beacon, Point one, Point other) const {
  const auto apart = [](double least, double most, double from, double to, double period) {
    double centres = std::abs((least + most) - (from + to)) / 2;
    if (centres > period / 2)
      centres = std::abs(centres - period * std::floor(centres / period + 0.5));
    return std::max(0.0, centres - (most - least + std::abs(to - from)) / 2);
  };
  return length(Frame(), {apart(beacon.least.x, beacon.most.x, one.x, other.x, period_.x),
                          apart(beacon.least.y, beacon.most.y, one.y, other.y, period_.y)});
}

double GoalBound::from_span(Frame frame, Point first, double width) const {
  const Point one = frame.to_map(first);
  const Point other = frame.to_map(Point{first.x + width, first.y});
  double least = beacons_.empty() ? 0 : kInfinity;
  for (const Beacon& beacon : beacons_)
    least = std::min(least, gap(beacon, one, other) + beacon.onward);
  return least;
}

}  // namespace wayfield::detail
