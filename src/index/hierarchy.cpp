// Turns a plan into a hierarchy, trusting nothing in it.

#include "index/hierarchy.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

bool number_nodes(RankedGraph& graph) {
  const Table<std::uint32_t>& corners = graph.plan.corners;
  graph.nodes.assign(corners.size(), kNone);
  for (std::uint32_t node = 0; node < corners.size(); ++node) {
    if (corners[node] >= corners.size() || graph.nodes[corners[node]] != kNone) return false;
    graph.nodes[corners[node]] = node;
  }
  return true;
}

}  // namespace

bool measure_labels(RankedGraph& graph, Shape shape) {
  const Ticks limit = too_long(shape);
  const HierarchyPlan& plan = graph.plan;
  const std::size_t count = plan.onward.size() / 2;
  if (plan.onward.size() % 2 != 0 || !divides(plan.first_hub, count) ||
      graph.labelled() > graph.nodes.size()) {
    return false;
  }
  Table<std::uint32_t>& hubs = graph.hubs;
  Table<Ticks>& lengths = graph.hub_lengths;
  hubs.resize(count);
  lengths.resize(count);
  for (std::uint32_t node = 0; node < graph.labelled(); ++node) {
    const std::size_t first = plan.first_hub[node];
    if (first == plan.first_hub[node + 1]) return false;
    const std::size_t own = plan.first_hub[node + 1] - 1;
    if (plan.onward[2 * own] != kNone || plan.onward[2 * own + 1] != kNone) return false;
    hubs[own] = node;
    for (std::size_t hub = first; hub < own; ++hub) {
      const std::uint32_t arc = plan.onward[2 * hub];
      const std::uint32_t next = plan.onward[2 * hub + 1];
      if (arc < plan.first_arc[node] || arc >= plan.first_arc[node + 1]) return false;
      const auto [length, to] = graph.arcs[arc];
      if (next < plan.first_hub[to] || next >= plan.first_hub[to + 1]) return false;
      hubs[hub] = hubs[next];
      lengths[hub] = length + lengths[next];
      if (lengths[hub] >= limit || (hub != first && hubs[hub] <= hubs[hub - 1])) return false;
    }
  }
  return true;
}

bool measure_arcs(RankedGraph& graph, std::size_t corners, std::size_t hops, const ArcWalk& walk,
                  Effort& effort) {
  const HierarchyPlan& plan = graph.plan;
  if (plan.corners.size() != corners || !number_nodes(graph) || !divides(plan.first_hop, hops) ||
      plan.first_arc.size() != corners + 1 || !divides(plan.first_arc, plan.first_hop.size() - 1)) {
    return false;
  }
  graph.arcs.resize(plan.first_arc.back());
  for (std::uint32_t node = 0; node < corners; ++node) {
    for (std::size_t arc = plan.first_arc[node]; arc < plan.first_arc[node + 1]; ++arc) {
      const auto [length, end] =
          walk(plan.corners[node], plan.first_hop[arc], plan.first_hop[arc + 1]);
      if (end == kNone || graph.nodes[end] >= node || !effort.goes_on()) return false;
      graph.arcs[arc] = {length, graph.nodes[end]};
    }
  }
  return true;
}

bool measure_arcs(Model& model, Hierarchy& hierarchy, Effort& effort) {
  const Table<Hop>& hops = hierarchy.plan.hops;
  const Corners& corners = hierarchy.corners;
  const Shape shape = model.shape();
  const MoveMasks& masks = model.masks();
  const auto offsets = id_offsets(shape);
  const Ticks diagonal = diagonal_ticks(model.rules());
  const auto walk = [&](std::uint32_t corner, std::size_t first, std::size_t end) {
    constexpr RankedGraph::Arc kBarred{0, kNone};
    CellId id = shape.id(corners.cells()[corner]);
    Ticks length = 0;
    for (std::size_t at = first; at < end; ++at) {
      const Move move = move_of(hops[at]);
      const int steps = steps_of(hops[at]);
      length += Ticks(steps) * (is_diagonal(move) ? diagonal : kStraightTicks);
      if (steps > kLongestHop || length >= too_long(shape)) return kBarred;
      for (int step = 0; step < steps; ++step, id += offsets[move]) {
        if (((masks.at(id) >> move) & 1) == 0) return kBarred;
      }
    }
    return RankedGraph::Arc{length, corners.number(shape.cell(id))};
  };
  return measure_arcs(hierarchy, corners.cells().size(), hops.size(), walk, effort);
}

std::unique_ptr<Hierarchy> Hierarchy::restore(Model& model, HierarchyPlan plan) {
  if (!only(model.profile().features, kHierarchySearch.handles)) return nullptr;
  const Work unwatched;
  Effort effort(unwatched);
  auto hierarchy = std::make_unique<Hierarchy>(model, effort);
  hierarchy->plan = std::move(plan);
  const bool sound = hierarchy->views && measure_arcs(model, *hierarchy, effort) &&
                     measure_labels(*hierarchy, model.shape());
  return sound ? std::move(hierarchy) : nullptr;
}

std::size_t RankedGraph::table_bytes() const {
  return bytes_of(plan.corners, plan.first_arc, plan.first_hop, plan.hops, plan.turns,
                  plan.first_hub, plan.onward, nodes, arcs, hubs, hub_lengths);
}

std::size_t Hierarchy::bytes(Shape shape) const {
  return shape.cells() + views->bytes() + bytes_of(corners.cells()) + table_bytes();
}

}  // namespace wayfield::detail
