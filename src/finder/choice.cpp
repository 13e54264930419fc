#include "finder/choice.hpp"

#include "search/kernels.hpp"

namespace wayfield::detail {
namespace {

/// An estimate is sharpest toward a single cell, so it pays to search from the other side; but not
/// from so many cells that queueing them takes longer than the search.
bool better_backward(std::size_t starts, std::size_t goals) {
  constexpr std::size_t kQuickToQueue = 4096;
  if (std::min(starts, goals) == 1 && std::max(starts, goals) <= kQuickToQueue) return goals > 1;
  return goals < starts;
}

Choice choose_without_index(Terrain& terrain, const Query& query, std::size_t starts,
                            std::size_t goals) {
  const Profile& profile = terrain.profile();
  const Algorithm wanted = query.algorithm;
  if (wanted == Algorithm::bfs) return {KernelKind::breadth_first, wanted};
  if (wanted == Algorithm::jps && profile.countable) return {KernelKind::jumps, wanted, goals > 1};
  if (terrain.rules().turn_cost > 0) {
    return {KernelKind::turns, wanted == Algorithm::dijkstra ? wanted : Algorithm::astar};
  }
  if (wanted == Algorithm::dijkstra) return {KernelKind::costs, wanted};

  const bool backward = better_backward(starts, goals);
  const bool one_target = (backward ? starts : goals) == 1;
  if (wanted == Algorithm::automatic) {
    if (profile.countable && one_target && query.blocked.empty()) {
      return {KernelKind::jumps, Algorithm::jps, backward};
    }
    // A step of breadth-first search is several times cheaper than one of A*, which on a small map
    // the estimate seldom wins back.
    constexpr std::size_t kSmallMap = 16384;
    if (profile.equal_steps && !profile.countable && terrain.shape().cells() <= kSmallMap) {
      return {KernelKind::breadth_first, Algorithm::bfs, goals < starts};
    }
    if (profile.equal_steps && !profile.countable && terrain.rules().moves == 4 && starts == 1 &&
        goals == 1 && query.blocked.empty() && query.shortcuts && !profile.may_wander) {
      return {KernelKind::waves, Algorithm::astar};
    }
    if (!profile.countable && query.shortcuts && suits_tiles(terrain)) {
      return {KernelKind::tiles, Algorithm::astar, backward};
    }
  }
  return {profile.countable ? KernelKind::canonical : KernelKind::costs, Algorithm::astar,
          backward};
}

}  // namespace

Choice choose_for_route(Terrain& terrain, const IndexData* index, const Query& query,
                        std::size_t starts, std::size_t goals) {
  const Choice plain = choose_without_index(terrain, query, starts, goals);
  if (index == nullptr || !index->current() || query.algorithm != Algorithm::automatic ||
      !query.shortcuts) {
    return plain;
  }
  if (index->hierarchy) {
    // It looks around from every place, whereas a search only ever leaves the nearest.
    constexpr std::size_t kMostPairs = 16;
    const bool serves = query.blocked.empty() && starts * goals <= kMostPairs;
    return serves ? Choice{KernelKind::hierarchy, plain.algorithm} : plain;
  }
  if (plain.kernel == KernelKind::breadth_first) return plain;
  return {plain.kernel, plain.algorithm, plain.backward, index->landmarks->view()};
}

KernelKind choose_for_field(Terrain& terrain) {
  if (terrain.rules().turn_cost > 0) return KernelKind::turns;
  if (terrain.profile().equal_steps) return KernelKind::breadth_first;
  return suits_tiles(terrain) ? KernelKind::tiles : KernelKind::costs;
}

bool leaves_ties(Terrain& terrain, KernelKind kernel) {
  // The searches on walls count true steps, whatever those cost.
  return terrain.profile().may_wander && kernel != KernelKind::jumps &&
         kernel != KernelKind::canonical && kernel != KernelKind::hierarchy;
}

}  // namespace wayfield::detail
