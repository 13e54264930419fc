#pragma once

#include "fleet/occupancy.hpp"
#include "fleet/problem.hpp"
#include "fleet/random.hpp"

namespace wayfield::detail::fleet {

/// The earliest arrival of one agent among those of an `Occupancy`, by a breadth-first search in
/// space and time (as in Silver's cooperative A*, 2005) that moves a block of 64 cells at once. It
/// leaves out the blocks from which the goal is too far for the latest arrival that is of use.
class TrackSearch {
 public:
  /// The problem and the table must outlive it.
  TrackSearch(const Problem& problem, const Occupancy& table);

  /// Finds a track that ends where the agent can stay for good, with the earliest arrival from
  /// `earliest` to `latest`. Chance picks among equal ones. Returns false if there is none, or if
  /// the budget or the search's memory ends first. The tighter `latest` is, the quicker it is.
  bool find(Agent agent, int earliest, int latest, Budget& budget, Random& random, Track& track);

 private:
  /// Where in a block the agent can be at some tick.
  struct Reach {
    BlockBits bits;
    std::uint32_t block;
  };

  [[nodiscard]] int nearest(Agent agent, std::uint32_t block);
  /// Returns the tick of the arrival, or -1.
  [[nodiscard]] int flood(Agent agent, int earliest, int latest, Budget& budget);
  [[nodiscard]] BlockBits reached(std::uint32_t block, int tick) const;
  void trace_back(Vertex goal, Random& random, Track& track) const;

  const Problem& problem_;
  const Occupancy& table_;
  const Blocks& blocks_;
  /// For each agent and block, the least distance to its goal, or -1 until that is needed.
  std::vector<std::vector<int>> nearest_;
  std::vector<Reach> trail_;                ///< Tick by tick.
  std::vector<std::uint32_t> first_reach_;  ///< Where each tick begins in it.
  /// For even and odd ticks: the bits that steps lead to in each block, and the blocks with any.
  std::vector<BlockBits> entered_[2];
  std::vector<std::uint32_t> fronts_[2];
};

}  // namespace wayfield::detail::fleet
