// How an endless fleet makes sure that its first agent arrives, and so in time every agent.

#include "fleet/endless_fleet.hpp"
#include "fleet/escort.hpp"

namespace wayfield::detail::fleet {
namespace {

/// A leader that gets no nearer for so many ticks has an escort.
constexpr int kLeadersPatience = 12;
/// All others in an escort's window must wait, so it grows only when there is no room in it.
constexpr std::size_t kLeastWindow = 32;
constexpr std::size_t kLargestWindow = 2048;

}  // namespace

std::uint64_t EndlessFleet::help_leader() {
  const Agent agent = lined_up_[0];
  const Vertex at = now_[0];
  const Distances& distances = *distances_[0];
  if (leader_.agent != agent || leader_.target == at || distances[at] == 0) leader_ = {agent, at};
  if (leader_.window == 0) {
    if (distances[at] < distances[leader_.nearest]) leader_ = {agent, at};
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
