#include <utility>

#include "index/graph.hpp"
#include "index/hierarchy.hpp"
#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {
namespace {

/// Lists the straight pieces of a whole, in order from one of its ends.
void unpack(const Graph& graph, std::uint32_t whole, std::uint32_t start,
            std::vector<Traversal>& traversals) {
  traversals.clear();
  std::uint32_t at = start;
  for (std::vector waiting{whole}; !waiting.empty();) {
    const Piece& piece = graph.pieces[waiting.back()];
    waiting.pop_back();
    const bool onward = piece.from == at;
    if (piece.first != kNone) {
      waiting.push_back(onward ? piece.second : piece.first);
      waiting.push_back(onward ? piece.first : piece.second);
      continue;
    }
    traversals.push_back({piece.from, piece.to, onward});
    at = onward ? piece.to : piece.from;
  }
}

void add_hops(std::span<const Traversal> traversals, const std::vector<Cell>& cells, int moves,
              Table<Hop>& hops) {
  Stretch stretch{};
  for (const auto [from, to, onward] : traversals) {
    auto way = across_open_ground(cells[from], cells[to], moves);
    if (!onward) std::swap(way[0], way[1]);
    for (const auto [forth, steps] : way) {
      const Move move = onward ? forth : opposite(forth);
      if (steps != 0 && move != stretch.move) append(hops, std::exchange(stretch, {move, 0}));
      stretch.steps += steps;
    }
  }
  append(hops, stretch);
}

}  // namespace

bool plan_arcs(Graph graph, HierarchyPlan& plan, const ArcWriter& write, Effort& effort) {
  if (effort.cancelled()) return false;
  effort.begin_stage(0.3);
  if (!contract(graph, effort)) return false;
  effort.begin_stage(0.6);
  if (!rank_core(graph, effort)) return false;
  effort.begin_stage(0.2);
  plan.corners.assign(graph.ranked.rbegin(), graph.ranked.rend());
  plan.first_arc = plan.first_hop = {0};
  std::vector<Traversal> traversals;
  for (const std::uint32_t corner : plan.corners) {
    for (const GraphEdge& edge : graph.edges[corner]) {
      unpack(graph, edge.piece, corner, traversals);
      const std::size_t hops = write(traversals);
      if (hops >= kNone) return false;
      plan.first_hop.push_back(std::uint32_t(hops));
    }
    plan.first_arc.push_back(std::uint32_t(plan.first_hop.size() - 1));
    if (!effort.report(double(plan.first_arc.size()) / double(plan.corners.size() + 1))) {
      return false;
    }
  }
  return true;
}

std::unique_ptr<Hierarchy> Hierarchy::build(Model& model, Effort& effort) {
  auto hierarchy = std::make_unique<Hierarchy>(model, effort);
  const Corners& corners = hierarchy->corners;
  HierarchyPlan& plan = hierarchy->plan;
  const auto write = [&](std::span<const Traversal> traversals) {
    add_hops(traversals, corners.cells(), model.rules().moves, plan.hops);
    return plan.hops.size();
  };
  const bool built =
      hierarchy->views &&
      plan_arcs(join_corners(corners, *hierarchy->views, effort), plan, write, effort) &&
      measure_arcs(model, *hierarchy, effort) && add_labels(*hierarchy, model.shape(), effort);
  return built ? std::move(hierarchy) : nullptr;
}

}  // namespace wayfield::detail
