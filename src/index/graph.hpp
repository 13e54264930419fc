#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "index/hierarchy.hpp"

// A hierarchy while it is being built. Its nodes are the corners, by number.

namespace wayfield::detail {

/// A way between two corners: straight across open ground, sweeping first, or two pieces joined.
struct Piece {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t first = kNone;   ///< Has `from` at one of its ends.
  std::uint32_t second = kNone;  ///< Has `to` at one of its ends.
};

struct GraphEdge {
  std::uint32_t to;
  std::uint32_t piece;
  Ticks length;
};

struct Graph {
  /// Until a node is ranked, each of its edges is also listed at the other end. Afterwards they
  /// lead only to higher nodes, and every shortest way can be made of a climb and a descent.
  std::vector<std::vector<GraphEdge>> edges;
  std::vector<Piece> pieces;
  std::vector<std::uint32_t> ranked;  ///< From the lowest up.
  /// Its core may have so many hubs in all, however small that core is.
  std::size_t granted_hubs = 0;

  /// Joins the ends of the piece to each other, unless they have an edge as short.
  void join(Piece piece, Ticks length);
  [[nodiscard]] std::uint32_t add(Piece piece) {
    pieces.push_back(piece);
    return std::uint32_t(pieces.size() - 1);
  }
};

/// Dijkstra's frontier and lengths, for many small searches on one graph.
class GraphFrontier {
 public:
  explicit GraphFrontier(std::size_t nodes) : lengths_(nodes, kNoBound) {}

  void begin(std::uint32_t start) {
    for (const std::uint32_t node : reached_) lengths_[node] = kNoBound;
    reached_.clear();
    heap_.clear();
    improve(start, 0);
  }

  bool improve(std::uint32_t node, Ticks length) {
    if (length >= lengths_[node]) return false;
    if (std::exchange(lengths_[node], length) == kNoBound) reached_.push_back(node);
    heap_.emplace_back(length, node);
    std::ranges::push_heap(heap_, std::greater());
    return true;
  }

  /// The nearest node that has not come out yet, or `kNone`.
  [[nodiscard]] std::uint32_t pop() {
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater());
      const auto [length, node] = heap_.back();
      heap_.pop_back();
      if (length == lengths_[node]) return node;
    }
    return kNone;
  }

  [[nodiscard]] Ticks length(std::uint32_t node) const { return lengths_[node]; }

 private:
  std::vector<Ticks> lengths_;
  std::vector<std::uint32_t> reached_;
  std::vector<std::pair<Ticks, std::uint32_t>> heap_;
};

/// Looks random, and is the same everywhere. No two numbers give the same.
[[nodiscard]] constexpr std::uint32_t scrambled(std::uint32_t number) {
  number *= 0x9E3779B1U;
  return (number ^ (number >> 15)) * 0x85EBCA6BU;
}

/// Joins the corners that are in view of each other, where the way grazes both.
[[nodiscard]] Graph join_corners(const Corners& corners, const Views& views, Effort& effort);

// These return false if they were cancelled, or if the graph is too dense for a hierarchy to be
// built in step with the map.

/// Ranks the nodes that have few edges, and adds shortcuts around them.
[[nodiscard]] bool contract(Graph& graph, Effort& effort);
/// Ranks the rest.
[[nodiscard]] bool rank_core(Graph& graph, Effort& effort);

/// A straight piece of an arc. The arc runs from its `from` to its `to` if it is `onward`.
struct Traversal {
  std::uint32_t from;
  std::uint32_t to;
  bool onward;
};
/// Adds one arc's hops to a plan, and returns how many the plan then has.
using ArcWriter = std::function<std::size_t(std::span<const Traversal>)>;
/// Ranks all nodes, and fills in the plan but for its labels.
[[nodiscard]] bool plan_arcs(Graph graph, HierarchyPlan& plan, const ArcWriter& write,
                             Effort& effort);

}  // namespace wayfield::detail
