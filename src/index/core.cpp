// The core is ranked from the top down. The next node is the one that lies on the most shortest
// ways that pass no ranked node, as counted in a sample of trees. A tree is grown from each node as
// it is ranked, and stops wherever a higher node serves as well. It thus reaches just the nodes
// that need the root as a hub, and gives them their edges upward. Delling, Goldberg, Pajor and
// Werneck, "Robust Distance Queries on Massive Networks" (2014).

#include <cmath>
#include <queue>

#include "base/sort.hpp"
#include "index/graph.hpp"

namespace wayfield::detail {
namespace {

/// Past this many hubs a node, on average, the work grows faster than the map.
constexpr std::size_t kMostHubs = 192;
/// About so many sampled trees pass through each node.
constexpr std::size_t kSamples = 16;

struct Branch {
  std::uint32_t node;
  std::uint32_t parent;    ///< In the tree.
  std::uint32_t piece;     ///< From the parent.
  std::uint32_t size = 1;  ///< With all that grows from it.
};
/// A parent comes before its children.
using Tree = std::vector<Branch>;

/// Trees of the shortest ways that pass no ranked node, and how many of those ways pass each node.
class Sample {
 public:
  explicit Sample(std::size_t nodes) : ways_(nodes), places_(nodes) {}

  void add(Tree& tree) {
    for (std::size_t at = tree.size(); at-- > 1;) tree[tree[at].parent].size += tree[at].size;
    // Lay each branch out in one stretch, with its first node at the start.
    std::vector<std::uint32_t> place(tree.size());
    const auto first = std::uint32_t(sampled_.size());
    sampled_.resize(first + tree.size());
    for (std::size_t at = 0; at < tree.size(); ++at) {
      const std::uint32_t parent = at == 0 ? kNone : place[tree[at].parent];
      place[at] = at == 0 ? first : sampled_[parent].end;
      if (at != 0) sampled_[parent].end += tree[at].size;
      sampled_[place[at]] = {tree[at].node, parent, place[at] + 1, tree[at].size};
      ways_[tree[at].node] += tree[at].size;
      places_[tree[at].node].push_back(place[at]);
    }
    size_ += tree.size();
  }

  void remove_ways_through(std::uint32_t node) {
    for (const std::uint32_t place : places_[node]) {
      const std::uint32_t removed = sampled_[place].ways;
      if (removed == 0) continue;
      size_ -= removed;
      for (std::uint32_t at = sampled_[place].parent; at != kNone; at = sampled_[at].parent) {
        sampled_[at].ways -= removed;
        ways_[sampled_[at].node] -= removed;
      }
      for (std::uint32_t at = place; at < sampled_[place].end;) {
        const std::uint32_t ways = std::exchange(sampled_[at].ways, 0);
        ways_[sampled_[at].node] -= ways;
        at = ways == 0 ? sampled_[at].end : at + 1;
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint64_t ways_through(std::uint32_t node) const { return ways_[node]; }

 private:
  struct Sampled {
    std::uint32_t node;
    std::uint32_t parent;
    std::uint32_t end;
    std::uint32_t ways;
  };

  std::vector<Sampled> sampled_;
  std::vector<std::uint64_t> ways_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::size_t size_ = 0;
};

/// It numbers its own nodes from 0.
class Core {
 public:
  Core(Graph& graph, Effort& effort) : graph_(graph), effort_(effort) {
    std::vector<std::uint32_t> number(graph.edges.size());
    for (const std::uint32_t node : graph.ranked) number[node] = kNone;
    for (std::uint32_t node = 0; node < number.size(); ++node) {
      if (number[node] == kNone) continue;
      number[node] = std::uint32_t(corners_.size());
      left_.push_back(number[node]);
      corners_.push_back(node);
      edges_.push_back(std::exchange(graph.edges[node], {}));
    }
    for (std::vector<GraphEdge>& edges : edges_) {
      for (GraphEdge& edge : edges) edge.to = number[edge.to];
    }
    hubs_.resize(size());
    rank_.assign(size(), kNone);
    growers_.assign(effort.threads(size()), Grower(size()));
    sort_by(left_, scrambled);
  }

  bool run() {
    while (!left_.empty()) {
      Sample sample(size());
      if (!fill(sample) || !rank_by(sample)) return false;
      std::erase_if(left_, [&](std::uint32_t node) { return rank_[node] != kNone; });
    }
    std::ranges::reverse(trees_);
    for (const Tree& tree : trees_) {
      if (!effort_.goes_on()) return false;
      join_to_root(tree);
      graph_.ranked.push_back(corners_[tree.front().node]);
    }
    return true;
  }

 private:
  struct Hub {
    std::uint32_t rank;
    Ticks length;
  };
  struct Grower {
    explicit Grower(std::size_t nodes) : frontier(nodes), buds(nodes), to_hub(nodes, kNoBound) {}

    GraphFrontier frontier;
    Tree buds;
    std::vector<Ticks> to_hub;  ///< From the root.
  };

  [[nodiscard]] std::size_t size() const { return corners_.size(); }
  /// The first nodes have by far the largest trees.
  [[nodiscard]] double done() const {
    return std::log2(float(trees_.size() + 1)) / std::log2(float(size() + 1));
  }

  Tree grow(std::uint32_t root, Grower& grower) const {
    auto& [frontier, buds, to_hub] = grower;
    for (const Hub& hub : hubs_[root]) to_hub[hub.rank] = hub.length;
    Tree tree;
    buds[root] = {root, kNone, kNone};
    frontier.begin(root);
    for (std::uint32_t node = 0; (node = frontier.pop()) != kNone;) {
      const Ticks length = frontier.length(node);
      const Ticks* via = to_hub.data();
      const auto serves = [=](const Hub& hub) { return via[hub.rank] + hub.length <= length; };
      // The latest hubs are the nearest, and the likeliest to serve.
      if (std::any_of(hubs_[node].rbegin(), hubs_[node].rend(), serves)) continue;
      for (const GraphEdge& edge : edges_[node]) {
        if (frontier.improve(edge.to, length + edge.length)) {
          buds[edge.to] = {edge.to, std::uint32_t(tree.size()), edge.piece};
        }
      }
      tree.push_back(buds[node]);
    }
    for (const Hub& hub : hubs_[root]) to_hub[hub.rank] = kNoBound;
    return tree;
  }

  bool fill(Sample& sample) {
    std::size_t used = 0;
    while (used < left_.size() && sample.size() < kSamples * left_.size()) {
      std::vector<Tree> trees(std::min(left_.size() - used, 8 + used / 4));
      const bool finished =
          effort_.share_out(trees.size(), done(), done(), [&](unsigned thread, std::size_t index) {
            trees[index] = grow(left_[used + index], growers_[thread]);
          });
      if (!finished) return false;
      for (Tree& tree : trees) sample.add(tree);
      used += trees.size();
    }
    std::ranges::rotate(left_, left_.begin() + std::ptrdiff_t(used));
    return true;
  }

  /// Until too little of the sample is left to go by.
  bool rank_by(Sample& sample) {
    std::priority_queue<std::pair<std::uint64_t, std::uint32_t>> best;
    for (const std::uint32_t node : left_) best.emplace(sample.ways_through(node), node);
    for (const std::size_t too_little = sample.size() / 3; sample.size() > too_little;) {
      const auto [ways, node] = best.top();
      best.pop();
      if (ways != sample.ways_through(node)) {
        best.emplace(sample.ways_through(node), node);
        continue;
      }
      sample.remove_ways_through(node);
      rank_[node] = std::uint32_t(trees_.size());
      trees_.push_back(grow(node, growers_[0]));
      for (const Branch& branch : trees_.back()) {
        hubs_[branch.node].push_back({rank_[node], growers_[0].frontier.length(branch.node)});
      }
      total_hubs_ += trees_.back().size();
      if (total_hubs_ > std::max(kMostHubs * size(), graph_.granted_hubs) ||
          !effort_.report(done()))
        return false;
    }
    return true;
  }

  /// A node needs an edge to the root unless the way there passes a node above it.
  void join_to_root(const Tree& tree) {
    const std::uint32_t root = tree.front().node;
    std::vector<std::uint32_t> highest(tree.size(), kNone);
    std::vector<std::uint32_t> pieces(tree.size(), kNone);
    std::vector<std::uint32_t> chain;
    for (std::uint32_t at = 1; at < tree.size(); ++at) {
      const std::uint32_t node = tree[at].node;
      highest[at] = std::min(highest[tree[at].parent], rank_[node]);
      if (highest[at] != rank_[node]) continue;
      for (std::uint32_t up = at; up != 0 && pieces[up] == kNone; up = tree[up].parent) {
        chain.push_back(up);
      }
      for (; !chain.empty(); chain.pop_back()) {
        const Branch& branch = tree[chain.back()];
        pieces[chain.back()] = branch.parent == 0
                                   ? branch.piece
                                   : graph_.add({corners_[branch.node], corners_[root],
                                                 branch.piece, pieces[branch.parent]});
      }
      const Hub& hub = *std::ranges::lower_bound(hubs_[node], rank_[root], {}, &Hub::rank);
      graph_.edges[corners_[node]].push_back({corners_[root], pieces[at], hub.length});
    }
  }

  Graph& graph_;
  Effort& effort_;
  std::vector<std::uint32_t> corners_;
  std::vector<std::vector<GraphEdge>> edges_;
  std::vector<std::uint32_t> left_;
  std::vector<std::uint32_t> rank_;  ///< 0 at the top.
  std::vector<Tree> trees_;          ///< By rank.
  std::vector<std::vector<Hub>> hubs_;
  std::size_t total_hubs_ = 0;
  std::vector<Grower> growers_;  ///< One for each thread.
};

}  // namespace

bool rank_core(Graph& graph, Effort& effort) {
  // Noise leaves a large share of its corners to the core, and would take long to reach the limit.
  constexpr std::size_t kAlwaysTried = 6000;
  const std::size_t core = graph.edges.size() - graph.ranked.size();
  return core <= std::max(kAlwaysTried, graph.edges.size() / 6) && Core(graph, effort).run();
}

}  // namespace wayfield::detail
