// The search by cells, with no branch in its pricing, where heights change no cost.

#include "kernels/kernels.hpp"
#include "search/cost_search.hpp"

namespace wayfield::detail {
namespace {

/// Stands in for a layer where every cell is charged alike.
struct Ones {
  double operator[](CellId /*id*/) const { return 1; }
};

class LevelSearch final : public CellSearch {
 public:
  using CellSearch::CellSearch;

  Progress advance(Budget& budget) override {
    masks_ = model_.masks(task_.backward).near();
    gates_ = model_.gates();
    shares_ = model_.step_costs().shares(task_.backward);
    const auto run_on = [&](auto charges) {
      if (moves_.moves == kStraightMoves) {
        return run(budget, [&](const Node& node) { expand_level<4>(node, charges); });
      }
      return run(budget, [&](const Node& node) { expand_level<8>(node, charges); });
    };
    const LayerView charges = model_.step_costs().charges;
    if (charges.floats != nullptr) return run_on(charges.floats);
    return charges.doubles != nullptr ? run_on(charges.doubles) : run_on(Ones{});
  }

 private:
  /// Prices every neighbour, and then visits the few that improve. A move that is not legal leads
  /// back to the cell itself, which never does.
  template <Move kCount, class Charges>
  void expand_level(const Node& node, Charges charges) {
    const CellId id = shape_.id(node.cell);
    labels_.surround(id);
    MoveSet legal = masks_[id];
    if (task_.obstacles != nullptr) legal &= task_.obstacles->moves_left(node.cell, task_.backward);
    const auto& lengths = moves_.lengths_from(node.cell.y);
    const double* costs = labels_.costs();
    const Shares shares = shares_;
    const double here = charges[id];
    const double so_far = node.cost * kClearly;

    std::array<double, 8> steps{};
    MoveSet better = 0;
    WAYFIELD_UNROLL(8)
    for (Move move = 0; move < 8; move += 8 / kCount) {
      const CellId next = id + (offsets_[move] & (0U - ((legal >> move) & 1)));
      steps[move] = lengths[move] * shares(here, double{charges[next]});
      better |= MoveSet{so_far + steps[move] < costs[next]} << move;
    }
    for_each_move(better, [&](Move move) {
      reach(node, {moved(node.cell, move & 7), move & 7}, id + offsets_[move], steps[move],
            [&](Cell cell) { return heuristic_.sharpened(heuristic_.on_the_level(cell), cell); });
    });
    if (gates_ != nullptr && gates_->test(node.cell)) [[unlikely]] {
      leave_gate(node);
    }
  }

  WAYFIELD_NOINLINE void leave_gate(Node node) {
    for_each_far_edge(node.cell, [&](Edge edge) { relax(node, edge); });
  }

  const MoveTable& moves_ = model_.moves();
  std::array<CellId, 16> offsets_ = id_offsets(shape_);
  const std::uint8_t* masks_ = nullptr;
  const BitPlane* gates_ = nullptr;
  Shares shares_;
};

}  // namespace

const KernelType kLevelSearch{kCountedSteps | kCosts | kInMasks | kThroughGates | kOblongCells |
                                  kUnevenRows | kFreeDiagonals | kBlockedCells | kWatcher |
                                  kEveryGoal | kEdits | kStartCosts,
                              make_kernel<LevelSearch>};

}  // namespace wayfield::detail
