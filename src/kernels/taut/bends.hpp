#pragma once

#include <cstdint>
#include <span>

#include "kernels/taut/gauge.hpp"
#include "model/passage.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// A point where routes begin, turn or end, and the way that led there. Together they make a tree,
/// in which a parent has a lower number than its children and nothing has the number 0. Unlike a
/// `Knot` it is in the map's own terms, so that a field can keep it.
struct Bend {
  enum class Kind : std::int16_t { start, corner, end, link_exit };

  /// As in `Route::points`. On a map that wraps it may be an image.
  Point at{};
  Point by{};         ///< From its parent's point, unless it is a start or an exit.
  double length = 0;  ///< Of the legs so far.
  double paid = 0;    ///< At the start and for links. It is apart, so that it hides no length.
  std::uint32_t parent = 0;
  std::uint32_t start = 0;  ///< The number in the `Task` of the one that it comes from.
  std::uint32_t link = 0;   ///< Its number, at an exit.
  Kind kind = Kind::start;
  /// At a corner: a disc's side, as in `Gauge`. With no disc, for a leg along a border, 1 if it ran
  /// in the cells with the higher coordinate, and else -1.
  std::int16_t side = 0;
};

/// The bend at which a leg from another, with that number, ends at a point.
[[nodiscard]] inline Bend end_after(const Bend& from, std::uint32_t number, Point at,
                                    double length) {
  return {at, minus(at, from.at), length, from.paid, number, from.start, 0, Bend::Kind::end};
}

/// How much longer than an arc the legs that follow it may be, as a share of it.
inline constexpr double kArcExcess = 0.000805;

/// Reads routes from a tree of bends.
class BendTree {
 public:
  /// The lattice and the bends outlive it.
  BendTree(const Lattice& lattice, Gauge gauge, std::span<const Bend> bends)
      : lattice_(lattice), gauge_(gauge), bends_(bends) {}

  /// Where a route is when it comes to a bend.
  [[nodiscard]] Spot arrival(const Bend& bend) const;
  /// From a point that is in sight of a bend, back to where its leg left that.
  [[nodiscard]] Point way_back(const Bend& from, Point point) const {
    const Point back = minus(from.at, point);
    if (gauge_.radius == 0 || from.side == 0) return back;
    const Tangent leg = gauge_.tangent({-back.x, -back.y}, from.side, 0);
    return plus(back, gauge_.beside(leg.heading, from.side));
  }
  /// Fills an empty way with the route to an end, but goes back no more than so many bends. True if
  /// that is all of it.
  bool write(const Passage& passage, const Bend& end, std::size_t most_bends, Way& way) const;

  /// For bends from storage: whether routes can be read from them.
  [[nodiscard]] bool is_sound() const;

 private:
  [[nodiscard]] Tangent leg_to(const Bend& bend) const {
    return gauge_.tangent(bend.by, bends_[bend.parent].side, bend.side);
  }
  /// Returns the length of the legs.
  double write_for_disc(const Passage& passage, std::span<const Bend* const> chain, Way& way) const;

  const Lattice& lattice_;
  Gauge gauge_;
  std::span<const Bend> bends_;
};

}  // namespace wayfield::detail
