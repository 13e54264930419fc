// A* and Dijkstra's algorithm on any costs and heights.

#include <type_traits>

#include "search/best_first.hpp"
#include "search/cost_frontier.hpp"
#include "search/kernels.hpp"

namespace wayfield::detail {
namespace {

struct CostNode {
  double cost;
  Cell cell;
};

/// Stands in for a layer where every cell is charged alike.
struct Ones {
  double operator[](CellId /*id*/) const { return 1; }
};

class CostSearch final : public CostFrontier<CostNode> {
 public:
  CostSearch(Terrain& terrain, CellLabels& labels)
      : CostFrontier(terrain, labels), offsets_(id_offsets(shape_)) {}

  void begin(const Task& task) override {
    prepare(task);
    arrived_ = false;
    for (const Cell start : task.starts) push({0, start}, estimate_(start), kInfinity);
  }

  bool advance(std::uint64_t& budget) override {
    const int moves = terrain_.rules().moves;
    if (step_costs_.heights || moves == 16) {
      return run(budget, [&](const Node& node) { expand_any(node); });
    }
    const auto run_on = [&](auto charges) {
      if (moves == 4) return run(budget, [&](const Node& node) { expand_level<4>(node, charges); });
      return run(budget, [&](const Node& node) { expand_level<8>(node, charges); });
    };
    const LayerView charges = step_costs_.charges;
    if (charges.floats != nullptr) return run_on(charges.floats);
    return charges.doubles != nullptr ? run_on(charges.doubles) : run_on(Ones{});
  }

  [[nodiscard]] int arrivals() const override { return arrived_ ? 1 : 0; }

  Arrival trace(int /*arrival*/, std::vector<Cell>& path) override {
    labels_.trace(arrival_.cell, path);
    return {arrival_.cost};
  }

 private:
  template <class Expand>
  struct Loop {
    using Node = CostNode;
    CostSearch& search;
    const Expand& expand;

    bool pop(Node& node) { return search.pop(node); }
    [[nodiscard]] bool outdated(const Node& node) const {
      return search.labels_.costs()[search.shape_.id(node.cell)] < node.cost ||
             search.past_bound(node);
    }
    bool arrive(const Node& node) { return search.arrive(node); }
    [[nodiscard]] bool watched() const { return search.watched(); }
    void tell(SearchEvent::Kind kind, const Node& node) const { search.tell(kind, node); }
  };

  template <class Expand>
  bool run(std::uint64_t& budget, const Expand& expand) {
    Loop<Expand> loop{*this, expand};
    return run_best_first(terrain_.isa(), loop, budget);
  }

  bool arrive(const Node& node) {
    if (task_.goals == nullptr || !task_.goals->contains(node.cell)) return false;
    arrived_ = true;
    arrival_ = node;
    set_bound(std::min(bound_, task_.bound_after(node.cost)));
    return true;
  }

  template <class Guess>
  void reach(const Node& from, CellId id, Move move, double step, const Guess& estimate) {
    const Node next{from.cost + step, moved(from.cell, move)};
    if (next.cost >= bound_) return;
    labels_.costs()[id] = next.cost;
    labels_.directions()[id] = direction_back(move);
    push(next, estimate(next.cell), step);
  }

  /// Prices every neighbour without a branch, and then visits the few that improve. A move that is
  /// not legal leads back to the cell itself, which never does.
  template <Move kCount, class Charges>
  void expand_level(const Node& node, Charges charges) {
    const CellId id = shape_.id(node.cell);
    labels_.surround(id);
    const MoveSet legal = masks_->near()[id] & moves_left(node.cell);
    const auto& lengths = step_costs_.lengths->from_row(node.cell.y);
    const double* costs = labels_.costs();
    const double own_share = step_costs_.mean_charge ? 0.5 : double(task_.backward);
    const double own_charge = charges[id] * own_share * step_costs_.scale;
    const double other_share = (1 - own_share) * step_costs_.scale;
    const double so_far = node.cost * kClearly;

    std::array<double, 8> steps{};
    MoveSet better = 0;
#pragma GCC unroll 8
    for (Move move = 0; move < 8; move += 8 / kCount) {
      const CellId next = id + (offsets_[move] & (0U - ((legal >> move) & 1)));
      steps[move] = lengths[move] * (own_charge + charges[next] * other_share);
      better |= MoveSet{so_far + steps[move] < costs[next]} << move;
    }
    for_each_move(better, [&](Move move) {
      reach(node, id + offsets_[move], move, steps[move],
            [&](Cell cell) { return estimate_.sharpened(estimate_.on_the_level(cell), cell); });
    });
  }

  void expand_any(const Node& node) {
    const CellId id = shape_.id(node.cell);
    labels_.surround(id);
    const double so_far = node.cost * kClearly;
    for_each_move(masks_->at(id) & moves_left(node.cell), [&](Move move) {
      const CellId next = id + offsets_[move];
      const double known = labels_.costs()[next];
      if (known <= so_far) return;  // Pricing a slope is slow.
      const double step = step_costs_.searched(node.cell, move, task_.backward);
      if (so_far + step < known) reach(node, next, move, step, estimate_);
    });
  }

  std::array<CellId, 16> offsets_;
  bool arrived_ = false;
  Node arrival_{};
};

}  // namespace

std::unique_ptr<Kernel> make_cost_search(Terrain& terrain, CellLabels& labels) {
  return std::make_unique<CostSearch>(terrain, labels);
}

}  // namespace wayfield::detail
