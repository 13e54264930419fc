#pragma once

// The shortest curves on open ground with a turning radius of 1, from the origin and facing along
// x, to a pose whose y is to the left and whose angle is in radians.

namespace wayfield::bench {

/// Forward only: Dubins, "On Curves of Minimal Length with a Constraint on Average Curvature"
/// (1957).
[[nodiscard]] double dubins_length(double x, double y, double angle);
/// Reeds and Shepp, "Optimal Paths for a Car That Goes Both Forwards and Backwards" (1990).
[[nodiscard]] double reeds_shepp_length(double x, double y, double angle);

}  // namespace wayfield::bench
