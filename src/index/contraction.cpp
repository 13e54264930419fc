// Contraction takes a node out of the graph, and joins those of its neighbours whose shortest way
// ran through it. It goes in rounds: each takes every node that is cheaper to take than all its
// neighbours, so threads can share a round, and their number changes nothing.

#include <numeric>
#include <tuple>

#include "index/graph.hpp"

namespace wayfield::detail {
namespace {

/// A node with more links is left to the core, where ranking it is both quicker and better.
constexpr std::size_t kMostLinks = 16;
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
        nodes_(graph.links.size()),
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
    const std::span<const Link> links = graph_.links[node];
    for (std::size_t i = 0; i + 1 < links.size(); ++i) {
      const Link& in = links[i];
      const auto outs = links.subspan(i + 1);
      const auto needed = [&](const Link& out) {
        return frontier.length(out.to) > in.length + out.length;
      };
      const Ticks longest = in.length + std::ranges::max(outs, {}, &Link::length).length;
      frontier.begin(in.to);
      for (int left = patience; left != 0 && std::ranges::any_of(outs, needed); --left) {
        const std::uint32_t at = frontier.pop();
        if (at == kNone) break;
        for (const Link& link : graph_.links[at]) {
          const Ticks length = frontier.length(at) + link.length;
          if (length <= longest && link.to != node && !nodes_[link.to].taken) {
            frontier.improve(link.to, length);
          }
        }
      }
      for (const Link& out : outs) {
        if (needed(out))
          visit(Shortcut{{in.to, out.to, in.piece, out.piece}, in.length + out.length});
      }
    }
  }

  bool price_changed_nodes() {
    return share_out(left_.size(), [&](unsigned thread, std::size_t index) {
      Node& node = nodes_[left_[index]];
      if (!std::exchange(node.changed, false)) return;
      const std::size_t links = graph_.links[left_[index]].size();
      node.price = kNotNow;
      if (links > kMostLinks) return;
      std::size_t added = 0;
      for_each_shortcut(left_[index], kPatienceToPrice, frontiers_[thread],
                        [&](const Shortcut&) { ++added; });
      node.price = std::uint32_t(256 * added / (links + 1)) + 64 * node.depth;
    });
  }

  [[nodiscard]] bool cheapest_around(std::uint32_t node) const {
    const auto key = [&](std::uint32_t of) { return std::tuple(nodes_[of].price, scrambled(of)); };
    return nodes_[node].price != kNotNow &&
           std::ranges::all_of(graph_.links[node],
                               [&](const Link& link) { return key(node) < key(link.to); });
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
      for (const Link& link : graph_.links[node]) {
        std::erase_if(graph_.links[link.to], [&](const Link& back) { return back.to == node; });
        nodes_[link.to].changed = true;
        nodes_[link.to].depth = std::max(nodes_[link.to].depth, nodes_[node].depth + 1);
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
