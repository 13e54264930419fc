#pragma once

#include <cstdint>
#include <optional>

#include "model/walker.hpp"

namespace wayfield::detail {

/// The legal steps that do not end beside their start in memory: moves across a wrapped edge,
/// leaps and links. They are few, or differ by cell, so each is judged when it is asked for. So are
/// all the moves of an agent that `spans_floors`, since a volume is too large for a table of them.
/// It holds until the grid is next edited.
class FarSteps {
 public:
  FarSteps() = default;
  /// Backward, each edge stands for the step from its far end. `obstacles` may be null.
  FarSteps(Model& model, bool backward, const Obstacles* obstacles);

  /// False only if the cell has none.
  [[nodiscard]] bool may_leave(Cell from) const { return everywhere_ || is_gate(from); }
  void for_each(Cell from, const auto& visit) const {
    if (!stands(from)) return;
    if (linked(kVolumesPart)) {
      if (walker_) for_each_walk(from, EdgeVisitor(visit));
      for_each_bit(flight_ == nullptr ? 0 : flights(from), [&](unsigned bit) {
        visit(Edge{from + moves_->offset(kCubeMoves[bit]), kCubeMoves[bit]});
      });
    }
    for (Move move = kFirstLeapMove + Move{backward_}; move < moves_->end(); move += 2) {
      if (may_leap(from, move)) visit(Edge{end_of(from, move), move});
    }
    if (is_gate(from)) for_each_from_gate(from, EdgeVisitor(visit));
  }

  /// The legal moves of an agent that flies, from a cell where it can stand.
  [[nodiscard]] Cube flights(Cell from) const;
  /// Those of any moves that walls and barriers allow it, if the cells of `also_open` were open.
  [[nodiscard]] Cube clear_flights(Cell from, Cube moves, Cube also_open = 0) const;

  /// Those of some moves that are legal and cross an edge.
  [[nodiscard]] MoveSet crossing(Cell from, MoveSet moves) const;
  /// What `MoveMasks` and the obstacles would allow, for an agent that keeps to a floor.
  [[nodiscard]] MoveSet unmasked(Cell from) const;
  void for_each_link(Cell from, const auto& visit) const {
    const CellId id = grid_->shape.id(from);
    for (auto end = grid_->link_ends.lower_bound({id, 0});
         end != grid_->link_ends.end() && end->first == id; ++end) {
      const Link& link = grid_->links[end->second];
      const Cell to = link.from == from ? link.to : link.from;
      const bool open = !link.one_way || (backward_ ? to : from) == link.from;
      if (open && stands(to)) visit(Edge{to, kLinkMove, end->second});
    }
  }
  /// The cells of an area that may have one, leaps and flights aside.
  void for_each_gate(Rect area, const auto& visit) const {
    if (gates_ != nullptr) gates_->for_each_near_set(area, 0, visit);
  }

  [[nodiscard]] Cell end_of(Cell from, Move move) const {
    return grid_->wrapped(from + moves_->offset(move));
  }
  /// For any cell or image.
  [[nodiscard]] bool stands(Cell cell) const;

 private:
  /// These two are compiled once, since dozens of searches call `for_each`.
  WAYFIELD_NOINLINE void for_each_walk(Cell from, EdgeVisitor visit) const;
  WAYFIELD_NOINLINE void for_each_from_gate(Cell from, EdgeVisitor visit) const;
  /// Those of some moves that are legal, and end either `inside` the grid or across its edge.
  [[nodiscard]] MoveSet legal_moves(Cell from, MoveSet moves, bool inside) const;
  [[nodiscard]] bool is_gate(Cell cell) const { return gates_ != nullptr && gates_->test(cell); }
  [[nodiscard]] bool may_leap(Cell from, Move move) const;
  [[nodiscard]] bool within_limits(Cell from, Move move) const;

  const GridData* grid_ = nullptr;
  const Rules* rules_ = nullptr;
  const MoveTable* moves_ = nullptr;
  const VoxelMoves* flight_ = nullptr;  ///< Null unless the agent flies.
  std::optional<Walker> walker_;
  const BitPlane* footing_ = nullptr;
  const BitPlane* gates_ = nullptr;
  const Barriers* barriers_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  bool backward_ = false;
  bool everywhere_ = false;
  bool limited_ = false;
};

/// Sets the cells where links end, at least in an area.
void mark_link_ends(const GridData& grid, Rect area, BitPlane& gates);
/// Brings `Model::gates` up to date in an area, for moves that span so many cells.
void mark_gates(const GridData& grid, int reach, Rect area, BitPlane& gates);

}  // namespace wayfield::detail
