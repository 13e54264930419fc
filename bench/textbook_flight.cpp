#include "textbook_flight.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>
#include <utility>

namespace wayfield::bench {

TextbookFlight::TextbookFlight(const Grid& grid)
    : stride_(grid.width() + 2),
      rows_(grid.height() + 2),
      open_(std::size_t(index({0, 0, grid.depth() + 2}))),
      cost_(open_.size()),
      parent_(open_.size()),
      seen_(open_.size()) {
  for (int y = 0; y < grid.rows(); ++y) {
    const auto first = std::size_t(padded(grid.voxel({0, y})));
    for (int x = 0; x < grid.width(); ++x) open_[first + std::size_t(x)] = !grid.blocked({x, y});
  }
  for (int i = 0; i < 27; ++i) {
    const Voxel by{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    if (by != Voxel{}) steps_.push_back({by, index(by), std::hypot(by.x, by.y, by.z)});
  }
  for (Step& step : steps_) {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const auto [x, y, z] = steps_[i].by;
      const bool within =
          x * x == x * step.by.x && y * y == y * step.by.y && z * z == z * step.by.z;
      step.box |= std::uint32_t{within} << i;
    }
  }
}

double TextbookFlight::astar(Voxel start, Voxel goal) {
  struct Entry {
    double key;
    double cost;
    Voxel at;
    bool operator<(const Entry& other) const {
      return key > other.key || (key == other.key && cost < other.cost);
    }
  };
  std::priority_queue<Entry> queue;
  search_ += 2;
  const auto reach = [&](Voxel at, double cost, int parent) {
    const auto cell = std::size_t(padded(at));
    if (seen_[cell] > search_ || (seen_[cell] == search_ && cost_[cell] <= cost)) return;
    seen_[cell] = search_;
    cost_[cell] = cost;
    parent_[cell] = parent;
    const int x = std::abs(at.x - goal.x);
    const int y = std::abs(at.y - goal.y);
    const int z = std::abs(at.z - goal.z);
    const auto [least, most] = std::minmax({x, y, z});
    const double estimate = most + (x + y + z - least - most) * (std::numbers::sqrt2 - 1) +
                            least * (std::numbers::sqrt3 - std::numbers::sqrt2);
    queue.push({cost + estimate, cost, at});
  };

  reach(start, 0, -1);
  while (!queue.empty()) {
    const auto [key, cost, at] = queue.top();
    queue.pop();
    const int cell = padded(at);
    if (std::exchange(seen_[std::size_t(cell)], search_ + 1) > search_) continue;
    if (at == goal) {
      path_.clear();
      for (int on = cell; on >= 0; on = parent_[std::size_t(on)]) path_.push_back(on);
      return cost;
    }
    const char* around = &open_[std::size_t(cell)];
    std::uint32_t shut = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      shut |= std::uint32_t{around[steps_[i].offset] == 0} << i;
    }
    for (const Step& step : steps_) {
      if ((step.box & shut) != 0) continue;
      reach({at.x + step.by.x, at.y + step.by.y, at.z + step.by.z}, cost + step.length, cell);
    }
  }
  return kInfinity;
}

}  // namespace wayfield::bench
