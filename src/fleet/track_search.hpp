#pragma once

#include "fleet/occupancy.hpp"
#include "fleet/problem.hpp"
#include "fleet/random.hpp"

namespace wayfield::detail::fleet {

/// A beam that seldom misses the earliest arrival.
inline constexpr int kNarrowBeam = 8;

/// The earliest arrival of one agent among those of an `Occupancy`, by a breadth-first search in
/// space and time (as in Silver's cooperative A*, 2005) that moves a block of 64 cells at once. It
/// leaves out the blocks from which the goal is too far for the latest arrival that is of use.
class TrackSearch {
 public:
  struct Limits {
    /// It is known that the agent cannot arrive sooner, and that its goal is free from then on.
    int earliest = 0;
    int latest = 0;  ///< Within the table. The tighter this is, the quicker the search.
    /// Blocks that lag further than this behind the foremost are dropped. That is far quicker on a
    /// large map, but may miss the earliest arrival or the only one.
    int beam = Distances::kFar;
  };

  /// The problem and the table must outlive it.
  TrackSearch(const Problem& problem, const Occupancy& table);

  /// Returns false if there is no track within the limits, or if the budget or the search's memory
  /// ends first. Of equal tracks it prefers those that keep off the goals of other agents, and
  /// then those that wait.
  bool find(Agent agent, Limits limits, Budget& budget, Random& random, Track& track);

 private:
  /// Where in a block the agent can be at some tick.
  struct Reach {
    BlockBits bits;
    std::uint32_t block;
  };
  /// The distances from the vertices of a block to a goal.
  struct Remoteness {
    int least = -1;  ///< Until they are needed.
    int most = 0;
  };

  Remoteness measure(Agent agent, std::uint32_t block);
  /// Returns the tick of the arrival, or -1.
  [[nodiscard]] int flood(Agent agent, Limits limits, Budget& budget);
  [[nodiscard]] BlockBits reached(std::uint32_t block, int tick) const;
  void trace_back(Agent agent, Random& random, Track& track) const;

  const Problem& problem_;
  const Occupancy& table_;
  const Blocks& blocks_;
  std::vector<std::vector<Remoteness>> remoteness_;  ///< For each agent and block.
  std::vector<int> wanted_from_;  ///< For each vertex, when an agent could first end there.
  std::vector<Reach> trail_;      ///< Tick by tick.
  std::vector<std::uint32_t> first_reach_;  ///< Where each tick begins in it.
  /// For even and odd ticks: the bits that steps lead to in each block, and the blocks with any.
  std::vector<BlockBits> entered_[2];
  std::vector<std::uint32_t> fronts_[2];
};

}  // namespace wayfield::detail::fleet
