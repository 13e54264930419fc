#include "fleet/track_search.hpp"

#include <bit>

namespace wayfield::detail::fleet {
namespace {

/// A trail then takes 256 MB.
constexpr std::size_t kLongestTrail = std::size_t{1} << 24;

}  // namespace

TrackSearch::TrackSearch(const Problem& problem, const Occupancy& table)
    : problem_(problem), table_(table), blocks_(table.blocks()), nearest_(problem.agents()) {
  for (auto& bits : entered_) bits.resize(blocks_.size());
  // A block is written past the end of a front before it is known to be new.
  for (auto& front : fronts_) front.resize(blocks_.size() + 1);
}

bool TrackSearch::find(Agent agent, int earliest, int latest, Budget& budget, Random& random,
                       Track& track) {
  const Vertex goal = problem_.goals[agent];
  if (table_.is_taken(goal, table_.horizon())) return false;
  earliest = std::max(earliest, problem_.distances[agent][problem_.starts[agent]]);
  earliest = table_.free_from(goal, earliest);
  latest = std::min(latest, table_.most_ticks());
  const int arrival = earliest > latest ? -1 : flood(agent, earliest, latest, budget);
  if (arrival < 0) return false;
  track.resize(std::size_t(arrival) + 1);
  trace_back(goal, random, track);
  budget.spend(3 * track.size());
  return true;
}

int TrackSearch::nearest(Agent agent, std::uint32_t block) {
  int least = Distances::kFar;
  for (const Vertex vertex : blocks_.vertices(block)) {
    if (vertex != kNoVertex) least = std::min(least, problem_.distances[agent][vertex]);
  }
  return nearest_[agent][block] = least;
}

int TrackSearch::flood(Agent agent, int earliest, int latest, Budget& budget) {
  if (nearest_[agent].empty()) nearest_[agent].assign(blocks_.size(), -1);
  const int* const known = nearest_[agent].data();
  const Vertex start = problem_.starts[agent];
  const Vertex goal = problem_.goals[agent];
  BlockBits* now = entered_[0].data();
  BlockBits* next = entered_[1].data();
  std::uint32_t* front = fronts_[0].data();
  std::uint32_t* next_front = fronts_[1].data();
  std::size_t count = 1;
  front[0] = blocks_.block(start);
  now[front[0]] = blocks_.bit(start);
  first_reach_.assign(1, 0);

  int arrival = -1;
  for (int tick = 0; count != 0; ++tick) {
    if (tick >= earliest && (now[blocks_.block(goal)] & blocks_.bit(goal)) != 0) {
      arrival = tick;
      break;
    }
    std::size_t length = first_reach_.back();
    if (length > kLongestTrail || !budget.spend(1 + count)) break;
    if (trail_.size() < length + count) trail_.resize(2 * (length + count));
    std::size_t next_count = 0;
    const auto enter = [&](std::uint32_t block, BlockBits bits) {
      next_front[next_count] = block;
      next_count += std::size_t{next[block] == 0} & std::size_t{bits != 0};
      next[block] |= bits;
    };
    for (const std::uint32_t block : std::span(front, count)) {
      const BlockBits entered = std::exchange(now[block], 0);
      const int left = known[block] < 0 ? nearest(agent, block) : known[block];
      if (tick + std::max(left, 1) > latest) continue;
      const Occupancy::Moment moment = table_.at(block, tick);
      const BlockBits bits = entered & ~moment.taken;
      if (bits == 0) continue;
      trail_[length++] = {bits, block};
      const auto moved = [&](const Blocks::Bundle& bundle) {
        return std::rotl(bits & bundle.sources & ~moment.barred[bundle.plane],
                         int(bundle.rotation));
      };
      BlockBits within = bits;
      for (const Blocks::Bundle& bundle : blocks_.inner(block)) within |= moved(bundle);
      enter(block, within);
      for (const Blocks::Bundle& bundle : blocks_.outer(block)) enter(bundle.to, moved(bundle));
    }
    first_reach_.push_back(std::uint32_t(length));
    std::swap(now, next);
    std::swap(front, next_front);
    count = next_count;
  }
  for (const std::uint32_t block : std::span(front, count)) now[block] = 0;
  return arrival;
}

BlockBits TrackSearch::reached(std::uint32_t block, int tick) const {
  for (std::uint32_t i = first_reach_[tick]; i < first_reach_[tick + 1]; ++i) {
    if (trail_[i].block == block) return trail_[i].bits;
  }
  return 0;
}

void TrackSearch::trace_back(Vertex goal, Random& random, Track& track) const {
  track.back() = goal;
  for (int tick = int(track.size()) - 2; tick >= 0; --tick) {
    const Vertex to = track[tick + 1];
    const std::uint32_t block = blocks_.block(to);
    const BlockBits near = reached(block, tick);
    Vertex chosen = to;
    std::uint32_t choices = (near & blocks_.bit(to)) != 0 ? 1 : 0;
    for (const Vertex from : problem_.graph.predecessors(to)) {
      const std::uint32_t its = blocks_.block(from);
      if (((its == block ? near : reached(its, tick)) & blocks_.bit(from)) == 0) continue;
      if (!table_.is_barred(from, to, tick) && random.below(++choices) == 0) chosen = from;
    }
    track[tick] = chosen;
  }
}

}  // namespace wayfield::detail::fleet
