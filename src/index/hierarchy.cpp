// Turns a plan into a hierarchy, trusting nothing in it.

#include "index/hierarchy.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

bool number_nodes(Hierarchy& hierarchy) {
  const Table<std::uint32_t>& corners = hierarchy.plan.corners;
  if (corners.size() != hierarchy.corners.cells().size()) return false;
  hierarchy.nodes.assign(corners.size(), kNone);
  for (std::uint32_t node = 0; node < corners.size(); ++node) {
    if (corners[node] >= corners.size() || hierarchy.nodes[corners[node]] != kNone) return false;
    hierarchy.nodes[corners[node]] = node;
  }
  return true;
}

bool measure_labels(Hierarchy& hierarchy, Ticks limit) {
  const HierarchyPlan& plan = hierarchy.plan;
  const std::size_t count = plan.onward.size() / 2;
  if (plan.onward.size() % 2 != 0 || !divides(plan.first_hub, count) ||
      hierarchy.labelled() > hierarchy.nodes.size()) {
    return false;
  }
  Table<std::uint32_t>& hubs = hierarchy.hubs;
  Table<Ticks>& lengths = hierarchy.hub_lengths;
  hubs.resize(count);
  lengths.resize(count);
  for (std::uint32_t node = 0; node < hierarchy.labelled(); ++node) {
    const std::size_t first = plan.first_hub[node];
    if (first == plan.first_hub[node + 1]) return false;
    const std::size_t own = plan.first_hub[node + 1] - 1;
    if (plan.onward[2 * own] != kNone || plan.onward[2 * own + 1] != kNone) return false;
    hubs[own] = node;
    for (std::size_t hub = first; hub < own; ++hub) {
      const std::uint32_t arc = plan.onward[2 * hub];
      const std::uint32_t next = plan.onward[2 * hub + 1];
      if (arc < plan.first_arc[node] || arc >= plan.first_arc[node + 1]) return false;
      const auto [length, to] = hierarchy.arcs[arc];
      if (next < plan.first_hub[to] || next >= plan.first_hub[to + 1]) return false;
      hubs[hub] = hubs[next];
      lengths[hub] = length + lengths[next];
      if (lengths[hub] >= limit || (hub != first && hubs[hub] <= hubs[hub - 1])) return false;
    }
  }
  return true;
}

}  // namespace

bool measure_arcs(Model& model, Hierarchy& hierarchy, Effort& effort) {
  const HierarchyPlan& plan = hierarchy.plan;
  if (!number_nodes(hierarchy) || !divides(plan.first_hop, plan.hops.size()) ||
      plan.first_arc.size() != plan.corners.size() + 1 ||
      !divides(plan.first_arc, plan.first_hop.size() - 1)) {
    return false;
  }
  const Shape shape = model.shape();
  const MoveMasks& masks = model.masks();
  const auto offsets = id_offsets(shape);
  const Ticks diagonal = diagonal_ticks(model.rules());
  hierarchy.arcs.resize(plan.first_arc.back());
  for (std::uint32_t node = 0; node < plan.corners.size(); ++node) {
    for (std::size_t arc = plan.first_arc[node]; arc < plan.first_arc[node + 1]; ++arc) {
      CellId id = shape.id(hierarchy.corners.cells()[plan.corners[node]]);
      Ticks length = 0;
      for (std::size_t at = plan.first_hop[arc]; at < plan.first_hop[arc + 1]; ++at) {
        const Move move = move_of(plan.hops[at]);
        const int steps = steps_of(plan.hops[at]);
        length += Ticks(steps) * (is_diagonal(move) ? diagonal : kStraightTicks);
        if (steps > kLongestHop || length >= too_long(shape)) return false;
        for (int step = 0; step < steps; ++step, id += offsets[move]) {
          if (((masks.at(id) >> move) & 1) == 0) return false;
        }
      }
      const std::uint32_t end = hierarchy.corners.number(shape.cell(id));
      if (end == kNone || hierarchy.nodes[end] >= node || !effort.goes_on()) return false;
      hierarchy.arcs[arc] = {length, hierarchy.nodes[end]};
    }
  }
  return true;
}

std::unique_ptr<Hierarchy> Hierarchy::restore(Model& model, HierarchyPlan plan) {
  if (!only(model.profile().features, kHierarchySearch.handles)) return nullptr;
  const Work unwatched;
  Effort effort(unwatched);
  auto hierarchy = std::make_unique<Hierarchy>(model, effort);
  hierarchy->plan = std::move(plan);
  const bool sound = hierarchy->views && measure_arcs(model, *hierarchy, effort) &&
                     measure_labels(*hierarchy, too_long(model.shape()));
  return sound ? std::move(hierarchy) : nullptr;
}

std::size_t Hierarchy::bytes(Shape shape) const {
  return shape.cells() + views->bytes() +
         bytes_of(corners.cells(), plan.corners, plan.first_arc, plan.first_hop, plan.hops,
                  plan.first_hub, plan.onward, nodes, arcs, hubs, hub_lengths);
}

}  // namespace wayfield::detail
