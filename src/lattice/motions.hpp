#pragma once

// A state lattice, as in Pivtoraiko, Knepper and Kelly, "Differentially Constrained Mobile Robot
// Motion Planning in State Lattices" (2009). A pose is a cell's centre and one of 16 headings, and
// a motion is a smooth path from one pose exactly to another.

#include <vector>

#include "lattice/move_table.hpp"
#include "lattice/path_piece.hpp"

namespace wayfield::detail {

/// They are the directions of the 16 moves, anticlockwise from east.
inline constexpr Heading kPoseHeadings = 16;

[[nodiscard]] double angle_of_heading(Heading heading);
[[nodiscard]] Heading nearest_heading(double degrees);

struct Motion {
  Heading from = 0;
  Heading to = 0;
  Cell offset{};
  bool reverse = false;
  std::vector<PathPiece> pieces{};  ///< From 0,0.

  [[nodiscard]] double length() const;
  /// The angle that it turns through, to both sides together.
  [[nodiscard]] double steering() const;
};

/// For a turning radius in cells. With 0 it turns on the spot: to the next heading, or with
/// `whole_turns` to every other in one motion.
[[nodiscard]] std::vector<Motion> make_motions(double radius, bool reverses, bool whole_turns);

}  // namespace wayfield::detail
