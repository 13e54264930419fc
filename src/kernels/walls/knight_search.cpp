// Jump point search with 16 moves. A canonical path takes knight's moves first, and then the
// straight or diagonal move beside them. So knight's moves sweep, the other eight are rays, and
// only the stops of a `StopTable` go on the frontier. Rivera, Hernández, Hormazábal and Baier, "The
// 2^k Neighborhoods for Grid Path Planning" (2020).

#include "kernels/kernels.hpp"
#include "kernels/walls/query_stops.hpp"
#include "kernels/walls/tick_search.hpp"
#include "kernels/walls/trail.hpp"

namespace wayfield::detail {
namespace {

struct KnightNode {
  Ticks cost;
  Cell cell;
  std::uint32_t parent;  ///< In the trail.
  Move came;
};

class KnightSearch final : public TickSearch<KnightSearch, KnightNode, 3, SparseTicks> {
 public:
  KnightSearch(Model& model, CellLabels& labels) : TickSearch(model, labels), tables_(model) {}

  void begin(const Task& task) override {
    stops_ = &tables_.among(task.obstacles);
    graph_ = StepGraph(model_, false, task.obstacles);
    goal_ = task.goals->cells().front();
    trail_.footprints.clear();
    seed(task, {0, {}, Trail::kNoParent, 0});
  }

  Progress advance(Budget& budget) override { return run(budget); }

  /// The way across open ground, where a knight's move stands for a straight and a diagonal step.
  [[nodiscard]] Ticks estimate(Cell cell) const {
    const Cell gap{std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)};
    const int knights = std::min({gap.x, gap.y, std::abs(gap.x - gap.y)});
    return sharpened(
        ticks_across(gap, diagonal_) - Ticks(knights) * (kStraightTicks + diagonal_ - kKnightTicks),
        shape_.id(cell));
  }

  void expand(const Node& node) {
    const CellId id = shape_.id(node.cell);
    MoveSet moves = graph_.moves_from(node.cell);
    if (node.parent != Trail::kNoParent) {
      moves &= natural_moves(node.came) | stops_->exits(node.cell, node.came);
    }
    expanding_ = std::uint32_t(trail_.footprints.size());
    trail_.footprints.push_back({id, node.parent});
    cast_rays(node.cell, id, node.cost, moves & kRays);
    for_each_move(moves & ~kRays, [&](Move move) { sweep(node.cell, id, node.cost, move); });
  }

  void trace(int /*arrival*/, Way& way) override {
    trail_.trace(model_, arrival_.cell, arrival_.parent, way);
  }

 private:
  static constexpr MoveSet kRays = kStraightMoves | kDiagonalMoves;
  static constexpr Ticks kKnightTicks =
      Ticks(2.2360679774997898 * kStraightTicks + 8) & ~kSpareBits;
  /// A sweep then goes back on the frontier, so that a short query stays short on a vast map.
  static constexpr int kLongestSweep = 32;

  [[nodiscard]] Ticks ray_ticks(Move move, int steps) const {
    return Ticks(steps) * (is_diagonal(move) ? diagonal_ : kStraightTicks);
  }

  void reach(Cell cell, Ticks length, Move came) {
    const CellId id = shape_.id(cell);
    if (ticks_.improved_by(id, length)) push(id, {length, cell, expanding_, came}, estimate(cell));
  }

  /// False if a stop that they meet shows a shorter way back to `from`.
  bool cast_rays(Cell from, CellId id, Ticks length, MoveSet rays) {
    if (const Move move = move_in_line(goal_ - from); holds(rays, move)) {
      if (const int steps = stops_->steps_in_line(from, goal_)) {
        reach(goal_, length + ray_ticks(move, steps), move);
      }
    }
    bool shortest = true;
    for_each_move(rays & stops_->leads()[id], [&](Move move) {
      const int steps = stops_->steps_to_stop(from, move);
      const Cell stop = moved(from, move, steps);
      const Ticks span = ray_ticks(move, steps);
      const Ticks known = ticks_.at(shape_.id(stop));
      shortest &= known >= length || known + span >= length;
      reach(stop, length + span, move);
    });
    return shortest;
  }

  void sweep(Cell cell, CellId id, Ticks length, Move move) {
    const MoveSet rays = natural_moves(move) & kRays;
    const Cell step = kMoves[move];
    const auto offset = CellId(shape_.offset(step));
    int steps_left = kLongestSweep;
    do {
      const bool to_stop = holds(stops_->leads()[id], move);
      cell = cell + step;
      id += offset;
      length += kKnightTicks;
      if (to_stop || --steps_left == 0 || cell == goal_) return reach(cell, length, move);
    } while (cast_rays(cell, id, length, rays) && holds(graph_.moves_from(cell), move));
  }

  QueryStops tables_;
  const StopTable* stops_ = nullptr;
  StepGraph graph_;
  Cell goal_;
  std::uint32_t expanding_ = 0;  ///< In the trail.
  Trail trail_;
};

}  // namespace

const KernelType kKnightSearch{kCountedSteps | kKnights | kBlockedCells | kWatcher,
                               make_kernel<KnightSearch>, true};

}  // namespace wayfield::detail
