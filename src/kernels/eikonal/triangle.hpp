#pragma once

// The semi-Lagrangian update of Tsitsiklis, "Efficient Algorithms for Globally Optimal
// Trajectories" (1995). A route reaches the cell X by a leg from some point between two of its
// neighbours, and the cost at that point is interpolated.
//
//       across
//         ^      B        A shares a side with X, and B a corner. The leg starts a share t of the
//         |    / |        way from A to B. Positions here are in the map's units, from X.
//         X ---- A  > along
//
// Costs between A and B sag under a straight line, the more so the nearer the source is. So the
// part that a virtual source explains is taken out first, much as in Fomel, Luo and Zhao, "Fast
// Sweeping Method for the Factored Eikonal Equation" (2009).

#include "kernels/eikonal/ground.hpp"

namespace wayfield::detail::eikonal {

/// The shape of one of the eight triangles round the cells of a row.
struct Octant {
  Octant() = default;
  /// The one between a move and the next.
  Octant(const Lattice& lattice, int row, Move first);

  /// Of a point that is so many cells from X, and the reverse.
  [[nodiscard]] Vec place(Vec cells) const {
    return {dot(cells, along) * size.x, dot(cells, across) * size.y};
  }
  [[nodiscard]] Vec cells(Vec place) const {
    return along * (place.x * per_size.x) + across * (place.y * per_size.y);
  }
  /// The leg, which on uneven rows is measured at its middle.
  [[nodiscard]] Vec leg(double t) const { return {size.x + t * widening, t * size.y}; }

  Move to_a = 0;
  Move to_b = 0;
  Vec along;   ///< From X to A, in cells.
  Vec across;  ///< From A to B.
  Vec size;    ///< Where B is.
  Vec per_size;
  double widening = 0;
  double diagonal = 0;
  double most_sine = 0;    ///< Of the angle at X.
  double lengthening = 0;  ///< What the widening adds to the diagonal.
};

/// What is known at A or B.
struct Foot {
  double cost;
  double charge;
  Vec ray{};
  double height = 0;
  Tariff tariff{};  ///< Of its own last leg.
};

struct Triangle {
  const Octant& shape;
  Foot a;
  Foot b;
  double charge;  ///< At X, like the height.
  double height = 0;
  bool from_a = true;  ///< Whose ray is the better guide.

  [[nodiscard]] Vec source(bool of_a) const {
    return Vec{shape.size.x, of_a ? 0 : shape.size.y} - shape.place(of_a ? a.ray : b.ray);
  }
  /// The mean charge of a leg.
  [[nodiscard]] double charge_at(double t) const {
    return (charge + a.charge + t * (b.charge - a.charge)) / 2;
  }
  /// The slope of the plane through the three.
  [[nodiscard]] Vec slope() const {
    return {(a.height - height) * shape.per_size.x, (b.height - a.height) * shape.per_size.y};
  }
};

/// The best leg that a triangle offers.
struct Offer {
  double cost = kInfinity;
  double t = 0;
  Vec ray{};        ///< For X.
  int lean = 0;     ///< Below 0 if a better one may lie beyond A, and above if beyond B.
  Tariff tariff{};  ///< On heights.
};

/// With no sag, for where charges jump from cell to cell. It leaves out the ray.
[[nodiscard]] WAYFIELD_INLINE Offer across_rough(const Triangle& triangle) {
  const Octant& shape = triangle.shape;
  const double change = triangle.b.cost - triangle.a.cost;
  const double dearer =
      (triangle.b.charge - triangle.a.charge) * (shape.size.x + shape.diagonal) / 4;
  // Snell's law, for the charge of the middle leg. A sum stands in for a branch on the sign.
  const double pull = (std::abs(change + dearer) - (change + dearer)) / 2;
  const double free_sine = pull / (triangle.charge_at(0.5) * shape.size.y + 1e-300);
  const double sine = free_sine < shape.most_sine ? free_sine : shape.most_sine;
  const double length = shape.size.x / std::sqrt(1 - sine * sine);
  const double t = sine * length * shape.per_size.y;
  return {triangle.a.cost + t * change + (length + t * shape.lengthening) * triangle.charge_at(t),
          t};
}

/// On level ground whose charges change gently. `spread` is how much faster the cost grows from A
/// to B at B than at A, going by their rays; there is none if either is a source.
[[nodiscard]] Offer across_level(const Triangle& triangle, std::optional<double> spread);
/// On heights. The cost is taken to sag only if the triangle is `smooth`. On a `plane`, rays are
/// straight.
[[nodiscard]] Offer across_slope(const Triangle& triangle, const Pace& pace, bool smooth,
                                 bool plane);

/// Where a leg bends if its way from the source is not clear.
enum class Turn : std::uint8_t {
  at_near_corner,    ///< The one between X and B.
  at_either_corner,  ///< Or the next one of B's square, which is shut.
  at_centre,         ///< That of A, since a disc may not come near a corner.
};

/// Carries on the wave of the guiding foot alone, for where the other is a wall or has another
/// wave.
[[nodiscard]] Offer past_corners(const Triangle& triangle, const Pace& pace, Turn turn);

}  // namespace wayfield::detail::eikonal
