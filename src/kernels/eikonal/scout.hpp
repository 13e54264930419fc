#pragma once

#include <optional>

#include "kernels/eikonal/ground.hpp"
#include "search/cost_search.hpp"

namespace wayfield::detail::eikonal {

/// A* by steps at their true prices: 16 moves on the level, and 8 on heights. Its route tells a
/// march how far to look, and is one that the answer must beat.
class Scout final : public CellSearch {
 public:
  /// The ground outlives it, and is set before each search.
  Scout(Model& model, CellLabels& labels, const Ground& ground)
      : CellSearch(model, labels), ground_(ground) {}

  Progress advance(Budget& budget) override {
    return run(budget, [this](const Node& node) { step_from(node); });
  }

  [[nodiscard]] const Heuristic& heuristic() const { return heuristic_; }
  [[nodiscard]] std::optional<Node> arrival() const {
    return arrived_ ? std::optional(arrival_) : std::nullopt;
  }

 private:
  WAYFIELD_NOINLINE void step_from(const Node& node) {
    const Lattice& lattice = model_.grid();
    const auto& lengths = model_.moves().lengths_from(node.cell.y);
    const auto offer = [&](Edge edge, const auto& price) {
      const CellId id = shape_.id(edge.to);
      labels_.make_valid(id);
      const double so_far = node.cost * kClearly;
      if (labels_.costs()[id] <= so_far) return;
      const double step = price();
      if (so_far + step < labels_.costs()[id]) reach(node, edge, id, step, heuristic_);
    };
    const auto fits = [&](Cell end) {
      return !ground_.disc || ground_.disc_clears(centre_of(node.cell), centre_of(end));
    };
    const MoveSet moves = ground_.moves(node.cell);
    MoveSet legs = moves;
    // A leg may touch a corner that a step may not cut.
    for_each_move(~moves & kDiagonalMoves, [&](Move move) {
      const Cell end = moved(node.cell, move);
      legs |= MoveSet{ground_.passage(node.cell, end) && fits(end)} << move;
    });
    for_each_move(legs, [&](Move move) {
      offer({lattice.wrapped(moved(node.cell, move)), move},
            [&] { return ground_.step(node.cell, move, lengths[move]); });
    });
    for (Move move = 8; move < 16 && !ground_.heights; ++move) {
      const auto [one, other] = cells_beside(move);
      const Cell near = node.cell + one;
      const Cell far = node.cell + other;
      const Cell end = moved(node.cell, move);
      if (!holds(moves, move_by(one)) || !ground_.may_step(near, move_by(other - one)) ||
          !ground_.may_step(far, move_by(one))) {
        continue;
      }
      offer({lattice.wrapped(end), move}, [&] {
        if (!fits(end)) return kInfinity;
        const double ends = ground_.charge(node.cell) + ground_.charge(end);
        return lengths[move] * (ends + (ground_.charge(near) + ground_.charge(far))) / 4;
      });
    }
    if (!ground_.far->may_leave(node.cell)) return;
    ground_.far->for_each_link(node.cell, [&](Edge edge) {
      offer(edge, [&] { return model_.grid().links[edge.link].cost; });
    });
  }

  const Ground& ground_;
};

}  // namespace wayfield::detail::eikonal
