#include "fleet/transport.hpp"

#include <queue>
#include <utility>

namespace wayfield::detail::fleet {

void Transport::add_arc(Node from, Node to, int cost) {
  const auto number = std::uint32_t(arcs_.size());
  arcs_.push_back({to, std::exchange(nodes_[from].first, number), cost, kNoArc});
  arcs_.push_back({from, std::exchange(nodes_[to].first, number + 1), -cost, 0});
}

std::vector<Transport::Node> Transport::solve(std::span<const Node> sources, Budget& budget) {
  std::vector<Node> waiting(sources.begin(), sources.end());
  while (!waiting.empty()) {
    if (!reprice(waiting, budget)) return {};
    std::erase_if(waiting, [&](Node source) { return send(source, budget); });
  }

  // The flow does not say whose unit is whose, and any way to follow it is as cheap.
  std::vector<Node> sinks(sources.begin(), sources.end());
  for (Node& at : sinks) {
    while (nodes_[at].sink != Sink::taken) {
      std::uint32_t arc = nodes_[at].first;
      while (arc % 2 != 0 || arcs_[arc + 1].room == 0) arc = arcs_[arc].next;
      --arcs_[arc + 1].room;
      at = arcs_[arc].to;
    }
    nodes_[at].sink = Sink::none;
  }
  return sinks;
}

bool Transport::reprice(std::span<const Node> waiting, Budget& budget) {
  ++round_;
  using Entry = std::pair<Tick, Node>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> farther;
  std::vector<Node> settled;  // Most arcs have no slack, so most nodes need no heap.
  Tick distance = 0;
  const auto reach = [&](Node node, Tick more) {
    NodeState& state = nodes_[node];
    if (state.round == round_ && state.distance <= distance + more) return;
    state.round = round_;
    state.distance = distance + more;
    if (more == 0) return settled.push_back(node);
    farther.emplace(state.distance, node);
  };
  for (const Node source : waiting) reach(source, 0);

  bool found = false;
  for (std::size_t next = 0; next < settled.size() || (!found && !farther.empty());) {
    if (next == settled.size()) {
      for (distance = farther.top().first; !farther.empty() && farther.top().first == distance;
           farther.pop()) {
        const Node node = farther.top().second;
        if (nodes_[node].distance == distance) settled.push_back(node);
      }
      continue;
    }
    const Node node = settled[next++];
    found = found || nodes_[node].sink == Sink::free;
    std::uint64_t effort = 2;
    for (std::uint32_t arc = nodes_[node].first; arc != kNoArc; arc = arcs_[arc].next) {
      if (arcs_[arc].room != 0) reach(arcs_[arc].to, slack(node, arcs_[arc]));
      ++effort;
    }
    if (!budget.spend(effort / 2)) return false;
  }
  for (const Node node : settled) {
    NodeState& state = nodes_[node];
    state.price += state.distance - distance;
    state.untried = state.first;
    state.entered = false;
  }
  return found;
}

bool Transport::send(Node source, Budget& budget) {
  std::vector<Node> way{source};
  std::uint64_t effort = 2;
  nodes_[source].entered = true;
  while (!way.empty() && nodes_[way.back()].sink != Sink::free) {
    std::uint32_t& untried = nodes_[way.back()].untried;
    ++effort;
    if (untried == kNoArc) {
      way.pop_back();
      continue;
    }
    const Arc& arc = arcs_[untried];
    if (arc.room != 0 && slack(way.back(), arc) == 0 && !nodes_[arc.to].entered) {
      nodes_[arc.to].entered = true;
      way.push_back(arc.to);
    } else {
      untried = arc.next;
    }
  }
  budget.spend(effort / 2);
  if (way.empty()) return false;
  nodes_[way.back()].sink = Sink::taken;
  // A dead end stays entered for this round, but other units may take this way too.
  for (const Node node : way) {
    nodes_[node].entered = false;
    if (node == way.back()) break;
    --arcs_[nodes_[node].untried].room;
    ++arcs_[nodes_[node].untried ^ 1].room;
  }
  return true;
}

}  // namespace wayfield::detail::fleet
