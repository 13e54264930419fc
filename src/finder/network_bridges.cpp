// A network from one field, as in Mehlhorn, "A Faster Approximation Algorithm for the Steiner
// Problem in Graphs" (1988). Each cell belongs to the catchment of its nearest place. A step from
// one catchment into another is a bridge, which completes a route between their places. The
// cheapest bridges that join all catchments are a minimum spanning tree of the places.

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "finder/network_parts.hpp"

namespace wayfield::detail {
namespace {

struct CatchmentBridge {
  double cost;  ///< Of the whole route.
  std::uint32_t from_site;
  std::uint32_t to_site;
  Cell from;
  Edge edge;  ///< It is `kNoMove` in a cell that both places hold.
};

/// Finds the cheapest bridge between each two catchments that touch.
class BridgeSurvey {
 public:
  /// The zones of the field's places are their sites.
  BridgeSurvey(Workspace& space, const Field& field)
      : field_(field),
        bounds_(field.bounds()),
        owners_(field.nearest()),
        graph_(*space.model, false, space.active_obstacles()) {}

  void add_shared_cells(std::span<const Site> sites) {
    for (std::uint32_t site = 0; site < sites.size(); ++site) {
      for (const Cell cell : sites[site].cells) {
        const auto owner = std::uint32_t(owner_of(cell));
        if (owner != site) keep({0, owner, site, cell, {cell, kNoMove}});
      }
    }
  }

  void add_steps(const Model& model) {
    const MoveTable& moves = model.moves();
    flies_ = model.flies();
    for (int y = bounds_.y; y < bottom(bounds_); ++y) {
      const auto add = [&](Move move) { add_row(y, move, moves.offset(move)); };
      for_each_move(flies_ ? 0 : moves.moves, add);
      for_each_bit(model.voxel_moves().moves, [&](unsigned bit) { add(kCubeMoves[bit]); });
    }
    graph_.far().for_each_gate(bounds_, [&](Cell gate) {
      graph_.far().for_each(gate, [&](Edge edge) { add_step(gate, edge); });
    });
  }

  [[nodiscard]] std::vector<CatchmentBridge> cheapest_first() {
    std::ranges::sort(bridges_, {}, [](const CatchmentBridge& bridge) {
      return std::tuple(bridge.cost, bridge.from_site, bridge.to_site);
    });
    return std::move(bridges_);
  }

 private:
  [[nodiscard]] std::int32_t owner_of(Cell cell) const {
    return bounds_.contains(cell) ? owners_[position_in(bounds_, cell)] : -1;
  }

  [[nodiscard]] bool may_take(Cell from, Move move) const {
    if (!flies_) return holds(graph_.moves_from(from), move);
    return (graph_.far().flights(from) >> cube_bit(voxel_offset(move)) & 1) != 0;
  }

  /// A step and its reverse are one bridge, so only those that lead on in memory are tried.
  void add_row(int y, Move move, Cell by) {
    const int first = bounds_.x + std::max(0, -by.x);
    const int count = right(bounds_) - std::max(0, by.x) - first;
    if (std::pair(by.y, by.x) < std::pair(0, 0) || y + by.y >= bottom(bounds_) || count <= 0)
      return;
    const std::int32_t* here = &owners_[position_in(bounds_, {first, y})];
    const std::int32_t* there = &owners_[position_in(bounds_, {first + by.x, y + by.y})];
    const auto differ = [=](int i) {
      return int(here[i] != there[i]) & int((here[i] | there[i]) >= 0);
    };
    // Borders are rare, and a block is passed over with a few vector instructions.
    constexpr int kBlock = 32;
    for (int block = 0; block < count; block += kBlock) {
      const int end = std::min(block + kBlock, count);
      int any = 0;
      for (int i = block; i < end; ++i) any |= differ(i);
      for (int i = block; any != 0 && i < end; ++i) {
        const Cell from{first + i, y};
        if (differ(i) != 0 && may_take(from, move)) add_step(from, {from + by, move});
      }
    }
  }

  void add_step(Cell from, Edge edge) {
    const std::int32_t one = owner_of(from);
    const std::int32_t other = owner_of(edge.to);
    if (one < 0 || other < 0 || one == other) return;
    const double cost = field_.cost(from) + graph_.price(from, edge) + field_.cost(edge.to);
    if (cost < kInfinity) keep({cost, std::uint32_t(one), std::uint32_t(other), from, edge});
  }

  void keep(const CatchmentBridge& bridge) {
    const auto [low, high] = std::minmax(bridge.from_site, bridge.to_site);
    const auto [known, fresh] =
        numbers_.try_emplace(std::uint64_t{low} << 32 | high, bridges_.size());
    if (fresh) bridges_.push_back(bridge);
    if (bridge.cost < bridges_[known->second].cost) bridges_[known->second] = bridge;
  }

  const Field& field_;
  Rect bounds_;
  std::vector<std::int32_t> owners_;  ///< The site of each cell of the bounds, or -1.
  StepGraph graph_;
  bool flies_ = false;
  std::vector<CatchmentBridge> bridges_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;  ///< Of those, by their two sites.
};

/// From the earlier place to the later. It has no path if memory ran out.
Route route_over(const Field& field, const CatchmentBridge& bridge) {
  const bool onward = bridge.from_site < bridge.to_site;
  Route route = field.route(onward ? bridge.from : bridge.edge.to);
  if (!route || bridge.edge.move == kNoMove) return route;
  Route other = field.route(onward ? bridge.edge.to : bridge.from);
  if (!other) return other;
  Way rest{.path = std::move(other.path), .links = std::move(other.links)};
  rest.reverse();
  if (bridge.edge.move == kLinkMove) route.links.push_back({route.steps(), bridge.edge.link});
  for (const auto [step, link] : rest.links)
    route.links.push_back({route.path.size() + step, link});
  route.path.insert(route.path.end(), rest.path.begin(), rest.path.end());
  route.cost = bridge.cost;
  return route;
}

}  // namespace

Status join_by_catchments(Finder& finder, const NetworkQuery& query, std::span<const Site> sites,
                          const Work& work, Network& network) {
  // No cell of a route is further than half its cost from one of its ends.
  FieldQuery from{query.places, past_rounding(query.max_cost / 2), query.blocked};
  from.zones = query.zones;
  const Field field = finder.field(from, false, work);
  if (!field) return field.status();

  BridgeSurvey survey(finder.space, field);
  survey.add_shared_cells(sites);
  survey.add_steps(finder.model());
  // Of equally cheap routes, that over the bridge need not be the shortest.
  const bool ties = finder.model().profile().has(kTies);
  JoinedSites joined(sites.size());
  for (const CatchmentBridge& bridge : survey.cheapest_first()) {
    if (bridge.cost > inclusive(query.max_cost)) break;
    if (!joined.join(bridge.from_site, bridge.to_site)) continue;
    const auto [first, second] = std::minmax(bridge.from_site, bridge.to_site);
    network.routes.push_back(
        {first, second, ties ? Route{} : route_over(field, bridge), bridge.cost});
  }
  return Status::found;
}

}  // namespace wayfield::detail
