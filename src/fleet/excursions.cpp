#include "fleet/excursions.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/fail.hpp"
#include "fleet/busy_cells.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The stays at each vertex, in order. Two in a row by one agent have an excursion between them.
class StayLists {
 public:
  StayLists(std::size_t vertices, const BusyCells* busy, Tracks& tracks)
      : busy_(busy), tracks_(tracks), latest_(tracks.size()) {
    stays_.reserve(vertices + tracks.size() + std::size_t(sum_of_arrivals(tracks)));
    for (Vertex head = 0; head < vertices; ++head) stays_.push_back({kNobody, 0, 0, head, head});
  }

  /// Ticks must come in order. It changes only the ticks before this one.
  void enter(Agent agent, std::uint32_t tick) {
    const Vertex head = tracks_[agent][tick];
    const auto id = Id(stays_.size());
    const Id before = std::exchange(stays_[head].before, id);
    stays_[before].after = id;
    stays_.push_back({agent, tick, std::exchange(latest_[agent], id), before, head});
    join(id);
    // One excursion may have been the only reason for another.
    while (!uncovered_.empty()) {
      const Id next = uncovered_.back();
      uncovered_.pop_back();
      join(next);
    }
  }

 private:
  using Id = std::uint32_t;
  struct Stay {
    Agent agent;  ///< `kNobody` for the head of a list, and for a stay that is dropped.
    std::uint32_t first_tick;
    Id earlier;  ///< Of the same agent.
    Id before;   ///< At the same vertex. The lists are rings.
    Id after;
  };

  /// Joins a stay to the one before it at its vertex, if the agent need not have left.
  void join(Id id) {
    Stay& stay = stays_[id];
    const Stay left = stays_[stay.before];
    if (stay.agent == kNobody || stay.agent != left.agent) return;
    Track& track = tracks_[stay.agent];
    const Vertex at = track[stay.first_tick];
    if (busy_ != nullptr && !busy_->is_free(at, left.first_tick, stay.first_tick)) return;
    Stay away = drop(stay.earlier);
    while (away.earlier != stay.before) away = drop(away.earlier);
    std::fill(&track[away.first_tick], &track[stay.first_tick], at);
    drop(stay.before);
    stay.first_tick = left.first_tick;
    stay.earlier = left.earlier;
  }

  Stay drop(Id id) {
    Stay& stay = stays_[id];
    stay.agent = kNobody;
    stays_[stay.before].after = stay.after;
    stays_[stay.after].before = stay.before;
    uncovered_.push_back(stay.after);
    return stay;
  }

  const BusyCells* busy_;
  Tracks& tracks_;
  std::vector<Stay> stays_;    ///< First a head for each vertex.
  std::vector<Id> latest_;     ///< For each agent.
  std::vector<Id> uncovered_;  ///< Those that have a new stay before them.
};

}  // namespace

void drop_excursions(const FleetGraph& graph, const BusyCells* busy, Tracks& tracks) {
  std::ignore = within_memory([&] {
    StayLists lists(graph.size(), busy, tracks);
    std::vector<Agent> moving(tracks.size());
    std::iota(moving.begin(), moving.end(), 0);
    for (std::uint32_t tick = 0; !moving.empty(); ++tick) {
      for (const Agent agent : moving) {
        if (tick == 0 || tracks[agent][tick] != tracks[agent][tick - 1]) lists.enter(agent, tick);
      }
      std::erase_if(moving, [&](Agent agent) { return tracks[agent].size() == tick + 1; });
    }
  });
  for (Track& track : tracks) drop_last_waits(track);
}

}  // namespace wayfield::detail::fleet
