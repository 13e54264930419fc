#include "fleet/dead_ends.hpp"

namespace wayfield::detail::fleet {
namespace {

/// With more vertices that are not mere corridor it is a wing of the map, where most agents are on
/// their way out. To put them all first only breaks up the streams.
constexpr std::uint32_t kMostForks = 64;

/// A vertex in a depth-first search, which numbers them as it finds them.
struct Descent {
  Vertex vertex;
  std::uint32_t parent;
  std::uint32_t low;  ///< The least number that it or a descendant touches, but by its own step.
  std::uint32_t descendants = 1;
  std::uint32_t forks = 0;  ///< Among them.
  std::uint32_t tried = 0;
  bool on_ring = false;
};

/// Takes one-way steps in either direction. It sets the `numbers` of those that it finds.
void descend(const FleetGraph& graph, Vertex root, std::vector<std::uint32_t>& numbers,
             std::vector<Descent>& tree) {
  tree.assign(1, {root, 0, 0});
  numbers[root] = 0;
  for (std::uint32_t at = 0;;) {
    Descent& node = tree[at];
    const std::span<const Vertex> out = graph.successors(node.vertex);
    const auto in = graph.is_symmetric() ? out.first(0) : graph.predecessors(node.vertex);
    if (node.tried == out.size() + in.size()) {
      if (at == 0) return;
      Descent& parent = tree[node.parent];
      if (node.low < at) node.on_ring = parent.on_ring = true;
      node.forks += std::uint32_t{out.size() > 2};
      parent.low = std::min(parent.low, node.low);
      parent.descendants += node.descendants;
      parent.forks += node.forks;
      at = node.parent;
      continue;
    }
    const Vertex near = node.tried < out.size() ? out[node.tried] : in[node.tried - out.size()];
    ++node.tried;
    if (numbers[near] == kNoVertex) {
      numbers[near] = std::uint32_t(tree.size());
      tree.push_back({near, std::exchange(at, numbers[near]), numbers[near]});
    } else if (numbers[near] != node.parent) {
      node.low = std::min(node.low, numbers[near]);
    }
  }
}

}  // namespace

DeadEnds::DeadEnds(const FleetGraph& graph) : doors_(graph.size()) {
  std::vector<std::uint32_t> numbers(graph.size(), kNoVertex);
  std::vector<Descent> tree;
  tree.reserve(graph.size());
  for (Vertex root = 0; root < graph.size(); ++root) {
    if (numbers[root] != kNoVertex) continue;
    descend(graph, root, numbers, tree);
    // A dead end must lie below its bridge, so begin again beyond those with most forks below.
    Vertex middle = root;
    for (std::uint32_t at = 1; at < tree.size(); ++at) {
      if (tree[at].low == at && 2 * tree[at].forks > tree[0].forks) middle = tree[at].vertex;
    }
    if (middle != root) {
      for (const Descent& node : tree) numbers[node.vertex] = kNoVertex;
      descend(graph, middle, numbers, tree);
    }

    for (std::uint32_t at = 1; at < tree.size(); ++at) {
      const Descent& node = tree[at];
      const Descent& parent = tree[node.parent];
      const bool is_door =
          node.low == at && node.forks <= kMostForks && (parent.on_ring || contains(parent.vertex));
      doors_[node.vertex] = is_door ? Door{node.vertex, parent.vertex} : doors_[parent.vertex];
    }
  }
}

}  // namespace wayfield::detail::fleet
