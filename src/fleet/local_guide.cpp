#include "fleet/local_guide.hpp"

#include <algorithm>

namespace wayfield::detail::fleet {
namespace {

// The prices in a sketch, in eighths of a tick.
constexpr int kTickPrice = 8;
constexpr int kNearToll = 28;
constexpr int kFarToll = 8;
constexpr int kFurtherToll = 6;  ///< For each collision of a step after its first.
constexpr int kRestPrice = 2;    ///< For each tick at its goal that an agent forfeits by leaving.
constexpr std::uint32_t kMostTolled = 7;
/// A row of resting agents would deter a sketch for ever. So the toll for one, a little lower to
/// begin with, is halved after so many ticks without progress.
constexpr int kHalvingTicks = 8;

constexpr std::uint32_t kResting = 128;  ///< The load of an agent that waits at its goal.
constexpr std::uint32_t kOthers = kResting - 1;

/// Where a load at `at` counts the sketches that came from `other`.
unsigned field_of(std::size_t successor) { return 8 + 3 * unsigned(successor % 8); }
unsigned field_of(const FleetGraph& graph, Vertex at, Vertex other) {
  const std::span<const Vertex> steps = graph.successors(at);
  for (std::size_t way = 0; way < steps.size(); ++way) {
    if (steps[way] == other) return field_of(way);
  }
  return 0;
}

}  // namespace

LocalGuide::LocalGuide(const Problem& problem, std::uint64_t seed)
    : problem_(problem),
      random_(seed),
      effort_(4 * problem.graph.size()),
      slots_(problem.graph.size() * kWindow),
      steps_(problem.agents() * kWindow),
      progress_(problem.agents()),
      advice_(problem.agents(), kNoVertex),
      tolls_(kWindow * (kMostTolled + 1)),
      nodes_(1),
      // Waiting throughout always fits.
      buckets_(kWindow * (kTickPrice + 2 * kNearToll + kMostTolled * kFurtherToll), -1) {
  for (int ahead = 0; ahead < kWindow; ++ahead) {
    for (std::uint32_t count = 1; count <= kMostTolled; ++count) {
      tolls_[ahead * (kMostTolled + 1) + count] = std::uint8_t(
          kNearToll - (kNearToll - kFarToll) * ahead / kLast + kFurtherToll * (count - 1));
    }
  }
}

void LocalGuide::Progress::note(int distance) {
  if (distance == 0) {
    *this = {.rested = rested + 1};
    return;
  }
  rested = 0;
  stalled = distance < nearest ? std::max(stalled - 2, 0) : stalled + 1;
  nearest = std::min(nearest, distance);
}

int LocalGuide::toll(std::uint32_t collisions, int ahead) const {
  return tolls_[ahead * (kMostTolled + 1) + std::min(collisions, kMostTolled)];
}

std::span<const Vertex> LocalGuide::advise(std::span<const Vertex> now,
                                           std::span<const Agent> order, Budget& budget) {
  ++present_;
  for (Agent agent = 0; agent < now.size(); ++agent) {
    progress_[agent].note(problem_.distances[agent][now[agent]]);
    if (advice_[agent] == now[agent]) {
      erase(agent, 0, 0);
      extend(agent);
    } else {
      erase(agent, 0, kLast - 1);
    }
  }
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    const Agent agent = order[turn];
    const Agent soon = order[std::min(turn + 1, order.size() - 1)];
    for (int ahead = 1; ahead <= kLast; ++ahead) {
      problem_.distances[soon].prefetch(step(soon, ahead).to);
    }
    if (advice_[agent] != now[agent] || !is_ideal(agent, now[agent])) sketch(agent, now[agent]);
    advice_[agent] = step(agent, 1).to;
    if (!budget.spend(std::exchange(effort_, 0) + 8 + kLast / 2)) return {};
  }
  return advice_;
}

void LocalGuide::draw(Agent agent, int ahead, Vertex from, Vertex to) {
  std::uint32_t load = to == problem_.goals[agent] ? kResting : 1;
  if (from != to) load = 1U | 1U << field_of(problem_.graph, to, from);
  step(agent, ahead) = {to, load};
  slot(to, ahead).load += load;
}

void LocalGuide::erase(Agent agent, int first, int last) {
  for (int ahead = first; ahead <= last; ++ahead) {
    Step& old = step(agent, ahead);
    if (old.load != 0) slot(old.to, ahead).load -= std::exchange(old.load, 0);
  }
}

/// Adds the tick that has come into the window.
void LocalGuide::extend(Agent agent) {
  const Distances& distances = problem_.distances[agent];
  const Vertex from = step(agent, kLast - 1).to;
  Vertex best = from;
  if (from != problem_.goals[agent]) {
    const int distance = distances[from];
    for (const Vertex to : problem_.graph.successors(from)) {
      if (distances[to] >= distance) continue;
      if (best == from || slot(to, kLast).load == 0) best = to;
    }
  }
  draw(agent, kLast, from, best);
}

/// Whether its sketch loses no time and meets no other, so that no search could do better.
bool LocalGuide::is_ideal(Agent agent, Vertex from) {
  const Distances& distances = problem_.distances[agent];
  const int distance = distances[from];
  const int arrival = std::min(distance, kLast);
  if (distances[step(agent, arrival).to] != distance - arrival) return false;
  for (int ahead = 1; ahead <= kLast; ++ahead) {
    const Step& next = step(agent, ahead);
    if (slot(next.to, ahead).load != next.load) return false;
    if (next.to == from) continue;
    if (ahead > arrival) return false;
    if (const std::uint32_t behind = slot(from, ahead).load; behind != 0) {
      if ((behind >> field_of(problem_.graph, from, next.to) & 7) != 0) return false;
    }
    from = next.to;
  }
  return true;
}

void LocalGuide::sketch(Agent agent, Vertex start) {
  erase(agent, 1, kLast);
  int ahead = kLast;
  for (int id = search(agent, start); ahead > 0; --ahead) {
    // A node at the end of the window may stand for a whole stay at the goal.
    const Node& node = nodes_[id];
    const Node& parent = nodes_[node.parent];
    draw(agent, ahead, parent.vertex, node.vertex);
    if (parent.ahead == ahead - 1) id = node.parent;
  }
  effort_ += 10 + kLast;
}

/// A* in space and time, to the end of the window. Returns the last node.
int LocalGuide::search(Agent agent, Vertex start) {
  if (epoch_ == 0) {
    for (Slot& any : slots_) any.reached = ~std::uint32_t{0};
  }
  const std::uint32_t epoch = std::uint32_t{--epoch_} << 16;
  const Distances& distances = problem_.distances[agent];
  const Vertex goal = problem_.goals[agent];
  const std::int64_t distance = distances[start];
  const int forfeit = kRestPrice * std::min(progress_[agent].rested, 512);
  const int politeness = 14 * kHalvingTicks / (kHalvingTicks + progress_[agent].stalled);
  std::size_t highest = 0;
  std::size_t count = 0;
  const auto push = [&](Vertex vertex, int parent, int ahead, int cost) {
    const auto excess = std::size_t(cost + kTickPrice * (distances[vertex] - distance));
    if (excess >= buckets_.size()) return;
    nodes_[count] = {vertex, parent, buckets_[excess], std::uint16_t(ahead), std::uint16_t(cost)};
    buckets_[excess] = int(count++);
    highest = std::max(highest, excess);
  };

  push(start, -1, 0, 0);
  for (std::size_t lowest = 0;;) {
    while (buckets_[lowest] < 0) ++lowest;
    const int id = buckets_[lowest];
    const Node node = nodes_[id];
    if (node.ahead == kLast) {
      std::fill_n(buckets_.begin(), highest + 1, -1);
      return id;
    }
    buckets_[lowest] = node.next;
    if (slot(node.vertex, node.ahead).reached < (epoch | node.cost)) continue;

    const std::span<const Vertex> steps = problem_.graph.successors(node.vertex);
    if (count + steps.size() + 2 > nodes_.size()) nodes_.resize(2 * (count + steps.size() + 2));
    effort_ += 2 + steps.size();
    const int ahead = node.ahead + 1;
    const int paid = node.cost + kTickPrice + (id == 0 ? forfeit : 0);
    const int resting_toll = toll(1, ahead) * politeness / 16;
    Slot* const layer = &slot(0, ahead);
    const auto relax = [&](Vertex to, std::uint32_t swaps) {
      Slot& there = layer[std::size_t{to} * kWindow];
      const int cost = paid + toll(swaps + (there.load & kOthers), ahead) +
                       ((there.load & kResting) != 0 ? resting_toll : 0);
      if (there.reached <= (epoch | std::uint32_t(cost))) return;
      there.reached = epoch | std::uint32_t(cost);
      push(to, id, ahead, cost);
    };
    relax(node.vertex, 0);
    const std::uint32_t oncoming = layer[std::size_t{node.vertex} * kWindow].load;
    std::size_t way = steps.empty() ? 0 : random_.below(steps.size());
    for (std::size_t left = steps.size(); left > 0; --left) {
      relax(steps[way], oncoming >> field_of(way) & 7);
      way = way + 1 == steps.size() ? 0 : way + 1;
    }
    if (node.vertex == goal && (id == 0 || nodes_[node.parent].vertex != goal)) {
      int cost = node.cost;
      for (int later = ahead; later <= kLast; ++later) {
        cost += toll(slot(goal, later).load & kOthers, later);
      }
      push(goal, id, kLast, cost);
    }
  }
}

}  // namespace wayfield::detail::fleet
