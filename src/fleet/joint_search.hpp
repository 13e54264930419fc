#pragma once

#include "fleet/draft.hpp"
#include "fleet/ends.hpp"
#include "fleet/random.hpp"

namespace wayfield::detail::fleet {

/// Decides whether a few agents can all make their last arrivals by their deadlines. It searches
/// over all of them at once, and moves one at a time: operator decomposition (Standley, "Finding
/// optimal solutions to cooperative pathfinding problems", 2010).
///
/// Of an agent outside the group it assumes only that it is at its goal from its deadline on. So if
/// the group cannot keep the deadlines, neither can the fleet.
class JointSearch {
 public:
  /// The deadline of an agent that has none.
  static constexpr int kNever = Distances::kFar / 2;
  /// The highest limit of nodes, which take about 170 MB.
  static constexpr std::size_t kMostNodes = 4'000'000;

  enum class Outcome : std::uint8_t { possible, impossible, unknown };

  /// Other agents to keep clear of where possible, and the price of a collision with each.
  struct Avoid {
    const Draft& draft;
    std::span<const int> prices;
  };

  JointSearch(const Ends& ends, std::uint64_t seed);

  /// The searches from now on keep clear of these busy cells, or of none.
  void heed(const BusyCells* busy) { busy_ = busy; }

  /// `deadlines` has one for each agent of the fleet. With `avoid`, which needs deadlines for the
  /// whole fleet, the tracks are those that collide least. The outcome is `unknown` if it takes
  /// more than `limit` nodes, or the budget ends.
  Outcome run(std::span<const Agent> group, std::span<const int> deadlines, std::size_t limit,
              Budget& budget, const Avoid* avoid = nullptr);

  /// After `possible`: a track for each of the group.
  [[nodiscard]] Tracks tracks() const;
  /// After `impossible`: the latest deadlines for which the same proof holds.
  [[nodiscard]] const std::vector<int>& proven_deadlines() const { return proven_; }
  [[nodiscard]] std::size_t nodes() const { return nodes_.size(); }

 private:
  /// One agent's move. The last moves on the way to a node say where the whole group is.
  struct Node {
    std::uint32_t parent;
    Vertex vertex;
    std::uint32_t moves;  ///< Up to and with this one. The first moves put agents at their starts.
    int rank;             ///< The lowest is expanded first. It is -1 once a better node is known.
    std::uint32_t bound;  ///< So many of the group may be hindered by this tick's earlier moves.
  };
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t node = kNobody;
  };

  /// Returns false if the node is the answer.
  bool expand(std::uint32_t index);
  /// Whether the whole group can stay for good where it is at the start of this tick.
  [[nodiscard]] bool is_home(int tick) const;
  [[nodiscard]] bool is_in_time(Agent agent, Vertex from, Vertex to, int arrival);
  /// Returns false if the move collides with an earlier one of its tick.
  [[nodiscard]] bool fits(Node& move, std::size_t member) const;
  [[nodiscard]] bool is_best_yet(const Node& move, std::uint64_t hash);
  /// Nodes in the same places are the same state if this is the same for their counts of moves.
  [[nodiscard]] std::uint32_t stage(std::uint32_t moves) const;
  [[nodiscard]] bool same_state(const Node& one, const Node& other) const;
  void push(const Node& node);

  const Ends& ends_;
  Random random_;
  std::vector<Agent> owners_;  ///< For each vertex, the agent that has no other goal.
  const BusyCells* busy_ = nullptr;

  std::span<const Agent> group_;
  std::span<const int> deadlines_;
  const Avoid* avoid_ = nullptr;
  int horizon_ = 0;  ///< Collisions with others are counted up to this tick.
  std::vector<int> proven_;

  std::vector<Node> nodes_;
  std::vector<Slot> slots_;
  std::vector<std::vector<std::uint32_t>> open_;  ///< A stack for each rank.
  std::uint32_t answer_ = 0;
  /// For the node in hand: where the group began this tick, and then the moves made since.
  std::vector<Vertex> places_;
  std::vector<std::pair<int, Vertex>> choices_;
};

}  // namespace wayfield::detail::fleet
