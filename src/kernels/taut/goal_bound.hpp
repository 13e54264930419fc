#pragma once

#include <cmath>
#include <vector>

#include "kernels/taut/scan.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// Lengths, and lower bounds on what is left to the goals. Both are in the longer side of a cell.
class GoalBound {
 public:
  /// `unit` is what that side costs.
  void assign(const GridData& grid, const Task& task, double unit);

  [[nodiscard]] double length(Frame frame, Point by) const {
    const Point size = sizes_[frame.swaps() ? 1 : 0];
    return std::sqrt(by.x * by.x * size.x + by.y * by.y * size.y);
  }

  /// From a point of a frame.
  [[nodiscard]] double from(Frame frame, Point point) const {
    if (!single_) return from_span(frame, point, 0);
    const Point goal = goals_[frame.number()];
    return length(frame, {goal.x - point.x, goal.y - point.y});
  }

  /// From an eye, by way of the top of a cone's row, which is not row 0. For a single goal it is
  /// the shortest such way, as in Anya.
  [[nodiscard]] double through(Eye eye, Cone cone) const {
    const Point at{eye.cell.x + eye.inset.x, eye.cell.y + eye.inset.y};
    const double down = cone.row - eye.inset.y;
    if (!single_) {
      const double left = cone.low * down;
      return length(eye.frame, {left, down}) +
             from_span(eye.frame, {at.x + left, at.y + down}, cone.high * down - left);
    }
    const Point goal = goals_[eye.frame.number()];
    const double beyond = std::abs(goal.y - at.y - down);
    const double across =
        down * std::min(std::max((goal.x - at.x) / (down + beyond), cone.low), cone.high);
    return length(eye.frame, {across, down}) + length(eye.frame, {goal.x - at.x - across, beyond});
  }

 private:
  /// A box of the map in which a route may end or take a link, and the least that is left from
  /// there.
  struct Beacon {
    Point least{kInfinity, kInfinity};
    Point most{-kInfinity, -kInfinity};
    double onward = kInfinity;

    void include(Point point, double rest);
  };

  /// From the nearest point of a span that runs to the right.
  [[nodiscard]] double from_span(Frame frame, Point first, double width) const;
  [[nodiscard]] double gap(const Beacon& beacon, Point one, Point other) const;
  void add_links(const GridData& grid, bool backward, double unit);

  std::array<Point, 2> sizes_{};  ///< Squared, for frames that keep and that swap the axes.
  bool single_ = false;           ///< There is one goal, and no shorter way to it than straight.
  std::array<Point, Frame::kCount> goals_{};
  std::vector<Beacon> beacons_;  ///< Without any, the bound is 0.
  Point period_{};
};

[[nodiscard]] inline std::pair<int, int> reading_order(const Spot& spot) {
  return {spot.cell.y, spot.cell.x};
}

/// In the points of the frame that changes nothing.
[[nodiscard]] inline Point point_of(Spot spot) {
  return {spot.point().x + 0.5, spot.point().y + 0.5};
}

}  // namespace wayfield::detail
