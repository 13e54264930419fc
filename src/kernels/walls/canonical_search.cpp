// A* on walls alone, cell by cell. It follows only canonical moves, so that a cell has one or two
// successors rather than eight, and it counts in whole ticks. Sturtevant and Rabin, "Canonical
// Orderings on Grids" (2016).

#include "kernels/kernels.hpp"
#include "kernels/walls/canonical.hpp"
#include "kernels/walls/tick_search.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

struct StepNode {
  Ticks cost;
  Cell cell;
  std::uint64_t came;  ///< Wide, since a node with padding is copied piecemeal through the stack.
};

class CanonicalSearch final : public TickSearch<CanonicalSearch, StepNode, 5, DenseTicks> {
 public:
  using TickSearch::TickSearch;

  void begin(const Task& task) override {
    masks_ = model_.masks().near();
    seed(task, {0, {}, kAtStart});
  }

  Progress advance(Budget& budget) override { return run(budget); }

  void expand(const Node& node) {
    MoveSet legal = masks_[shape_.id(node.cell)];
    if (task_.obstacles != nullptr) legal &= task_.obstacles->moves_left(node.cell, false);
    for_each_move(successors_[node.came][legal], [&](Move move) {
      const Node next{node.cost + ((move & 1) != 0 ? diagonal_ : kStraightTicks),
                      moved(node.cell, move), move};
      const CellId id = shape_.id(next.cell);
      if (ticks_.improved_by(id, next.cost)) push(id, next, estimate(next.cell));
    });
  }

  void trace(int /*arrival*/, Way& way) override {
    trace_path(arrival_.cell, way.path, [&](Cell cell) {
      const Move came = ticks_.came(shape_.id(cell));
      return came == kAtStart ? Cell{} : kMoves[opposite(came)];
    });
    way.arrival.cost = cost_of_ticks(model_, arrival_.cost, way.path.size() - 1);
  }

 private:
  const Successors& successors_ = canonical_successors(model_.rules());
  const std::uint8_t* masks_ = nullptr;
};

}  // namespace

const KernelType kCanonicalSearch{kCountedSteps | kFloors | kBlockedCells | kWatcher,
                                  make_kernel<CanonicalSearch>, true};

}  // namespace wayfield::detail
