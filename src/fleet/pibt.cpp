#include "fleet/pibt.hpp"

#include <algorithm>
#include <limits>

namespace wayfield::detail::fleet {
namespace {

constexpr int kPreferredRank = std::numeric_limits<int>::min();
/// These keep a step linear in the agents, however long a corridor and however many links meet.
constexpr int kCorridorLookahead = 256;
constexpr std::size_t kMostHindered = 26;

}  // namespace

Pibt::Pibt(const FleetGraph& graph, std::uint64_t seed)
    : graph_(&graph),
      random_(seed),
      standing_(graph.size(), kNobody),
      coming_(graph.size(), kNobody) {}

bool Pibt::step(const Crowd& crowd, std::span<Vertex> next) {
  crowd_ = crowd;
  next_ = next;
  effort_ += 4 + next.size();
  for (Agent agent = 0; agent < next.size(); ++agent) standing_[crowd.now[agent]] = agent;
  bool found = reserve_given_steps();
  for (std::size_t turn = 0; found && turn < next.size(); ++turn) {
    const Agent soon = crowd.order[std::min(turn + 8, next.size() - 1)];
    if (crowd.distances[soon] != nullptr) crowd.distances[soon]->prefetch(crowd.now[soon]);
    found = next[crowd.order[turn]] != kNoVertex || push(crowd.order[turn]);
  }
  for (Agent agent = 0; agent < next.size(); ++agent) {
    standing_[crowd.now[agent]] = kNobody;
    if (next[agent] != kNoVertex) coming_[next[agent]] = kNobody;
  }
  for (const Vertex vertex : crowd.barred) coming_[vertex] = kNobody;
  return found;
}

bool Pibt::reserve_given_steps() {
  for (Agent agent = 0; agent < next_.size(); ++agent) {
    if (next_[agent] == kNoVertex) continue;
    if (!is_free(crowd_.now[agent], next_[agent])) return false;
    reserve(agent, next_[agent]);
  }
  for (const Vertex vertex : crowd_.barred) coming_[vertex] = Agent(next_.size());
  return true;
}

bool Pibt::is_free(Vertex from, Vertex to) const {
  if (coming_[to] != kNobody) return false;
  if (from == to) return true;
  const auto is_made = [&](Vertex one, Vertex other) {
    return standing_[one] != kNobody && next_[standing_[one]] == other;
  };
  bool free = !is_made(to, from);
  graph_->for_each_crossing(from, to,
                            [&](Vertex one, Vertex other) { free = free && !is_made(one, other); });
  return free;
}

void Pibt::reserve(Agent agent, Vertex to) {
  next_[agent] = to;
  coming_[to] = agent;
}

bool Pibt::push(Agent first) {
  const Vertex origin = crowd_.now[first];
  const Distances* distances = crowd_.distances[first];
  const Vertex preferred = crowd_.preferred.empty() ? kNoVertex : crowd_.preferred[first];
  const bool content = distances == nullptr || (*distances)[origin] == 0;
  if (content && (preferred == kNoVertex || preferred == origin) && coming_[origin] == kNobody) {
    reserve(first, origin);
    return true;
  }

  chain_.clear();
  options_.clear();
  add_link(first);
  while (true) {
    const Link link = chain_.back();
    const Vertex from = crowd_.now[link.agent];
    if (options_.size() == link.first_option) {
      // It stays, so the agent that pushed it must try another step.
      reserve(link.agent, from);
      chain_.pop_back();
      if (chain_.empty()) return false;
      next_[chain_.back().agent] = kNoVertex;
      chain_.back().follower = kNobody;
      continue;
    }
    Option& best = options_[best_option(link)];
    const Vertex to = best.to;
    best = options_.back();
    options_.pop_back();
    if (!is_free(from, to)) {
      chain_.back().follower = kNobody;
      continue;
    }
    reserve(link.agent, to);
    if (standing_[to] == kNobody || next_[standing_[to]] != kNoVertex) break;
    add_link(standing_[to]);
  }

  // Only the first agent of a chain leaves its vertex empty.
  const Agent follower = chain_.front().follower;
  if (follower != kNobody && next_[follower] == kNoVertex) {
    const Vertex from = crowd_.now[follower];
    const Distances* way = crowd_.distances[follower];
    const bool safe = way == nullptr || (*way)[origin] != Distances::kFar;
    if (safe && has_step(from, origin) && is_free(from, origin)) reserve(follower, origin);
  }
  return true;
}

void Pibt::add_link(Agent agent) {
  const Vertex from = crowd_.now[agent];
  const Distances* distances = crowd_.distances[agent];
  if (distances != nullptr && (*distances)[from] == Distances::kFar) distances = nullptr;
  const Vertex preferred = crowd_.preferred.empty() ? kNoVertex : crowd_.preferred[agent];
  Link link{agent, std::uint32_t(options_.size()), kNobody};
  const auto add = [&](Vertex to) {
    int rank = distances != nullptr ? (*distances)[to] : int{to != from};
    if (rank == Distances::kFar) return;
    if (crowd_.flowing && distances != nullptr) rank = flowing_rank(*distances, from, to);
    options_.push_back({to == preferred ? kPreferredRank : rank, to});
  };
  add(from);
  for (const Vertex to : graph_->successors(from)) add(to);
  effort_ += 6 + options_.size() - link.first_option;

  if (distances != nullptr) {
    Option& best = options_[best_option(link)];
    // An agent that is advised to wait or to give way has a plan for passing already.
    const bool advances = best.to == preferred && (*distances)[preferred] < (*distances)[from];
    if (advances || best.rank != kPreferredRank) link.follower = agent_to_let_past(agent, best.to);
    best.rank = kPreferredRank;
    if (link.follower != kNobody) {
      for (Option& option : std::span(options_).subspan(link.first_option)) {
        option.rank = -(*distances)[option.to];
        if (crowd_.flowing) option.rank = std::clamp(option.rank + (*distances)[from], -1, 1);
      }
    }
  }
  chain_.push_back(link);
}

int Pibt::flowing_rank(const Distances& distances, Vertex from, Vertex to) {
  if (to == from) return 0;
  // If it always took the free vertex, it could be pushed into the same dead end for ever.
  const bool pushes =
      standing_[to] != kNobody && next_[standing_[to]] == kNoVertex && random_.below(8) != 0;
  return (distances[to] < distances[from] ? -2 : 1) + int{pushes};
}

std::size_t Pibt::best_option(const Link& link) {
  std::size_t best = link.first_option;
  bool tied = false;
  for (std::size_t at = best + 1; at < options_.size(); ++at) {
    if (options_[at].rank > options_[best].rank) continue;
    tied = options_[at].rank == options_[best].rank;
    if (!tied) best = at;
  }
  if (!tied) return best;

  std::uint64_t least = ~std::uint64_t{0};
  for (std::size_t at = best; at < options_.size(); ++at) {
    if (options_[at].rank != options_[best].rank) continue;
    const auto hindered = std::uint64_t(hindrance(crowd_.now[link.agent], options_[at].to));
    const std::uint64_t key = hindered << 32 | random_.next() >> 32;
    if (key < least) best = at;
    least = std::min(least, key);
    effort_ += 2;
  }
  return best;
}

/// How many neighbours would find the agent on their way after this step.
int Pibt::hindrance(Vertex from, Vertex to) const {
  const std::span<const Vertex> around = graph_->predecessors(from);
  int count = 0;
  for (const Vertex near : around.first(std::min(around.size(), kMostHindered))) {
    if (standing_[near] == kNobody || near == to) continue;
    const Distances* distances = crowd_.distances[standing_[near]];
    count += distances != nullptr && (*distances)[to] < (*distances)[near];
  }
  return count;
}

/// The agent that this one must back away for: either one that blocks the corridor ahead, or one
/// that it would itself block by entering a corridor first.
Agent Pibt::agent_to_let_past(Agent agent, Vertex wanted) {
  const Vertex from = crowd_.now[agent];
  if (wanted == from || exits(from, wanted).count > 1) return kNobody;
  Agent other = standing_[wanted];
  if (other == kNobody || next_[other] != kNoVertex || !must_pass(agent, other, from, wanted)) {
    other = kNobody;
    for (const Vertex near : graph_->predecessors(from)) {
      if (near == wanted || standing_[near] == kNobody) continue;
      if (must_pass(standing_[near], agent, from, wanted)) other = standing_[near];
    }
  }
  return other != kNobody && leads_to_junction(wanted, from) ? other : kNobody;
}

/// Whether the agent `behind`, at `from`, would gain nothing by pushing the one `ahead` of it, at
/// `to`, along the corridor, since that one would only have to come back.
bool Pibt::must_pass(Agent behind, Agent ahead, Vertex from, Vertex to) {
  const Distances* pusher = crowd_.distances[behind];
  const Distances* pushed = crowd_.distances[ahead];
  if (pusher == nullptr || (*pusher)[to] >= (*pusher)[from]) return false;
  // An idle agent may be pushed anywhere but into a dead end.
  if (pushed == nullptr) return has_step(to, from) && !leads_to_junction(from, to);
  for (int length = 0; length < kCorridorLookahead && (*pusher)[to] < (*pusher)[from]; ++length) {
    const Exits on = exits(from, to);
    if (on.count > 1) return false;
    if (on.count == 0) break;
    from = std::exchange(to, on.last);
  }
  // With one goal there, each would make way for the other for ever.
  if ((*pusher)[from] == 0 && (*pushed)[from] == 0) return false;
  return (*pushed)[from] < (*pushed)[to] && has_step(to, from) &&
         ((*pusher)[from] == 0 || (*pusher)[to] < (*pusher)[from]);
}

/// Whether a corridor that can be walked both ways goes on from this step to a place to pass.
bool Pibt::leads_to_junction(Vertex from, Vertex to) {
  const Vertex origin = from;
  while (to != origin && has_step(to, from)) {
    const Exits on = exits(from, to);
    if (on.count != 1) return on.count > 1;
    from = std::exchange(to, on.last);
  }
  return false;
}

/// Counts up to two. A niche in which an agent rests at its goal is no exit.
Pibt::Exits Pibt::exits(Vertex from, Vertex to) {
  ++effort_;
  Exits found;
  for (const Vertex on : graph_->successors(to)) {
    if (on == from) continue;
    if (graph_->successors(on).size() == 1 && standing_[on] != kNobody) {
      const Distances* distances = crowd_.distances[standing_[on]];
      if (distances != nullptr && (*distances)[on] == 0) continue;
    }
    found.last = on;
    if (++found.count > 1) break;
  }
  return found;
}

bool Pibt::has_step(Vertex from, Vertex to) const {
  return graph_->is_symmetric() || std::ranges::count(graph_->successors(from), to) != 0;
}

}  // namespace wayfield::detail::fleet
