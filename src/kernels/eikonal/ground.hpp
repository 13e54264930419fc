#pragma once

#include <optional>

#include "kernels/eikonal/disc.hpp"
#include "kernels/eikonal/pace.hpp"
#include "lattice/vec.hpp"
#include "model/far_steps.hpp"

namespace wayfield::detail::eikonal {

/// An end of a leg. On a border it belongs to one cell, and so to one side of any fence. Both may
/// lie past a wrapped edge.
struct Vertex {
  Vec at;
  Cell cell;
  double price = 0;  ///< Of the leg that ends here.
};

[[nodiscard]] inline Vertex centre_of(Cell cell) { return {vec(cell), cell}; }

/// The surface between four centres.
struct Patch {
  Vec origin;
  Vec slope;  ///< At the origin, for each cell.
  double twist;

  [[nodiscard]] Vec slope_at(Vec point) const {
    return slope + Vec{point.y - origin.y, point.x - origin.x} * twist;
  }
};

/// The map as legs meet it, all in the direction of a search: in one that runs backward, moves
/// are reversed and heights are upside down. It owns nothing. It takes cells and their images.
struct Ground {
  Ground() = default;
  /// It holds until the grid is next edited. `blocked` may be null.
  Ground(Model& model, bool is_backward, const Obstacles* blocked);

  const Lattice* lattice = nullptr;
  Rect area;  ///< What the layers cover. No leg leaves it.
  const std::uint8_t* masks = nullptr;
  LayerView charges;   ///< Absent where every cell is charged alike.
  LayerView heights;   ///< Absent where they change nothing.
  double scale = 1;    ///< Of a charge.
  double z_scale = 1;  ///< Below 0 in a backward search.
  Pace pace;
  std::optional<Disc> disc;
  // What the masks leave out.
  const Obstacles* obstacles = nullptr;
  std::optional<FarSteps> far;
  bool backward = false;
  bool fenced = false;
  bool disc_bars_steps = false;  ///< By the ends of fences, or for want of room to zigzag.
  /// The disc may enter cells at whose centres it has no room. The moves are then a point's, and
  /// no leg counts on room for switchbacks.
  bool squeezes = false;

  [[nodiscard]] bool masks_suffice() const {
    return obstacles == nullptr && !lattice->wraps() && !disc_bars_steps;
  }

  [[nodiscard]] std::optional<std::size_t> position(Cell cell) const {
    if (!area.contains(cell) && !area.contains(cell = lattice->wrapped(cell))) return std::nullopt;
    return std::size_t(cell.y - area.y) * std::size_t(area.width) + std::size_t(cell.x - area.x);
  }
  /// The legal ones of the first 8, across a wrapped edge too.
  [[nodiscard]] MoveSet moves(Cell cell) const {
    const auto at = position(cell);
    if (!at) return 0;
    return masks_suffice() ? masks[*at] : moves_in_full(cell, masks[*at]);
  }
  [[nodiscard]] bool may_step(Cell from, Move move) const { return holds(moves(from), move); }
  /// Of a cell where the agent can stand.
  [[nodiscard]] double charge(Cell cell) const {
    const auto at = position(cell);
    return at ? charges.at(*at, 1) * scale : kInfinity;
  }
  /// Of any cell. The surface is level past the map's edge, and carries on over a missing height.
  [[nodiscard]] WAYFIELD_NOINLINE double height(Cell cell) const;
  [[nodiscard]] WAYFIELD_NOINLINE Patch patch_at(Vec point) const;
  /// It changes evenly from the centre of one row to the next.
  [[nodiscard]] CellSize size_at(double y) const;

  /// For two cells that touch one point, the cell by which a route gets from one into the other:
  /// that other itself, or one beside both. There is none if they are parted there.
  [[nodiscard]] std::optional<Cell> passage(Cell from, Cell to) const {
    if (from == to || may_step(from, move_by(to - from))) return to;
    return round_corner(from, to);
  }
  /// Whether a vertex is at a corner that walls or fences pinch shut, which no route may touch.
  [[nodiscard]] bool pinched(Vertex vertex) const;

  /// Calls `visit(cell, from, to)` for the shares of a leg that lie in each cell, until that
  /// returns false. Along a border it keeps to the cheaper side. False if it is barred or stopped.
  bool walk(Vertex from, Vertex to, const auto& visit) const;
  /// Likewise, but it also cuts the leg at each row and column of centres, where the surface folds.
  bool walk_patches(Vertex from, Vertex to, const auto& visit) const;

  /// Whether the legal steps show that the disc fits at a point of a cell. At the centre itself,
  /// it is taken to.
  [[nodiscard]] bool steps_make_room(Cell cell, Vec point) const;
  /// Whether the disc overlaps no wall and no fence along a leg.
  [[nodiscard]] WAYFIELD_NOINLINE bool disc_clears(Vertex from, Vertex to) const;

  /// The true price of a leg. It is infinite if the leg is barred, or costs more than `most`.
  [[nodiscard]] WAYFIELD_NOINLINE double price(Vertex from, Vertex to, Gait gait = Gait::zigzag,
                                               double most = kInfinity) const;
  /// Nearly the same for a legal step, and far quicker.
  [[nodiscard]] WAYFIELD_NOINLINE double step(Cell from, Move move, double length) const;
  /// The cost of walking across a patch whose surface lies `hump` above the middle of the leg.
  [[nodiscard]] double walk_over(double length, double rise, double hump) const {
    if (!is_humped(length, hump)) return pace(length, rise);
    return pace(length / 2, rise / 2 + hump) + pace(length / 2, rise / 2 - hump);
  }
  /// A route bends round a slighter hump at next to no cost.
  [[nodiscard]] static bool is_humped(double length, double hump) {
    return std::abs(hump) > 0.01 * length;
  }

 private:
  [[nodiscard]] WAYFIELD_NOINLINE MoveSet moves_in_full(Cell cell, MoveSet moves) const;
  [[nodiscard]] WAYFIELD_NOINLINE std::optional<Cell> round_corner(Cell from, Cell to) const;
  [[nodiscard]] WAYFIELD_NOINLINE std::optional<Cell> better_side(Cell from, Cell one, Cell other,
                                                                  Cell goal) const;
};

bool Ground::walk(Vertex from, Vertex to, const auto& visit) const {
  const Vec way = to.at - from.at;
  Cell last = from.cell;
  if (way == Vec{}) return passage(last, to.cell).has_value();
  const auto ahead = [](double along, double heading, int own) {
    if (heading == 0) return own;
    return int(heading > 0 ? std::floor(along + 0.5) : std::ceil(along - 0.5));
  };
  Cell cell{ahead(from.at.x, way.x, last.x), ahead(from.at.y, way.y, last.y)};
  const Cell end{ahead(to.at.x, -way.x, last.x), ahead(to.at.y, -way.y, last.y)};
  const Cell sense{way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
  Cell left{std::max(0, (end.x - cell.x) * sense.x), std::max(0, (end.y - cell.y) * sense.y)};
  // From a cell to the one across the border that the leg runs along, if there is one.
  const Cell across{way.x == 0 ? int(2 * (from.at.x - last.x)) : 0,
                    way.y == 0 ? int(2 * (from.at.y - last.y)) : 0};
  const Vec extent{std::abs(way.x), std::abs(way.y)};
  for (double done = 0;;) {
    // Products of short binary fractions are exact, so a leg that meets a corner is known to.
    const Vec gap{(cell.x - from.at.x) * sense.x + 0.5, (cell.y - from.at.y) * sense.y + 0.5};
    const double lead = cross(gap, extent);
    const bool column = left.x != 0 && (left.y == 0 || lead <= 0);
    const bool row = left.y != 0 && (left.x == 0 || lead >= 0);
    const double next = column ? gap.x / extent.x : row ? gap.y / extent.y : 1;
    if (across == Cell{}) {
      if (!passage(last, cell)) return false;
      last = cell;
    } else if (const auto side = better_side(last, cell, cell + across, to.cell)) {
      last = *side;
    } else {
      return false;
    }
    if (!visit(last, done, std::max(done, next))) return false;
    if (!column && !row) return passage(last, to.cell).has_value();
    done = std::max(done, next);
    cell = cell + Cell{column ? sense.x : 0, row ? sense.y : 0};
    left = left - Cell{int(column), int(row)};
  }
}

bool Ground::walk_patches(Vertex from, Vertex to, const auto& visit) const {
  const Vec way = to.at - from.at;
  return walk(from, to, [&](Cell cell, double first, double last) {
    const double column = way.x == 0 ? 0 : (cell.x - from.at.x) / way.x;
    const double row = way.y == 0 ? 0 : (cell.y - from.at.y) / way.y;
    for (const double cut : {std::min(column, row), std::max(column, row)}) {
      if (cut <= first || cut >= last) continue;
      if (!visit(cell, first, cut)) return false;
      first = cut;
    }
    return visit(cell, first, last);
  });
}

}  // namespace wayfield::detail::eikonal
