#pragma once

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// Sends a unit from each source to a sink of its own at the least total cost, along arcs that can
/// carry any number. It is the primal-dual method for a cheapest flow (Ford and Fulkerson, "Flows
/// in Networks", 1962): each round finds the cheapest way to add a unit, and adds many at that
/// cost.
class Transport {
 public:
  using Node = std::uint32_t;

  explicit Transport(std::size_t nodes) : nodes_(nodes) {}

  /// The cost is not negative, and no cycle is free.
  void add_arc(Node from, Node to, int cost);
  void add_sink(Node node) { nodes_[node].sink = Sink::free; }

  /// The sink of each source, or none if they cannot all have one or the budget ends.
  [[nodiscard]] std::vector<Node> solve(std::span<const Node> sources, Budget& budget);
  /// After a failure that was not the budget's: those nodes hold more sources than sinks, and no
  /// arc leads out of them.
  [[nodiscard]] bool is_cut_off(Node node) const { return nodes_[node].round == round_; }

 private:
  static constexpr std::uint32_t kNoArc = ~std::uint32_t{0};
  enum class Sink : std::uint8_t { none, free, taken };

  /// An arc has an even number, and is followed by its reverse, which sends units back.
  struct Arc {
    Node to;
    std::uint32_t next;  ///< Of those from the same node.
    int cost;
    std::uint32_t room;
  };
  struct NodeState {
    std::uint32_t first = kNoArc;
    std::uint32_t untried = kNoArc;  ///< The arc from which a search in depth goes on.
    std::uint32_t round = 0;         ///< The last in which it was reached.
    Sink sink = Sink::none;
    bool entered = false;
    Tick price = 0;  ///< With the prices at its ends, no arc that has room costs less than 0.
    Tick distance = 0;
  };

  [[nodiscard]] Tick slack(Node from, const Arc& arc) const {
    return arc.cost + nodes_[from].price - nodes_[arc.to].price;
  }
  /// Makes the cheapest ways to a free sink free of slack. Returns false if there is none.
  bool reprice(std::span<const Node> waiting, Budget& budget);
  /// Returns false if it finds no way without slack.
  bool send(Node source, Budget& budget);

  std::vector<NodeState> nodes_;
  std::vector<Arc> arcs_;
  std::uint32_t round_ = 0;
};

}  // namespace wayfield::detail::fleet
