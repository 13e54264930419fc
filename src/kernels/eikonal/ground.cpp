#include "kernels/eikonal/ground.hpp"

namespace wayfield::detail::eikonal {

Ground::Ground(Model& model, bool is_backward, const Obstacles* blocked)
    : lattice(&model.grid()),
      area(model.shape().whole()),
      masks(model.masks(is_backward).near()),
      charges(model.step_costs().charges),
      scale(model.step_costs().scale),
      z_scale(model.rules().z_scale * (is_backward ? -1 : 1)),
      obstacles(blocked),
      far(FarSteps(model, is_backward, blocked)),
      backward(is_backward),
      fenced(model.profile().has(kBarriers)) {
  const Rules& rules = model.given_rules();
  if (rules.radius > 0) {
    disc.emplace(
        *lattice, rules.radius,
        [&grid = model.grid(), &open = model.passable(), blocked](Cell cell) {
          const bool wall =
              !open.test(cell) || (blocked != nullptr && blocked->walls().contains(cell));
          return Disc::Hindrances((grid.sides_at(cell) & kFenceBits) | (wall ? Disc::kWall : 0));
        });
    disc_bars_steps = model.profile().has(kBarriers | kHeightLimits);
  }
  if (!model.profile().has(kSlopes | kHeightLimits)) return;
  heights = LayerView(model.grid().heights);
  pace = Pace(model.rules().walk, rules.max_uphill, rules.max_downhill);
}

MoveSet Ground::moves_in_full(Cell cell, MoveSet moves) const {
  cell = lattice->wrapped(cell);
  if (squeezes) return moves == 0xFF && obstacles == nullptr ? moves : disc->moves_of_point(cell);
  if (obstacles != nullptr) moves &= obstacles->moves_left(cell, backward);
  if (far && far->may_leave(cell)) moves |= far->crossing(cell, 0xFF);
  moves &= 0xFF;
  if (!disc_bars_steps || moves == 0) return moves;
  if (fenced) moves &= ~disc->moves_over_fences(cell);
  for_each_move(heights ? moves & ~kDiagonalMoves : 0, [&](Move move) {
    if (holds(moves, turned(move, -1)) || holds(moves, turned(move, 1))) return;
    const double slope =
        (height(moved(cell, move)) - height(cell)) / lattice->step_length(cell, kMoves[move]);
    if (pace.mean(slope, slope, Gait::straight) == kInfinity && disc->is_hemmed_in(cell, move)) {
      moves &= ~(1U << move);
    }
  });
  return moves;
}

double Ground::height(Cell cell) const {
  const auto given = [&](Cell other) {
    const auto at = position(other);
    return at ? heights.at(*at, 0) : kInfinity;
  };
  if (!area.contains(cell)) {
    cell = lattice->wrapped(cell);
    cell = {std::clamp(cell.x, area.x, right(area) - 1),
            std::clamp(cell.y, area.y, bottom(area) - 1)};
  }
  if (const double own = given(cell); std::isfinite(own)) return own * z_scale;
  // The mean of the slopes that lead here, carried on; or failing those, of the neighbours.
  for (const double carried : {1, 0}) {
    double sum = 0;
    int count = 0;
    for (Move move = 0; move < 8; ++move) {
      const double near = given(moved(cell, move));
      const double guess = carried == 0 ? near : 2 * near - given(moved(cell, move, 2));
      sum += std::isfinite(guess) ? guess : 0;
      count += int(std::isfinite(guess));
    }
    if (count != 0) return sum / count * z_scale;
  }
  return 0;
}

Patch Ground::patch_at(Vec point) const {
  const Cell corner{int(std::floor(point.x)), int(std::floor(point.y))};
  const double own = height(corner);
  const double east = height(moved(corner, kEast));
  const double south = height(moved(corner, kSouth));
  return {
      vec(corner), {east - own, south - own}, (height(corner + Cell{1, 1}) - south) - (east - own)};
}

CellSize Ground::size_at(double y) const {
  if (lattice->even_rows()) return lattice->cell_sizes[0];
  const double row = std::floor(y);
  const CellSize above = lattice->cell_size(int(row));
  const CellSize below = lattice->cell_size(int(row) + 1);
  return {above.x + (below.x - above.x) * (y - row), above.y + (below.y - above.y) * (y - row)};
}

std::optional<Cell> Ground::round_corner(Cell from, Cell to) const {
  const Move move = move_by(to - from);
  if (!is_diagonal(move)) return std::nullopt;
  for (const Cell by : cells_beside(move)) {
    const Cell side = from + by;
    if (may_step(from, move_by(by)) && may_step(side, move_by(to - side))) return side;
  }
  return std::nullopt;
}

std::optional<Cell> Ground::better_side(Cell from, Cell one, Cell other, Cell goal) const {
  if (!passage(from, other)) return passage(from, one) ? std::optional(one) : std::nullopt;
  if (!passage(from, one)) return other;
  if (charge(one) != charge(other)) return charge(one) < charge(other) ? one : other;
  // A fence may begin further on.
  return norm(vec(goal - other)) < norm(vec(goal - one)) ? other : one;
}

bool Ground::pinched(Vertex vertex) const {
  const Vec offset = (vertex.at - vec(vertex.cell)) * 2;
  const Move corner = move_by({int(offset.x), int(offset.y)});
  const MoveSet ways = 1U << turned(corner, -1) | 1U << (corner & 7) | 1U << turned(corner, 1);
  return is_diagonal(corner) && (moves(vertex.cell) & ways) == 0;
}

// The disc fits all along a legal step, and all over the square that a diagonal one crosses.
bool Ground::steps_make_room(Cell cell, Vec point) const {
  const Vec offset = point - vec(cell);
  const auto side = [](double along) { return int(along > 1e-12) - int(along < -1e-12); };
  const Cell toward{side(offset.x), side(offset.y)};
  if (toward == Cell{}) return true;
  const Move move = move_by(toward);
  if (squeezes) return !fenced && obstacles == nullptr && holds(masks[*position(cell)], move);
  return may_step(cell, move) || may_step(cell + toward, opposite(move));
}

bool Ground::disc_clears(Vertex from, Vertex to) const {
  const Vec way = to.at - from.at;
  return walk_patches(from, to, [&](Cell cell, double first, double last) {
    return steps_make_room(cell, from.at + way * ((first + last) / 2)) ||
           disc->clears(cell, from.at + way * first, from.at + way * last);
  });
}

double Ground::price(Vertex from, Vertex to, Gait gait, double most) const {
  if (squeezes) gait = Gait::straight;
  const Vec way = to.at - from.at;
  const double even_length = lattice->even_rows() ? norm(way * lattice->cell_sizes[0]) : 0;
  const auto length_at = [&](double share) {
    return lattice->even_rows() ? even_length : norm(way * size_at(from.at.y + way.y * share));
  };
  double sum = 0;
  const auto on_the_level = [&](Cell cell, double first, double last) {
    sum += (last - first) * length_at((first + last) / 2) * charge(cell);
    return sum <= most;
  };
  Patch patch{{kInfinity, kInfinity}, {}, 0};
  const auto on_the_surface = [&](Cell cell, double first, double last) {
    // Rounding can leave a sliver of the patch beside a centre that the leg only touches.
    if (last - first < 1e-13) return true;
    const Vec middle = from.at + way * ((first + last) / 2);
    if (patch.origin != Vec{std::floor(middle.x), std::floor(middle.y)}) patch = patch_at(middle);
    const double length = length_at((first + last) / 2);
    const double rise = dot(patch.slope_at(middle), way);
    const double change = patch.twist * way.x * way.y * (last - first);
    const double walked = pace.mean((rise - change) / length, (rise + change) / length, gait);
    if (walked == kInfinity) return false;
    sum += (last - first) * length * walked * charge(cell);
    return sum <= most;
  };
  const bool open = heights ? walk_patches(from, to, on_the_surface) : walk(from, to, on_the_level);
  return open && (!disc || disc_clears(from, to)) ? sum : kInfinity;
}

double Ground::step(Cell from, Move move, double length) const {
  const Cell to = moved(from, move);
  const double mean = (charge(from) + charge(to)) / 2;
  if (!heights) return length * mean;
  if (pace.bars()) return price(centre_of(from), centre_of(to));
  const double here = height(from);
  const double there = height(to);
  const double sides =
      is_diagonal(move) ? height({from.x, to.y}) + height({to.x, from.y}) : here + there;
  return mean * walk_over(length, there - here, (sides - (here + there)) / 4);
}

}  // namespace wayfield::detail::eikonal
