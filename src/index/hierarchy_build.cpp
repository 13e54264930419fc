#include <algorithm>

#include "index/graph.hpp"
#include "index/hierarchy.hpp"
#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {
namespace {

/// Writes pieces out as hops.
class Unpacker {
 public:
  Unpacker(const Graph& graph, const Corners& corners, int moves, Table<Hop>& hops)
      : pieces_(graph.pieces), cells_(corners.cells()), moves_(moves), hops_(hops) {}

  void unpack(std::uint32_t whole, std::uint32_t start) {
    std::uint32_t at = start;
    for (waiting_.assign(1, whole); !waiting_.empty();) {
      const Piece& piece = pieces_[waiting_.back()];
      waiting_.pop_back();
      const bool onward = piece.from == at;
      if (piece.first != kNone) {
        waiting_.push_back(onward ? piece.second : piece.first);
        waiting_.push_back(onward ? piece.first : piece.second);
        continue;
      }
      auto way = across_open_ground(cells_[piece.from], cells_[piece.to], moves_);
      if (!onward) std::swap(way[0], way[1]);
      for (const auto [move, steps] : way) walk(onward ? move : opposite(move), steps);
      at = onward ? piece.to : piece.from;
    }
    flush();
  }

 private:
  void walk(Move move, int steps) {
    if (steps != 0 && move != stretch_.move) {
      flush();
      stretch_.move = move;
    }
    stretch_.steps += steps;
  }

  void flush() {
    append(hops_, stretch_);
    stretch_.steps = 0;
  }

  const std::vector<Piece>& pieces_;
  const std::vector<Cell>& cells_;
  int moves_;
  Table<Hop>& hops_;
  std::vector<std::uint32_t> waiting_;
  Stretch stretch_{};
};

bool plan_arcs(const Graph& graph, int moves, Hierarchy& hierarchy, Effort& effort) {
  HierarchyPlan& plan = hierarchy.plan;
  plan.corners.assign(graph.ranked.rbegin(), graph.ranked.rend());
  plan.first_arc = plan.first_hop = {0};
  Unpacker unpacker(graph, hierarchy.corners, moves, plan.hops);
  for (const std::uint32_t corner : plan.corners) {
    for (const GraphEdge& edge : graph.edges[corner]) {
      unpacker.unpack(edge.piece, corner);
      if (plan.hops.size() >= kNone) return false;
      plan.first_hop.push_back(std::uint32_t(plan.hops.size()));
    }
    plan.first_arc.push_back(std::uint32_t(plan.first_hop.size() - 1));
    if (!effort.report(double(plan.first_arc.size()) / double(plan.corners.size() + 1))) {
      return false;
    }
  }
  return true;
}

bool rank_corners(int moves, Hierarchy& hierarchy, Effort& effort) {
  Graph graph = join_corners(hierarchy.corners, *hierarchy.views, effort);
  if (effort.cancelled()) return false;
  effort.begin_stage(0.3);
  if (!contract(graph, effort)) return false;
  effort.begin_stage(0.6);
  if (!rank_core(graph, effort)) return false;
  effort.begin_stage(0.2);
  return plan_arcs(graph, moves, hierarchy, effort);
}

}  // namespace

std::unique_ptr<Hierarchy> Hierarchy::build(Model& model, Effort& effort) {
  auto hierarchy = std::make_unique<Hierarchy>(model, effort);
  if (!hierarchy->views || !rank_corners(model.rules().moves, *hierarchy, effort) ||
      !measure_arcs(model, *hierarchy, effort)) {
    return nullptr;
  }
  // Labels only save climbing, so they stop at a size that follows the map's.
  const std::size_t most_hubs =
      std::clamp<std::size_t>(model.shape().cells(), 3'000'000, kNone / 4);
  effort.begin_stage(1);
  if (!add_labels(*hierarchy, most_hubs, effort)) return nullptr;
  return hierarchy;
}

}  // namespace wayfield::detail
