// Contraction takes a node out of the graph, and joins those of its neighbours whose shortest way
// ran through it. It goes in rounds: each takes every node that is cheaper to take than all its
// neighbours, so threads can share a round, and their number changes nothing. Geisberger, Sanders,
// Schultes and Delling, "Contraction Hierarchies" (2008).

#include <numeric>
#include <tuple>

#include "index/graph.hpp"

namespace wayfield::detail {
namespace {

/// A node with more edges is left to the core, where ranking it is both quicker and better.
constexpr std::size_t kMostEdges = 16;
/// How many nodes a search for another way may expand.
constexpr int kPatienceToPrice = 6;
constexpr int kPatienceToTake = 60;
constexpr std::uint32_t kNotNow = kNone;

struct Shortcut {
  Piece piece;
  Ticks length;
};

class Contraction {
 public:
  Contraction(Graph& graph, Effort& effort)
      : graph_(graph),
        effort_(effort),
        nodes_(graph.edges.size()),
        frontiers_(effort.threads(nodes_.size()), GraphFrontier(nodes_.size())),
        left_(nodes_.size()) {
    std::iota(left_.begin(), left_.end(), 0);
  }

  bool run() {
    while (price_changed_nodes()) {
      std::vector<std::uint32_t> round;
      for (const std::uint32_t node : left_) {
        if (!effort_.goes_on()) return false;
        if (cheapest_around(node)) round.push_back(node);
      }
      // The last few rounds would each go over the whole core for a handful of nodes.
      if (round.size() <= left_.size() / 256) return true;
      if (!take(round)) break;
    }
    return false;
  }

 private:
  struct Node {
    std::uint32_t price = kNotNow;
    std::uint32_t depth = 0;
    bool changed = true;
    bool taken = false;
  };

  bool share_out(std::size_t count, const Effort::Job& job) {
    const double done = double(graph_.ranked.size()) / double(nodes_.size() + 1);
    return effort_.share_out(count, done * done, done * done, job);
  }

  /// A search that gives up after so many nodes only adds shortcuts that were not needed.
  template <class Visit>
  void for_each_shortcut(std::uint32_t node, int patience, GraphFrontier& frontier,
                         const Visit& visit) const {
    const std::span<const GraphEdge> edges = graph_.edges[node];
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
      const GraphEdge& in = edges[i];
      const auto outs = edges.subspan(i + 1);
      const auto needed = [&](const GraphEdge& out) {
        return frontier.length(out.to) > in.length + out.length;
      };
      const Ticks longest = in.length + std::ranges::max(outs, {}, &GraphEdge::length).length;
      frontier.begin(in.to);
      for (int left = patience; left != 0 && std::ranges::any_of(outs, needed); --left) {
        const std::uint32_t at = frontier.pop();
        if (at == kNone) break;
        for (const GraphEdge& edge : graph_.edges[at]) {
          const Ticks length = frontier.length(at) + edge.length;
          if (length <= longest && edge.to != node && !nodes_[edge.to].taken) {
            frontier.improve(edge.to, length);
          }
        }
      }
      for (const GraphEdge& out : outs) {
        if (needed(out))
          visit(Shortcut{{in.to, out.to, in.piece, out.piece}, in.length + out.length});
      }
    }
  }

  bool price_changed_nodes() {
    return share_out(left_.size(), [&](unsigned thread, std::size_t index) {
      Node& node = nodes_[left_[index]];
      if (!std::exchange(node.changed, false)) return;
      const std::size_t edges = graph_.edges[left_[index]].size();
      node.price = kNotNow;
      if (edges > kMostEdges) return;
      std::size_t added = 0;
      for_each_shortcut(left_[index], kPatienceToPrice, frontiers_[thread],
                        [&](const Shortcut&) { ++added; });
      node.price = std::uint32_t(256 * added / (edges + 1)) + 64 * node.depth;
    });
  }

  [[nodiscard]] bool cheapest_around(std::uint32_t node) const {
    const auto key = [&](std::uint32_t of) { return std::tuple(nodes_[of].price, scrambled(of)); };
    return nodes_[node].price != kNotNow &&
           std::ranges::all_of(graph_.edges[node],
                               [&](const GraphEdge& edge) { return key(node) < key(edge.to); });
  }

  bool take(const std::vector<std::uint32_t>& round) {
    for (const std::uint32_t node : round) nodes_[node].taken = true;
    std::vector<std::vector<Shortcut>> shortcuts(round.size());
    const bool finished = share_out(round.size(), [&](unsigned thread, std::size_t index) {
      for_each_shortcut(round[index], kPatienceToTake, frontiers_[thread],
                        [&](const Shortcut& shortcut) { shortcuts[index].push_back(shortcut); });
    });
    if (!finished) return false;
    for (std::size_t index = 0; index < round.size(); ++index) {
      if (!effort_.goes_on()) return false;
      const std::uint32_t node = round[index];
      for (const GraphEdge& edge : graph_.edges[node]) {
        std::erase_if(graph_.edges[edge.to],
                      [&](const GraphEdge& back) { return back.to == node; });
        nodes_[edge.to].changed = true;
        nodes_[edge.to].depth = std::max(nodes_[edge.to].depth, nodes_[node].depth + 1);
      }
      for (const auto& [piece, length] : shortcuts[index]) graph_.join(piece, length);
      graph_.ranked.push_back(node);
    }
    std::erase_if(left_, [&](std::uint32_t node) { return nodes_[node].taken; });
    return true;
  }

  Graph& graph_;
  Effort& effort_;
  std::vector<Node> nodes_;
  std::vector<GraphFrontier> frontiers_;  ///< One for each thread.
  std::vector<std::uint32_t> left_;
};

}  // namespace

bool contract(Graph& graph, Effort& effort) { return Contraction(graph, effort).run(); }

}  // namespace wayfield::detail
