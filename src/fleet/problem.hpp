#pragma once

#include <cstdint>
#include <functional>

#include "fleet/distances.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield::detail::fleet {

class BusyCells;

/// A track for each agent.
using Tracks = std::vector<Track>;

/// Agents with distinct starts and distinct goals, each of which could reach its own alone.
struct Problem {
  const FleetGraph& graph;
  std::vector<Vertex> starts;
  std::vector<Vertex> goals;
  std::vector<Distances> distances;  ///< To each agent's goal.
  /// None, or the sets that the `goals` were chosen from, each in order: one for each agent, or one
  /// for all. Then that there is no plan for the `goals`, or no cheaper one, proves nothing.
  std::vector<std::vector<Vertex>> choices{};
  /// None, or a guess for each agent. It may be empty or illegal, but does not end with a wait.
  Tracks previous{};
  /// PIBT and LaCAM do not heed these.
  const BusyCells* busy = nullptr;
  Tracks lone_tracks{};  ///< With `busy`: each agent's quickest, if it were alone among them.

  [[nodiscard]] std::size_t agents() const { return starts.size(); }
  /// The earliest arrival of an agent if it were alone.
  [[nodiscard]] int alone(Agent agent) const {
    return lone_tracks.empty() ? distances[agent][starts[agent]]
                               : int(lone_tracks[agent].size()) - 1;
  }
  [[nodiscard]] const std::vector<Vertex>& choices_of(std::size_t agent) const {
    return choices[choices.size() == 1 ? 0 : agent];
  }
};

[[nodiscard]] inline Tick sum_of_arrivals(const Tracks& tracks) {
  Tick sum = 0;
  for (const Track& track : tracks) sum += Tick(track.size()) - 1;
  return sum;
}

inline void drop_last_waits(Track& track) {
  while (track.size() > 1 && track.back() == track[track.size() - 2]) track.pop_back();
}

/// Counts the effort of the solvers. They decide by this count and never by the clock, so that the
/// same seed and the same work give the same plan. The clock only ever ends the whole call.
class Budget {
 public:
  /// A unit of effort is about 10 ns, so that one of `FleetQuery::work_limit` is a millisecond.
  static constexpr std::uint64_t kEffortPerWork = 100'000;

  /// `go_on(work)` is asked each time that another unit of work has been done.
  explicit Budget(std::function<bool(std::uint64_t)> go_on) : go_on_(std::move(go_on)) {}

  /// Returns false once the call must end.
  bool spend(std::uint64_t effort) {
    effort_ += effort;
    while (!ended_ && effort_ >= (work_ + 1) * kEffortPerWork) ended_ = !go_on_(++work_);
    return !ended_;
  }
  void end() { ended_ = true; }
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] std::uint64_t effort() const { return effort_; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  std::function<bool(std::uint64_t)> go_on_;
  std::uint64_t effort_ = 0;
  std::uint64_t work_ = 0;
  bool ended_ = false;
};

}  // namespace wayfield::detail::fleet
