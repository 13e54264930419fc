#pragma once

#include <functional>

#include "fleet/fleet_graph.hpp"

namespace wayfield::detail::fleet {

/// Clears the way for one agent where PIBT goes round in circles, as it may among dead ends.
///
/// To that agent the others are all alike, and while it stands still they can be put in any order
/// within each part of the map that it cuts off. So a search needs to know only its next step and
/// how many free vertices lie on that side of it, as in Auletta, Monti, Parente and Persiano, "A
/// Linear-Time Algorithm for the Feasibility of Pebble Motion on Trees" (1999). It finds a way
/// whenever single moves can open one.
///
///     # # # . # # #      @ steps up, a and b pass below it to the left,
///     . . . @ a b #      and @ goes in
///
/// It keeps to a window of the vertices nearest to a centre, and to steps that can be taken back
/// and that cross no other. It holds for one tick.
class Escort {
 public:
  enum class Content : std::uint8_t { free, agent, fixed };
  struct Move {
    Vertex from;
    Vertex to;
  };

  Escort(const FleetGraph& graph, Vertex centre, std::size_t size,
         const std::function<Content(Vertex)>& content);

  /// Nobody else may move in it or into it.
  [[nodiscard]] std::span<const Vertex> window() const { return vertices_; }

  /// This tick's moves, by which the agent at one vertex gets to another in the end. There are none
  /// if it cannot. Both are in the window, and differ.
  [[nodiscard]] std::vector<Move> moves(Vertex from, Vertex to);
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  /// The window's vertices are numbered in the order of a depth-first search.
  using Place = int;
  struct Node {
    Vertex vertex;
    bool free;
    int descendants = 1;  ///< Itself included.
    Place low = 0;        ///< The least place that they touch.
    int rest = 0;         ///< The size of the part above it, were it taken out.
    std::vector<Place> around{};
  };
  struct Range {
    int least;
    int most;
  };
  /// The agent is about to take a step, with any of so many free vertices on that side of it.
  struct State {
    Place from;
    Place to;
    Range free;
    std::size_t parent;
  };
  /// How the next step divides the side that the agent enters, apart from the vertex that it takes.
  struct Fork {
    bool back;   ///< The next step is to the side from which it came.
    int ahead;   ///< The size of the side that it enters next, or if `back`, of all the others.
    int beside;  ///< The size of the rest.
  };

  [[nodiscard]] Place side(Place cut, Place other) const;
  [[nodiscard]] int size_of(Place cut, Place other) const;
  [[nodiscard]] int free_on(Place cut, Place other) const;
  [[nodiscard]] Fork fork(const State& state, Place next) const;
  [[nodiscard]] std::vector<State> search(Place from, Place to);
  [[nodiscard]] std::vector<Move> arrange(const State& state, Place next, Range wanted);

  std::vector<Vertex> vertices_;
  std::vector<Node> nodes_;
  int free_ = 0;
  std::uint64_t effort_ = 0;
};

}  // namespace wayfield::detail::fleet
