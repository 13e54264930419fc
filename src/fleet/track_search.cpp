#include "fleet/track_search.hpp"

#include <bit>
#include <utility>

namespace wayfield::detail::fleet {
namespace {

/// A trail then takes 128 MB.
constexpr std::size_t kLongestTrail = std::size_t{1} << 23;

}  // namespace

TrackSearch::TrackSearch(const Problem& problem, const Occupancy& table)
    : problem_(problem),
      table_(table),
      blocks_(table.blocks()),
      remoteness_(problem.agents()),
      wanted_from_(problem.graph.size(), Distances::kFar) {
  for (Agent agent = 0; agent < problem.agents(); ++agent) {
    wanted_from_[problem.goals[agent]] = problem.alone(agent);
  }
  for (auto& bits : entered_) bits.resize(blocks_.size());
  // A block is written past the end of a front before it is known to be new.
  for (auto& front : fronts_) front.resize(blocks_.size() + 1);
}

bool TrackSearch::find(Agent agent, Limits limits, Budget& budget, Random& random, Track& track) {
  const int arrival = limits.earliest > limits.latest ? -1 : flood(agent, limits, budget);
  if (arrival < 0) return false;
  track.resize(std::size_t(arrival) + 1);
  trace_back(agent, random, track);
  budget.spend(4 * track.size());
  return true;
}

TrackSearch::Remoteness TrackSearch::measure(Agent agent, std::uint32_t block) {
  Remoteness range{Distances::kFar, 0};
  for (const Vertex vertex : blocks_.vertices(block)) {
    if (vertex == kNoVertex) continue;
    const int left = problem_.distances[agent][vertex];
    range = {std::min(range.least, left), std::max(range.most, left)};
  }
  return remoteness_[agent][block] = range;
}

int TrackSearch::flood(Agent agent, Limits limits, Budget& budget) {
  remoteness_[agent].resize(blocks_.size());
  const Remoteness* const known = remoteness_[agent].data();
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
  int foremost = Distances::kFar;  // Some vertex that has been reached is at least so near.
  for (int tick = 0; count != 0; ++tick) {
    if (tick >= limits.earliest && (now[blocks_.block(goal)] & blocks_.bit(goal)) != 0) {
      arrival = tick;
      break;
    }
    const std::size_t length = first_reach_.back();
    if (tick == limits.latest || length > kLongestTrail || !budget.spend(2 + 3 * count / 2)) break;
    if (trail_.size() < length + count) trail_.resize(length + count);
    Reach* reach = &trail_[length];
    const Occupancy::Moments moments = table_.at(tick);
    const int furthest = std::min(limits.latest - tick, foremost + limits.beam);
    foremost = Distances::kFar;
    std::size_t next_count = 0;
    const auto enter = [&](std::uint32_t block, BlockBits bits) {
      const BlockBits before = next[block];
      next[block] = before | bits;
      next_front[next_count] = block;
      next_count += std::size_t{before == 0} & std::size_t{bits != 0};
    };
    for (const std::uint32_t block : std::span(front, count)) {
      const BlockBits entered = std::exchange(now[block], 0);
      const Remoteness left = known[block].least < 0 ? measure(agent, block) : known[block];
      if (left.least > furthest) continue;
      const Occupancy::Moment moment = moments[block];
      const BlockBits bits = entered & ~moment.taken;
      if (bits == 0) continue;
      foremost = std::min(foremost, left.most);
      *reach++ = {bits, block};
      const auto moved = [&](const Blocks::Bundle& bundle) {
        return std::rotl(bits & bundle.sources & ~moment.barred[bundle.plane], bundle.rotation);
      };
      BlockBits within = bits;
      for (const Blocks::Bundle& bundle : blocks_.inner(block)) within |= moved(bundle);
      enter(block, within);
      for (const Blocks::Bundle& bundle : blocks_.outer(block)) enter(bundle.to, moved(bundle));
    }
    first_reach_.push_back(std::uint32_t(reach - trail_.data()));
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

void TrackSearch::trace_back(Agent agent, Random& random, Track& track) const {
  const Vertex goal = track.back() = problem_.goals[agent];
  for (int tick = int(track.size()) - 2; tick >= 0; --tick) {
    const Vertex to = track[tick + 1];
    const std::uint32_t block = blocks_.block(to);
    const Occupancy::Moments moments = table_.at(tick);
    const BlockBits near = reached(block, tick);
    const BlockBits* const barred = moments[block].barred;
    // The least key wins. From the top, its bits say that the step is impossible, that it is from
    // another's goal, that it is no wait, a random number, and the vertex. Branches on these could
    // not be predicted.
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t dice = random.next();
    const auto consider = [&](Vertex from, BlockBits possible) {
      const bool wanted = (tick >= wanted_from_[from]) & (from != goal);
      dice = std::rotl(dice, 11);
      least = std::min(least, std::uint64_t{possible == 0} << 63 | std::uint64_t{wanted} << 62 |
                                  std::uint64_t{from != to} << 61 | (dice & 0x7FF) << 32 | from);
    };
    consider(to, near & blocks_.bit(to));
    for (const auto& [from, plane] : blocks_.steps_into(to)) {
      const std::uint32_t its = blocks_.block(from);
      const BlockBits free =
          its == block ? near & ~barred[plane] : reached(its, tick) & ~moments[its].barred[plane];
      consider(from, free & blocks_.bit(from));
    }
    track[tick] = Vertex(least);
  }
}

}  // namespace wayfield::detail::fleet
