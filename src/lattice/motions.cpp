#include "lattice/motions.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace wayfield::detail {
namespace {

constexpr std::array<Cell, 4> kFirstQuarter{{{1, 0}, {2, -1}, {1, -1}, {1, -2}}};
/// Lengths that differ by less, in cells, are the same but for rounding.
constexpr double kHair = 1e-7;

Heading heading_after(Heading heading, int steps) {
  return Heading(modulo(int(heading) + steps, kPoseHeadings));
}

/// The shortest offset in the direction of a heading.
Cell stride_of(Heading heading) {
  Cell stride = kFirstQuarter[heading % 4];
  for (Heading quarter = 0; quarter < heading / 4; ++quarter) stride = {stride.y, -stride.x};
  return stride;
}

double turn_between(Heading from, Heading to) {
  return std::remainder(angle_of_heading(to) - angle_of_heading(from), 2 * std::numbers::pi);
}

void extend(Motion& motion, double length, double turn) {
  if (length < kHair && turn == 0) return;
  const PathPiece last =
      motion.pieces.empty() ? PathPiece{{}, angle_of_heading(motion.from)} : motion.pieces.back();
  motion.pieces.push_back({last.at(1), last.angle + last.turn, length, turn});
}

/// The shortest curves between two headings. There are several only where they mirror each other.
/// Each is the widest arc that fits between the lines of its two poses, and a line for the rest.
std::vector<Motion> tightest_curves(Heading from, Heading to, double radius) {
  const Vec first = facing(angle_of_heading(from));
  const Vec last = facing(angle_of_heading(to));
  const double turn = turn_between(from, to);
  const double slant = std::tan(std::abs(turn) / 2);
  const Cell near = cell_under((first + last) * (radius * slant));
  std::vector<Motion> best;
  double least = kInfinity;
  for_each_cell({near.x - 6, near.y - 6, 13, 13}, [&](Cell offset) {
    const double before = cross(vec(offset), last) / cross(first, last);
    const double after = cross(first, vec(offset)) / cross(first, last);
    const double tangent = std::min(before, after);
    const double arc = tangent / slant * std::abs(turn);
    const double length = arc + std::abs(before - after);
    if (tangent < radius * slant * (1 - kHair) || length > least + kHair) return;
    if (length < least - kHair) best.clear();
    least = length;
    best.push_back({from, to, offset});
    extend(best.back(), before - tangent, 0);
    extend(best.back(), arc, turn);
    extend(best.back(), after - tangent, 0);
  });
  return best;
}

/// Each curve ends on a centre, so a chain of small turns is wider than the radius asks. A turn of
/// several headings is added where it is clearly tighter than any such chain.
void add_curves(int side, double radius, std::vector<Motion>& motions) {
  constexpr std::size_t kMostSteps = 4;
  // The shortest way, by curves or by chains, to turn so many steps from each heading.
  std::array<std::array<double, kPoseHeadings>, kMostSteps + 1> least{};
  for (std::size_t steps = 1; steps <= kMostSteps; ++steps) {
    for (Heading from = 0; from < kPoseHeadings; ++from) {
      double chained = kInfinity;
      for (std::size_t first = 1; first < steps; ++first) {
        chained =
            std::min(chained, least[first][from] +
                                  least[steps - first][heading_after(from, side * int(first))]);
      }
      const std::vector<Motion> curves =
          tightest_curves(from, heading_after(from, side * int(steps)), radius);
      least[steps][from] = std::min(chained, curves[0].length());
      if (curves[0].length() >= 0.97 * chained) continue;
      motions.insert(motions.end(), curves.begin(), curves.end());
    }
  }
}

/// Two opposite arcs that move over by one row, column or diagonal.
Motion lane_change(Heading heading, int side, double radius) {
  const Cell stride = stride_of(heading);
  const Vec ahead = facing(angle_of_heading(heading));
  for (Cell offset = stride_of(heading_after(heading, 2 * side));; offset = offset + stride) {
    const double aside = dot(vec(offset), left_of(ahead));
    const double widest = dot(vec(offset), vec(offset)) / (4 * std::abs(aside));
    if (widest < radius * (1 - kHair)) continue;
    const double turn = 2 * std::atan2(aside, dot(vec(offset), ahead));
    Motion motion{heading, heading, offset};
    extend(motion, widest * std::abs(turn), turn);
    extend(motion, widest * std::abs(turn), -turn);
    return motion;
  }
}

void add_spot_turns(Heading from, int side, int most, std::vector<Motion>& motions) {
  Motion motion{from, from};
  for (int steps = 1; steps <= most; ++steps) {
    const Heading next = heading_after(motion.to, side);
    extend(motion, 0, turn_between(motion.to, next));
    motion.to = next;
    motions.push_back(motion);
  }
}

Motion backed_along(const Motion& motion) {
  Motion back{motion.to, motion.from, Cell{} - motion.offset, true};
  for (const PathPiece& piece : std::views::reverse(motion.pieces)) {
    back.pieces.push_back(piece.part(1, 0));
    back.pieces.back().from = piece.at(1) - vec(motion.offset);
  }
  back.pieces.front().from = {};
  return back;
}

}  // namespace

double angle_of_heading(Heading heading) {
  const Cell stride = stride_of(heading);
  return std::atan2(-stride.y, stride.x);
}

Heading nearest_heading(double degrees) {
  const auto gap = [&](Heading heading) {
    return std::abs(std::remainder(degrees - angle_of_heading(heading) / kDegree, 360));
  };
  Heading nearest = 0;
  for (Heading heading = 1; heading < kPoseHeadings; ++heading) {
    if (gap(heading) < gap(nearest)) nearest = heading;
  }
  return nearest;
}

double Motion::length() const {
  double sum = 0;
  for (const PathPiece& piece : pieces) sum += std::abs(piece.length);
  return sum;
}

double Motion::steering() const {
  double sum = 0;
  for (const PathPiece& piece : pieces) sum += std::abs(piece.turn);
  return sum;
}

std::vector<Motion> make_motions(double radius, bool reverses, bool whole_turns) {
  std::vector<Motion> motions;
  for (Heading from = 0; from < kPoseHeadings; ++from) {
    motions.push_back({from, from, stride_of(from)});
    extend(motions.back(), norm(vec(stride_of(from))), 0);
    for (const int side : {1, -1}) {
      if (radius == 0) {
        add_spot_turns(from, side, whole_turns ? kPoseHeadings - 1 : 1, motions);
      } else if (from % 2 == 0) {
        motions.push_back(lane_change(from, side, radius));
      }
    }
  }
  for (const int side : {1, -1}) {
    if (radius > 0) add_curves(side, radius, motions);
  }
  for (std::size_t i = 0, forward = motions.size(); reverses && i < forward; ++i) {
    if (motions[i].offset != Cell{}) motions.push_back(backed_along(motions[i]));
  }
  return motions;
}

}  // namespace wayfield::detail
