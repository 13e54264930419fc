#include "textbook_fleet.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wayfield::bench {

TextbookFleet::TextbookFleet(const Grid& grid, std::span<const Cell> starts)
    : width_(grid.width()),
      vertices_(std::size_t(width_) * std::size_t(grid.height()), kNone),
      agents_(starts.size()),
      order_(starts.size()) {
  std::vector<Cell> cells;
  for (int id = 0; id < std::ssize(vertices_); ++id) {
    if (grid.blocked({id % width_, id / width_})) continue;
    vertices_[id] = int(cells.size());
    cells.push_back({id % width_, id / width_});
  }
  neighbours_.assign(cells.size(), {kNone, kNone, kNone, kNone});
  for (std::size_t vertex = 0; vertex < cells.size(); ++vertex) {
    std::size_t count = 0;
    for (const Cell near : grid.neighbours(cells[vertex])) {
      if (!grid.blocked(near)) neighbours_[vertex][count++] = vertices_[near.y * width_ + near.x];
    }
  }
  standing_.assign(cells.size(), kNone);
  coming_ = standing_;
  std::iota(order_.begin(), order_.end(), 0);
  for (const int agent : order_) {
    agents_[agent].at = vertices_[starts[agent].y * width_ + starts[agent].x];
    standing_[agents_[agent].at] = agent;
  }
}

void TextbookFleet::set_goal(std::size_t agent, Cell goal) {
  constexpr std::uint16_t kUnseen = 0xFFFF;
  agents_[agent].waited = 0;
  std::vector<std::uint16_t>& distances = agents_[agent].distances;
  distances.assign(neighbours_.size(), kUnseen);
  queue_.assign(1, vertices_[goal.y * width_ + goal.x]);
  distances[queue_[0]] = 0;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    for (const int near : neighbours_[queue_[next]]) {
      if (near == kNone || distances[near] != kUnseen) continue;
      distances[near] = std::uint16_t(distances[queue_[next]] + 1);
      queue_.push_back(near);
    }
  }
}

bool TextbookFleet::move(int agent, int pusher) {
  Agent& self = agents_[agent];
  std::array<std::pair<std::uint64_t, int>, 5> steps{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const int to = i < 4 ? neighbours_[self.at][i] : self.at;
    const std::uint64_t distance = to == kNone ? 0 : self.distances[to];
    steps[i] = {distance << 32 | random_(), to};
  }
  std::ranges::sort(steps);
  for (const auto& [rank, to] : steps) {
    if (to == kNone || coming_[to] != kNone) continue;
    if (pusher != kNone && to == agents_[pusher].at) continue;
    self.next = to;
    coming_[to] = agent;
    const int other = standing_[to];
    if (other == kNone || agents_[other].next != kNone || move(other, agent)) return true;
  }
  self.next = self.at;
  coming_[self.at] = agent;
  return false;
}

void TextbookFleet::tick() {
  std::ranges::sort(order_, {},
                    [&](int agent) { return std::pair(-agents_[agent].waited, agent); });
  for (const int agent : order_) {
    if (agents_[agent].next == kNone) move(agent, kNone);
  }
  standing_.swap(coming_);
  arrived_.clear();
  for (std::size_t number = 0; number < agents_.size(); ++number) {
    Agent& agent = agents_[number];
    coming_[agent.at] = kNone;
    agent.at = std::exchange(agent.next, kNone);
    ++agent.waited;
    if (agent.distances[agent.at] == 0) arrived_.push_back(number);
  }
}

}  // namespace wayfield::bench
