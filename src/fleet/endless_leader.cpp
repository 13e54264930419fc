// The order in which an endless fleet's agents go, and how it makes sure that the first in line
// arrives, and so in time every agent.

#include "fleet/endless_fleet.hpp"
#include "fleet/escort.hpp"

namespace wayfield::detail::fleet {
namespace {

/// A leader that gets no nearer for so many ticks has an escort.
constexpr int kLeadersPatience = 12;
/// While others use a dead end on its way, only one tick in so many counts.
constexpr int kTicksPerPatientTick = 8;
/// All others in an escort's window must wait, so it grows only when there is no room in it.
constexpr std::size_t kLeastWindow = 32;
constexpr std::size_t kLargestWindow = 2048;
/// An agent that gets no nearer looks this often, and this far, for a held one in its way.
constexpr int kTicksBetweenLooks = 4;
constexpr int kLongestQueue = 24;
/// A table that changes by more at one step does so for a toll or a one-way step.
constexpr int kMostSetback = 3;

}  // namespace

void EndlessFleet::note_progress(Member& member, const Distances* way, Vertex to) {
  if (member.held_since) return;
  member.progress_before = member.progress;
  auto& [setback, no_nearer] = member.progress;
  if (way != nullptr && member.errand == nullptr && to != member.at) {
    setback += std::clamp((*way)[to] - (*way)[member.at], -kMostSetback, kMostSetback);
  }
  no_nearer = setback < 0 ? 0 : no_nearer + 1;
  setback = std::max(setback, 0);
}

Vertex EndlessFleet::look_ahead(Vertex from, const Distances& way,
                                const std::function<bool(Vertex)>& stops) const {
  const auto distance = [&](Vertex vertex) { return way[vertex]; };
  for (int steps = 0; steps < kLongestQueue && !graph_.successors(from).empty(); ++steps) {
    const Vertex next = std::ranges::min(graph_.successors(from), {}, distance);
    if (way[next] >= way[from]) break;
    if (stops(next)) return next;
    from = next;
  }
  return kNoVertex;
}

/// Those that wait for a held agent, or know no way, must not keep their cells against the others.
std::uint64_t EndlessFleet::line_up() {
  std::uint64_t effort = 0;
  lined_up_.clear();
  std::vector<Agent> waiting;
  std::vector<Agent> aimless;
  const std::vector<Agent> line(line_.begin(), line_.end());
  for (std::size_t place = 0; place < line.size(); ++place) {
    const Member& soon = members_[line[std::min(place + 8, line.size() - 1)]];
    if (soon.table != nullptr) soon.table->distances.prefetch(soon.at);
    const Agent agent = line[place];
    Member& member = members_[agent];
    const GoalTables::Table* table = member.guide();
    if (table == nullptr || table->distances[member.at] == Distances::kFar) {
      aimless.push_back(agent);
      continue;
    }
    if (member.waits_for != kNoVertex && toll(member.waits_for) == 0) member.waits_for = kNoVertex;
    if (tolls_ != 0 &&
        (member.progress.no_nearer >= kTicksBetweenLooks || member.waits_for != kNoVertex) &&
        (time_ + agent) % kTicksBetweenLooks == 0) {
      member.waits_for =
          look_ahead(member.at, table->distances, [&](Vertex vertex) { return toll(vertex) != 0; });
      effort += 10 * kLongestQueue;
    }
    (member.waits_for == kNoVertex ? lined_up_ : waiting).push_back(agent);
  }
  const std::size_t under_way = lined_up_.size();
  lined_up_.insert(lined_up_.end(), waiting.begin(), waiting.end());
  distances_.clear();
  for (const Agent agent : lined_up_) distances_.push_back(&members_[agent].guide()->distances);
  lined_up_.insert(lined_up_.end(), aimless.begin(), aimless.end());
  distances_.resize(lined_up_.size(), nullptr);

  now_.clear();
  next_.clear();
  for (const Agent agent : lined_up_) {
    now_.push_back(members_[agent].at);
    next_.push_back(members_[agent].held_since ? now_.back() : kNoVertex);
  }

  // An agent that leaves a dead end has often just got its goal, and the older ones at the mouth
  // would push it back in.
  order_.clear();
  std::vector<Agent> later;
  for (Agent turn = 0; turn < lined_up_.size(); ++turn) {
    const bool leaves = turn < under_way && dead_ends_.leads_out(now_[turn], *distances_[turn]);
    (leaves ? order_ : later).push_back(turn);
  }
  order_.insert(order_.end(), later.begin(), later.end());
  return effort;
}

std::uint64_t EndlessFleet::help_leader() {
  if (distances_.empty() || distances_[0] == nullptr) return 0;
  if (members_[lined_up_[0]].waits_for != kNoVertex) {
    leader_ = {};
    return 0;
  }
  const Agent agent = lined_up_[0];
  const Vertex at = now_[0];
  const Distances& distances = *distances_[0];
  if (leader_.agent != agent || leader_.target == at || distances[at] == 0) leader_ = {agent, at};
  if (leader_.window == 0) {
    if (distances[at] < distances[leader_.nearest]) leader_ = {agent, at};
    const auto is_in_use = [&](Vertex vertex) {
      return dead_ends_.contains(vertex) && standing_[vertex] != kNobody &&
             members_[standing_[vertex]].progress.no_nearer == 0;
    };
    if (time_ % kTicksPerPatientTick != 0 && look_ahead(at, distances, is_in_use) != kNoVertex)
      return 0;
    if (++leader_.ticks_no_nearer < kLeadersPatience) return 0;
    leader_.window = kLeastWindow;
  }

  if (leader_.target == kNoVertex) leader_.centre = at;
  Escort escort(graph_, leader_.centre, leader_.window, [&](Vertex vertex) {
    if (standing_[vertex] == kNobody) return Escort::Content::free;
    return is_held(vertex) ? Escort::Content::fixed : Escort::Content::agent;
  });
  std::vector<Vertex> window(escort.window().begin(), escort.window().end());
  if (leader_.target == kNoVertex) {
    leader_.target = std::ranges::min(window, {}, [&](Vertex vertex) { return distances[vertex]; });
  }
  std::ranges::sort(window);
  const auto is_inside = [&](Vertex vertex) { return std::ranges::binary_search(window, vertex); };
  // An edit or a hold may have changed the window since the last tick.
  std::vector<Escort::Move> moves;
  if (distances[leader_.target] < distances[leader_.nearest] && !is_held(leader_.centre) &&
      is_inside(at) && is_inside(leader_.target)) {
    moves = escort.moves(at, leader_.target);
  }

  if (moves.empty()) {
    const bool can_grow = window.size() == leader_.window && leader_.window < kLargestWindow;
    leader_.target = kNoVertex;
    leader_.window *= 4;
    if (!can_grow) {
      evict_blocker(window);
      send_to_the_back(agent);  // It must not keep the others from trying.
    }
    return escort.effort();
  }
  for (std::size_t turn = 0; turn < now_.size(); ++turn) {
    if (!is_inside(now_[turn])) continue;
    const auto move = std::ranges::find(moves, now_[turn], &Escort::Move::from);
    next_[turn] = move == moves.end() ? now_[turn] : move->to;
  }
  barred_ = std::move(window);
  return escort.effort() + 2 * now_.size();
}

/// Beside a one-way aisle the leader cannot back out of a dead end and wait. So the first agent in
/// its way that has nowhere to go is sent out of the window, while the leader goes round the block.
void EndlessFleet::evict_blocker(std::span<const Vertex> window) {
  const auto is_inside = [&](Vertex vertex) { return std::ranges::binary_search(window, vertex); };
  GoalTables::Goals exits;
  for (const Vertex from : window) {
    for (const Vertex to : graph_.successors(from)) {
      if (is_inside(to) || std::ranges::binary_search(graph_.predecessors(from), to)) continue;
      exits.push_back(graph_.shape().id(graph_.cell(to)));
    }
  }
  std::ranges::sort(exits);
  exits.erase(std::unique(exits.begin(), exits.end()), exits.end());

  const auto distance = [&](Vertex vertex) { return (*distances_[0])[vertex]; };
  for (Vertex at = now_[0]; !exits.empty() && !graph_.successors(at).empty();) {
    const Vertex next = std::ranges::min(graph_.successors(at), {}, distance);
    if (distance(next) >= distance(at) || !is_inside(next)) return;
    at = next;
    if (standing_[at] == kNobody) continue;
    Member& blocker = members_[standing_[at]];
    if (blocker.guide() != nullptr && blocker.guide()->distances[at] != Distances::kFar) continue;
    tables_.release(std::exchange(blocker.errand, tables_.acquire(std::move(exits))));
    line_.splice(line_.begin(), line_, blocker.in_line);
    return;
  }
}

}  // namespace wayfield::detail::fleet
