#include "search/following.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/fail.hpp"
#include "lattice/vec.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {
namespace {

Vec normalised(Vec a) { return a * (1 / norm(a)); }

/// Steers within one cell. It blends the steps of the cells around the agent, and then holds the
/// result to a portal: the part of the cell's border by which leaving is legal and makes progress.
/// The border is counted clockwise in places, with an even one for each side and an odd one for
/// each corner.
class Steering {
 public:
  Steering(const Lattice& lattice, const FieldLabels& labels, Cell cell)
      : lattice_(lattice),
        labels_(labels),
        cell_(cell),
        step_(move_toward(labels.direction(cell))) {
    for_each_move(lattice.side_moves(cell),
                  [&](Move move) { sides_[std::size_t(count_++)] = move; });
  }

  [[nodiscard]] Vec from(Vec offset) const {
    const std::optional<int> exit = choose_exit();
    if (!exit) return {};
    const Vec at = inside(offset);
    const Vec ahead = border(*exit) - at;
    Vec way = along_walls(blend(at), normalised(border(*exit)));
    for (const int turn : {-1, 1}) {
      const Vec limit = portal_end(*exit, turn) - at;
      const bool on_that_side = turn * cross(ahead, way) > 0 && turn * cross(ahead, limit) >= 0;
      if (on_that_side && turn * cross(limit, way) > 0) way = limit;
    }
    return normalised(way) + Vec{};  // The sum turns -0 into 0.
  }

 private:
  static constexpr double kHair = 1e-9;

  [[nodiscard]] Move side(int place) const {
    return sides_[std::size_t(modulo(place / 2, count_))];
  }
  [[nodiscard]] Vec way_of(Cell from, Move move) const {
    const Cell way = lattice_.way(from, kMoves[move]);
    const CellSize pitch = lattice_.pitch({1, 1});
    return {way.x * pitch.x, way.y * pitch.y};
  }
  /// The middle of a side, or a corner.
  [[nodiscard]] Vec border(int place) const {
    if (place % 2 == 0) return way_of(cell_, side(place)) * 0.5;
    return (way_of(cell_, side(place - 1)) + way_of(cell_, side(place + 1))) *
           (lattice_.hexagons() ? 1.0 / 3 : 0.5);
  }
  [[nodiscard]] Vec inside(Vec offset) const {
    if (!std::isfinite(dot(offset, offset))) return {};
    double out = 1;
    for (int place = 0; place < 2 * count_; place += 2) {
      out = std::max(out, dot(offset, border(place)) * (4 + kHair));
    }
    return offset * (1 / out);
  }

  [[nodiscard]] Cell beside(Cell from, Move move) const {
    return lattice_.wrapped(moved(from, move));
  }
  [[nodiscard]] std::uint8_t direction(Cell cell) const {
    return lattice_.shape.contains(cell) ? labels_.direction(cell) : kNoDirection;
  }
  [[nodiscard]] bool is_open(Cell from, Move move) const {
    const Cell to = beside(from, move);
    return to != from && lattice_.floors_between(from, to) == 0 && direction(to) != kNoDirection &&
           labels_.may_step(from, move);
  }
  /// A cell's own step, as a vector of length 1; or 0,0 if that is no walk.
  [[nodiscard]] Vec flow(Cell cell) const {
    const Move move = move_toward(direction(cell));
    if (move >= kFirstLeapMove) return {};
    const std::optional<Point> way = labels_.way_back(cell);
    return normalised(way ? Vec{way->x, way->y} : way_of(cell, move));
  }

  /// Whether the agent may leave by a side, and is then further on. Between cells of one cost, only
  /// their steps can tell that.
  [[nodiscard]] bool leads_on(Move move) const {
    if (!is_open(cell_, move)) return false;
    const Cell to = beside(cell_, move);
    const double here = labels_.cost(cell_);
    if (here == kInfinity || labels_.cost(to) > here) return false;
    return labels_.cost(to) < here ||
           (dot(flow(cell_), way_of(cell_, move)) > kHair && dot(flow(cell_), flow(to)) > kHair);
  }
  /// Whether the agent may go by the neighbour on one side of a corner to the next cell round it.
  [[nodiscard]] bool goes_round(int corner, int turn) const {
    const Move first = side(corner + turn);
    const Move other = side(corner - turn);
    const Move then = lattice_.hexagons() ? move_by(kMoves[other] - kMoves[first]) : other;
    return is_open(cell_, first) && is_open(beside(cell_, first), then);
  }
  [[nodiscard]] bool is_clear(int corner) const {
    return goes_round(corner, -1) && goes_round(corner, 1);
  }

  /// The side or corner at the heart of the portal.
  [[nodiscard]] std::optional<int> choose_exit() const {
    if (crosses_cells(step_)) {
      const Move first = move_by(kCrossings[step_].cuts()[0].cells[0]);
      return leads_on(first) ? std::optional(int(first)) : std::nullopt;
    }
    // In a field from its places, the way back may be barred.
    if (!is_open(cell_, step_)) return std::nullopt;
    if (lattice_.hexagons()) return 2 * int(std::ranges::find(sides_, step_) - sides_.begin());
    // On squares, a move's number is also its place on the border.
    const auto exit = int(step_);
    if (!is_diagonal(step_) || is_clear(exit)) return exit;
    for (const int turn : {-1, 1}) {
      if (goes_round(exit, turn) && leads_on(side(exit + turn))) return exit + turn;
    }
    return exit;
  }

  /// The portal takes in the next side if that leads on too. It stops short of a corner with
  /// anything shut or dearer beyond it, so that a small stride past the border meets neither.
  [[nodiscard]] Vec portal_end(int exit, int turn) const {
    int corner = exit % 2 == 0 ? exit + turn : exit;
    if (is_clear(corner) && leads_on(side(corner + turn))) corner += 2 * turn;
    const Move beyond = lattice_.hexagons() ? side(corner + turn) : Move(modulo(corner, 8));
    const bool may_touch =
        corner == exit ||
        (is_clear(corner) && labels_.cost(beside(cell_, beyond)) <= labels_.cost(cell_));
    return may_touch ? border(corner) : (border(corner) + border(corner - turn)) * 0.5;
  }

  /// A cell's weight falls to 0 before the agent is so far away that it is no neighbour, so the
  /// blend has no seam at a border. Steps that oppose this cell's are from across a watershed.
  [[nodiscard]] Vec blend(Vec at) const {
    const double radius_squared = lattice_.hexagons() ? 4.0 / 3 : 9.0 / 4;
    const auto weight = [&](Vec to) { return std::max(0.0, 1 - dot(to, to) / radius_squared); };
    const Vec own = flow(cell_);
    const MoveSet sides = lattice_.side_moves(cell_);
    Vec sum = own * weight(at);
    for_each_move(lattice_.hexagons() ? sides : 0xFF, [&](Move move) {
      if (holds(sides, move) && !is_open(cell_, move)) return;
      if (!lattice_.keeps_floor(cell_, kMoves[move].y)) return;
      const Vec other = flow(beside(cell_, move));
      if (dot(own, other) > -kHair) sum = sum + other * weight(way_of(cell_, move) - at);
    });
    return normalised(sum);
  }

  /// Takes out any more of a lean toward a shut side than the exit itself has.
  [[nodiscard]] Vec along_walls(Vec way, Vec exit) const {
    for (int place = 0; place < 2 * count_; place += 2) {
      const Vec outward = border(place) * 2;
      const double lean = dot(way, outward) - std::max(0.0, dot(exit, outward));
      if (lean > 0 && !is_open(cell_, side(place))) way = way - outward * lean;
    }
    return dot(way, exit) > kHair ? way : exit;
  }

  const Lattice& lattice_;
  const FieldLabels& labels_;
  Cell cell_;
  Move step_;
  std::array<Move, 6> sides_{};
  int count_ = 0;
};

}  // namespace

Route route_along(const Lattice& lattice, const FieldLabels& labels, Cell cell, bool backward) {
  Way way{.path = {cell}};
  for (std::uint8_t direction = 0; (direction = labels.direction(way.path.back())) != 0;) {
    // Only labels that were damaged in storage could lead nowhere, or round a circle.
    if (direction == kNoDirection || way.path.size() == lattice.shape.cells()) return {};
    const Edge edge = labels.onward(way.path.back());
    if (edge.move == kLinkMove) way.links.push_back({way.path.size() - 1, edge.link});
    way.path.push_back(edge.to);
  }
  const double cost = std::max(0.0, labels.cost(cell) - labels.cost(way.path.back()));
  if (!backward) way.reverse();
  return {.status = Status::found,
          .cost = cost,
          .path = std::move(way.path),
          .algorithm = Algorithm::dijkstra,
          .links = std::move(way.links)};
}

void refuse_steering_in_space() {
  fail("`steer` gives a heading on one floor, but this agent's moves change floor; follow `next`");
}

Point steer_along(const Lattice& lattice, const FieldLabels& labels, Cell cell, Point offset) {
  if (!lattice.shape.contains(cell) || move_toward(labels.direction(cell)) >= kFirstLeapMove)
    return {};
  const auto [x, y] = Steering(lattice, labels, cell).from({offset.x, offset.y});
  return {x, y};
}

}  // namespace wayfield::detail
