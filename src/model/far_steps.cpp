#include "model/far_steps.hpp"

#include "model/rises.hpp"

namespace wayfield::detail {

FarSteps::FarSteps(Model& model, bool backward, const Obstacles* obstacles)
    : grid_(&model.grid()),
      rules_(&model.rules()),
      moves_(&model.moves()),
      flight_(model.flies() ? &model.voxel_moves() : nullptr),
      footing_(&model.footing()),
      gates_(model.gates()),
      barriers_(model.barriers()),
      obstacles_(obstacles),
      backward_(backward),
      everywhere_(model.profile().has(kLeaps | kVoxels | kWalker)),
      limited_(model.profile().has(kHeightLimits)) {
  if (model.walks()) walker_.emplace(model, backward, obstacles);
}

bool FarSteps::stands(Cell cell) const {
  cell = grid_->wrapped(cell);
  return grid_->shape.contains(cell) &&
         (obstacles_ == nullptr ? footing_->test(cell) : obstacles_->can_stand(cell));
}

void FarSteps::for_each_walk(Cell from, EdgeVisitor visit) const {
  walker_->for_each_step(from, visit);
}

void FarSteps::for_each_from_gate(Cell from, EdgeVisitor visit) const {
  for_each_move(crossing(from, moves_->moves),
                [&](Move move) { visit(Edge{end_of(from, move), move}); });
  for_each_link(from, visit);
}

Cube FarSteps::flights(Cell from) const {
  return clear_flights(from, backward_ ? flight_->reversed_moves : flight_->moves);
}

Cube FarSteps::clear_flights(Cell from, Cube moves, Cube also_open) const {
  const Voxel at = grid_->voxel_of(from);
  const Cube open = also_open | (obstacles_ == nullptr ? cube_around(*grid_, *footing_, at)
                                                       : obstacles_->open_around(at));
  moves &= cube_allows(open, flight_->corners);
  if (barriers_ == nullptr) return moves;
  return barriers_->allow_flights(at, moves, open, flight_->corners, backward_);
}

MoveSet FarSteps::crossing(Cell from, MoveSet moves) const {
  return grid_->wraps() && !walker_ ? legal_moves(from, moves, false) : 0;
}

MoveSet FarSteps::unmasked(Cell from) const {
  return stands(from) ? legal_moves(from, moves_->moves, true) : 0;
}

MoveSet FarSteps::legal_moves(Cell from, MoveSet moves, bool inside) const {
  if (grid_->hexagons()) moves &= grid_->side_moves(from);
  const auto stands_at = [this](Cell cell) { return stands(cell); };
  MoveSet legal = 0;
  for_each_move(moves, [&](Move move) {
    if (grid_->shape.contains(moved(from, move)) == inside &&
        grid_->keeps_floor(from, kMoves[move].y) &&
        ground_allows(barriers_, from, move, backward_, corners_of(*rules_), stands_at) &&
        within_limits(from, move)) {
      legal |= 1U << move;
    }
  });
  return legal;
}

bool FarSteps::may_leap(Cell from, Move move) const {
  const Cell by = moves_->offset(move);
  if (!grid_->keeps_floor(from, by.y) || !stands(from + by)) return false;
  if (barriers_ != nullptr &&
      !(backward_ ? barriers_->face(from + by, Cell{} - by) : barriers_->face(from, by))) {
    return false;
  }
  return within_limits(from, move);
}

bool FarSteps::within_limits(Cell from, Move move) const {
  if (!limited_) return true;
  bool allowed = true;
  const Rect body{from.x, from.y, std::min(rules_->agent_size, grid_->shape.width),
                  std::min(rules_->agent_size, grid_->shape.height)};
  for_each_cell(body, [&](Cell part) {
    part = grid_->wrapped(part);
    const double length =
        backward_ ? moves_->length(end_of(part, move), reversed(move)) : moves_->length(part, move);
    allowed = allowed &&
              heights_allow(*grid_, *rules_, part, move, moves_->offset(move), length, backward_);
  });
  return allowed;
}

void mark_gates(const GridData& grid, int reach, Rect area, BitPlane& gates) {
  const Shape shape = grid.shape;
  const int columns = wraps_x(grid.wrap) ? reach : 0;
  const int rows = wraps_y(grid.wrap) ? reach : 0;
  const int left = std::max(area.x, columns);
  const int top = std::max(area.y, rows);
  gates.fill(area, true);
  gates.fill({left, top, std::min(right(area), shape.width - columns) - left,
              std::min(bottom(area), shape.height - rows) - top},
             false);
  mark_link_ends(grid, area, gates);
}

void mark_link_ends(const GridData& grid, Rect area, BitPlane& gates) {
  const Shape shape = grid.shape;
  const CellId last = shape.id({right(area) - 1, bottom(area) - 1});
  for (auto end = grid.link_ends.lower_bound({shape.id({area.x, area.y}), 0});
       end != grid.link_ends.end() && end->first <= last; ++end) {
    gates.set(shape.cell(end->first), true);
  }
}

}  // namespace wayfield::detail
