#include "index/taut_hierarchy.hpp"

#include "index/approach.hpp"
#include "index/graph.hpp"

namespace wayfield::detail {
namespace {

bool suits(Model& model) {
  // Lengths are counted in parts of the longer side, which must do for the shorter one too.
  constexpr double kMostOblong = 16;
  const CellSize size = model.grid().cell_size(0);
  return model.any_angle() && model.rules().radius == 0 &&
         only(model.profile().features, kTautHierarchySearch.handles) &&
         std::max(size.x, size.y) <= kMostOblong * std::min(size.x, size.y);
}

/// Makes the graph of legs, by a scan from each corner.
class Joiner {
 public:
  Joiner(Model& model, const WallCorners& corners) : corners_(corners) {
    scene_.assign(model, false, nullptr);
    graph_.edges.resize(corners.points().size());
  }

  /// Nothing if it was cancelled, or if so much is in view that a hierarchy would take too long.
  std::optional<Graph> run(Effort& effort) && {
    const std::size_t count = graph_.edges.size();
    const std::size_t most_legs = 200'000 + 16 * count;
    const std::size_t most_seen = 16'000'000 + 4 * scene_.passage().grid().shape.cells();
    effort.begin_stage(0.1);
    for (from_ = 0; from_ < count; ++from_) {
      if (graph_.pieces.size() > most_legs || seen_ > most_seen ||
          !effort.report(double(from_) / double(count))) {
        return std::nullopt;
      }
      for (std::size_t i = 0; i < Frame::kCount; ++i) look(Frame(i));
    }
    return std::move(graph_);
  }

  [[nodiscard]] static bool goes_on(Cone /*cone*/) { return true; }
  static void stretch(int /*first*/, int /*last*/, Cone /*cone*/) {}
  /// A ray along a border stops here, since this corner has its own.
  [[nodiscard]] bool corner(Frame frame, Cell corner, Point by, Wedges wedges) {
    const Approach leg{frame, corner, by, wedges};
    ++seen_;
    if (by.x == 0 ||
        !(leg.ends_in_nook(scene_) || leg.reversed_at(scene_, eye_.cell).ends_in_nook(scene_))) {
      graph_.join({from_, corners_.number(frame.to_map(corner))}, corners_.ticks(frame.to_map(by)));
    }
    return false;
  }

 private:
  void look(Frame frame) {
    eye_ = {frame, frame.from_map(corners_.points()[from_])};
    if (!scene_.stands(frame, eye_.cell)) return;
    Scan<false, Joiner> scan(scene_, eye_, *this, memory_);
    scan.run({});
    // A slanting leg is found from its upper end.
    if (frame.toward().y > 0 && grazes(scene_, eye_)) scan.run({0, 1});
  }

  const WallCorners& corners_;
  Scene scene_;
  ScanMemory memory_;
  Graph graph_;
  std::uint32_t from_ = 0;
  Eye eye_;
  std::size_t seen_ = 0;
};

/// With a graph, each leg must be one of its edges.
bool measure_legs(TautHierarchy& hierarchy, Shape shape, const Graph* graph, Effort& effort) {
  const Table<std::uint32_t>& turns = hierarchy.plan.turns;
  const Table<Cell>& points = hierarchy.corners.points();
  const auto joined = [&](std::uint32_t from, std::uint32_t to) {
    return graph == nullptr ||
           std::ranges::find(graph->edges[from], to, &GraphEdge::to) != graph->edges[from].end();
  };
  const auto walk = [&](std::uint32_t corner, std::size_t first, std::size_t end) {
    Ticks length = 0;
    for (std::size_t at = first; at < end; corner = turns[at++]) {
      if (!joined(corner, turns[at])) return RankedGraph::Arc{0, kNone};
      length += hierarchy.corners.ticks(as_point(points[turns[at]] - points[corner]));
      if (length >= too_long(shape)) return RankedGraph::Arc{0, kNone};
    }
    return RankedGraph::Arc{length, corner};
  };
  return measure_arcs(hierarchy, points.size(), turns.size(), walk, effort);
}

}  // namespace

std::unique_ptr<TautHierarchy> TautHierarchy::build(Model& model, Effort& effort) {
  if (!suits(model)) return nullptr;
  auto hierarchy = std::make_unique<TautHierarchy>(model);
  std::optional<Graph> graph = Joiner(model, hierarchy->corners).run(effort);
  if (!graph) return nullptr;
  hierarchy->legs = graph->pieces.size();
  // Among many buildings the core has many hubs for each node, but few of the corners are in it.
  graph->granted_hubs = std::min<std::size_t>(64 * graph->edges.size(), 2'000'000);
  HierarchyPlan& plan = hierarchy->plan;
  const auto write = [&](std::span<const Traversal> traversals) {
    for (const auto [from, to, onward] : traversals) plan.turns.push_back(onward ? to : from);
    return plan.turns.size();
  };
  const bool built = plan_arcs(std::move(*graph), plan, write, effort) &&
                     measure_legs(*hierarchy, model.shape(), nullptr, effort) &&
                     add_labels(*hierarchy, model.shape(), effort);
  if (built) hierarchy->views = views_at_any_angle(model, hierarchy->corners, effort);
  return built ? std::move(hierarchy) : nullptr;
}

std::unique_ptr<TautHierarchy> TautHierarchy::restore(Model& model, std::uint64_t legs,
                                                      HierarchyPlan plan) {
  if (!suits(model)) return nullptr;
  const Work unwatched;
  Effort effort(unwatched);
  auto hierarchy = std::make_unique<TautHierarchy>(model);
  hierarchy->plan = std::move(plan);
  hierarchy->legs = legs;
  const std::optional<Graph> graph = Joiner(model, hierarchy->corners).run(effort);
  const bool sound = graph && graph->pieces.size() == legs &&
                     measure_legs(*hierarchy, model.shape(), &*graph, effort) &&
                     measure_labels(*hierarchy, model.shape());
  if (sound) hierarchy->views = views_at_any_angle(model, hierarchy->corners, effort);
  return sound ? std::move(hierarchy) : nullptr;
}

}  // namespace wayfield::detail
