// A* on walls alone, cell by cell. It follows only canonical moves, so that a cell has one or two
// successors rather than eight, and it counts in whole ticks.

#include "search/best_first.hpp"
#include "search/kernels.hpp"
#include "search/walls/canonical.hpp"
#include "search/walls/wall_frontier.hpp"

namespace wayfield::detail {
namespace {

struct StepNode {
  Ticks length;
  Cell cell;
  std::uint64_t came;  ///< Wide, since a node with padding is copied piecemeal through the stack.
};

class CanonicalSearch final : public WallFrontier<StepNode, 5, DenseTicks> {
 public:
  explicit CanonicalSearch(Terrain& terrain)
      : WallFrontier(terrain), successors_(canonical_successors(terrain.rules())) {}

  void begin(const Task& task) override {
    masks_ = terrain_.masks().near();
    obstacles_ = task.obstacles;
    seed(task, {0, {}, kAtStart});
  }

  bool advance(std::uint64_t& budget) override {
    return run_best_first(terrain_.isa(), *this, budget);
  }

  void expand(const Node& node) {
    MoveSet legal = masks_[shape_.id(node.cell)];
    if (obstacles_ != nullptr) legal &= obstacles_->moves_left(node.cell);
    for_each_move(successors_[node.came][legal], [&](Move move) {
      const Node next{node.length + ((move & 1) != 0 ? diagonal_ : kStraightTicks),
                      moved(node.cell, move), move};
      const CellId id = shape_.id(next.cell);
      if (labels_.improved_by(id, next.length)) push(id, next, estimate(next.cell));
    });
  }

  Arrival trace(int /*arrival*/, std::vector<Cell>& path) override {
    trace_back(arrival_, path, [&](Node& node) {
      const Move came = labels_.came(shape_.id(node.cell));
      if (came != kAtStart) node.cell = moved(node.cell, opposite(came));
      return came != kAtStart;
    });
    return {terrain_.step_costs().of(path)};
  }

 private:
  const Successors& successors_;
  const std::uint8_t* masks_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
};

}  // namespace

std::unique_ptr<Kernel> make_canonical_search(Terrain& terrain) {
  return std::make_unique<CanonicalSearch>(terrain);
}

}  // namespace wayfield::detail
