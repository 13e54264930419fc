#pragma once

#include <array>
#include <vector>

#include "kernels/eikonal/rays.hpp"
#include "kernels/eikonal/triangle.hpp"

namespace wayfield::detail::eikonal {

/// While a march runs, a label's direction shares its byte with these. `kNoDirection` has them all.
enum Mark : std::uint8_t {
  kWayBack = 0x0F,  ///< The direction itself.
  kLinkBack = 9,    ///< It stands for `kByLink`.
  kFocused = 0x10,  ///< The ray has a virtual source, and is no mere direction.
  kFresh = 0x20,    ///< It has never been settled, so it has no ray.
  kQueued = 0x40,
  /// If fresh, a neighbour is being settled for it. Else if queued, a step has lowered it. Else it
  /// was settled without a neighbour that might have helped.
  kWaiting = 0x80,
};

[[nodiscard]] inline bool is_source(std::uint8_t mark) { return (mark & kWayBack) - 1U >= 8; }

/// Whether two charges may be samples of one smooth function.
[[nodiscard]] inline bool alike(double one, double other) {
  return std::abs(one - other) * 16 <= one + other;
}

/// How much two rays may close in on each other across a cell, and be of one wave. Only ground
/// that changes can bring those together.
[[nodiscard]] inline double most_convergence(double own, double at_a, double at_b) {
  return at_a == at_b && at_a == own ? 0.02 : 0.15;
}
/// A neighbour that is cheaper by more than this share of its step may have a wave of its own.
inline constexpr double kRivalShare = 0.75;

/// A label's `Tariff`, on heights.
struct KeptTariff {
  float per_length;
  float per_rise;
};

/// A cell and its eight neighbours, by the moves to them.
struct Ring {
  Cell cell;
  CellId id;
  MoveSet out;  ///< The legal moves to them.
  MoveSet in;   ///< The moves to those from which a step here is legal.
  bool fenced;  ///< There may be a fence among them.
  double charge;
  double height;
  std::array<CellId, 8> ids;  ///< Its own, where the map ends.
  std::array<double, 8> charges;
  std::array<double, 8> heights;
};

/// A cell's label, as its neighbours would have it.
struct Update {
  double cost;
  Move back;
  Vec ray;
  bool focused = false;
  bool waiting = false;
  Tariff tariff{};
  Move needs = kNoMove;  ///< The move to a neighbour that should be settled first.
};

/// Chooses among the triangles round a cell. It reads the labels, and writes nothing.
class Stencil {
 public:
  /// The lattice outlives it.
  explicit Stencil(const Lattice& lattice);

  void begin(const Ground& ground, const double* costs, const std::uint8_t* marks, const Ray* rays,
             const KeptTariff* tariffs) {
    tariffs_ = tariffs;
    ground_ = &ground;
    costs_ = costs;
    marks_ = marks;
    rays_ = rays;
  }

  /// Improves on a cell's cost, which came by way of the neighbour that `back` leads to.
  [[nodiscard]] Update update(const Ring& ring, Move back) const;

  /// The price of the step to a neighbour.
  [[nodiscard]] double step(const Ring& ring, Move move, double length) const {
    const double mean = (ring.charge + ring.charges[move]) / 2;
    if (!ground_->heights) return mean * length;
    if (ground_->pace.bars()) return ground_->step(ring.cell, move, length);
    const double hump = is_diagonal(move) ? -twist(ring, move) / 4 : 0;
    return mean * ground_->walk_over(length, ring.heights[move] - ring.height, hump);
  }

 private:
  /// Of the patch toward a diagonal neighbour.
  static double twist(const Ring& ring, Move diagonal) {
    return (ring.height + ring.heights[diagonal]) -
           (ring.heights[turned(diagonal, -1)] + ring.heights[turned(diagonal, 1)]);
  }

  [[nodiscard]] const Octant& octant(const Ring& ring, Move from, int side) const {
    return octants_[std::size_t(ring.cell.y) & row_mask_][side > 0 ? from : turned(from, -1)];
  }
  /// Whether a leg may come from between the two. It passes only their squares and the cell's own.
  [[nodiscard]] bool is_open(const Ring& ring, const Octant& shape) const {
    if ((ring.in >> shape.to_a & 1) == 0) return false;
    if (!ring.fenced && (ring.in >> shape.to_b & 1) != 0) return true;
    // A disc needs the fourth cell too.
    if (ground_->disc && !holds(ring.in, shape.to_b)) return false;
    return ground_->may_step(moved(ring.cell, shape.to_b),
                             move_by(kMoves[shape.to_a] - kMoves[shape.to_b]));
  }
  [[nodiscard]] bool is_settled(const Ring& ring, Move move) const {
    return (marks_[ring.ids[move]] & kFresh) == 0;
  }
  [[nodiscard]] Foot foot(const Ring& ring, Move move) const {
    return {costs_[ring.ids[move]], ring.charges[move]};
  }

  [[nodiscard]] Update interpolate(const Ring& ring, Update step) const;
  [[nodiscard]] Update follow_rays(const Ring& ring, Update best) const;
  /// Tries triangles from one neighbour on, toward its ray. Returns the neighbours that it used.
  MoveSet sweep(const Ring& ring, Move from, Update& best) const;
  [[nodiscard]] Offer across(const Ring& ring, const Triangle& triangle, bool smooth) const;
  [[nodiscard]] bool is_plane(const Ring& ring, double slack) const;
  void accept(const Ring& ring, const Octant& shape, const Offer& offer, Update& best) const;

  std::vector<std::array<Octant, 8>> octants_;
  std::size_t row_mask_;  ///< 0 where one row serves for all.
  const Ground* ground_ = nullptr;
  const double* costs_ = nullptr;
  const std::uint8_t* marks_ = nullptr;
  const Ray* rays_ = nullptr;
  const KeptTariff* tariffs_ = nullptr;
};

}  // namespace wayfield::detail::eikonal
