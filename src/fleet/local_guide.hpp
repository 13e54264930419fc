#pragma once

#include "fleet/problem.hpp"
#include "fleet/random.hpp"

namespace wayfield::detail::fleet {

/// Local guidance (Arita and Okumura, 2025). At each tick every agent sketches its next few steps,
/// paying for each collision with another sketch, and PIBT tries the first of them. So agents wait
/// or go round before a jam forms. Here a collision costs less the further ahead it lies, since
/// more will have changed by then.
///
/// Sketches are only advice. They may collide, and they overlook crossing diagonals.
class LocalGuide {
 public:
  LocalGuide(const Problem& problem, std::uint64_t seed);

  /// Whether agents are so many that this may repay its table, which has a row for each vertex.
  [[nodiscard]] static bool suits(const Problem& problem) {
    return problem.agents() >= 16 && problem.graph.size() / 256 <= problem.agents();
  }

  /// The next vertex for each agent, or nothing if the budget ends. The sketches of agents that
  /// followed the last advice are kept as a first guess.
  std::span<const Vertex> advise(std::span<const Vertex> now, std::span<const Agent> order,
                                 Budget& budget);

 private:
  /// The ticks of a sketch, the present included. Longer ones take more time than they save.
  static constexpr int kWindow = 16;
  static constexpr int kLast = kWindow - 1;

  /// A vertex at a tick.
  struct Slot {
    /// Seven bits count the sketches here, and one tells of an agent that rests here. Eight fields
    /// of three bits count them by the way that they came, to find swaps. A count that overflows
    /// only makes for worse advice.
    std::uint32_t load = 0;
    /// The epoch of the last search that came here, and below that its least cost. Epochs count
    /// down, so what an earlier search left is always beaten.
    std::uint32_t reached = ~std::uint32_t{0};
  };
  struct Step {
    Vertex to = kNoVertex;
    std::uint32_t load = 0;  ///< What it has added to its slot.
  };
  struct Progress {
    int rested = 0;                 ///< For how long the agent has been at its goal.
    int nearest = Distances::kFar;  ///< Its least distance since it was last there.
    int stalled = 0;                ///< Rises with each tick in which that does not fall.

    void note(int distance);
  };
  struct Node {
    Vertex vertex;
    int parent;
    int next;  ///< In its bucket.
    std::uint16_t ahead;
    std::uint16_t cost;
  };

  // Ticks are counted `ahead` of the present, and kept in rings.
  [[nodiscard]] std::size_t index(std::size_t owner, int ahead) const {
    return owner * kWindow + (present_ + unsigned(ahead)) % kWindow;
  }
  Slot& slot(Vertex vertex, int ahead) { return slots_[index(vertex, ahead)]; }
  Step& step(Agent agent, int ahead) { return steps_[index(agent, ahead)]; }
  [[nodiscard]] int toll(std::uint32_t collisions, int ahead) const;

  void draw(Agent agent, int ahead, Vertex from, Vertex to);
  void erase(Agent agent, int first, int last);
  void extend(Agent agent);
  bool is_ideal(Agent agent, Vertex from);
  int search(Agent agent, Vertex start);
  void sketch(Agent agent, Vertex start);

  const Problem& problem_;
  Random random_;
  std::uint64_t effort_ = 0;
  unsigned present_ = 0;
  std::uint16_t epoch_ = 0xFFFF;
  std::vector<Slot> slots_;
  std::vector<Step> steps_;
  std::vector<Progress> progress_;
  std::vector<Vertex> advice_;
  std::vector<std::uint8_t> tolls_;
  std::vector<Node> nodes_;
  std::vector<int> buckets_;  ///< The newest node with each excess over the least possible cost.
};

}  // namespace wayfield::detail::fleet
