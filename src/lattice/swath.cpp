#include "lattice/swath.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wayfield::detail {
namespace {

/// In cells, an overlap so slight is a touch. It covers a cell size that was kept in 32 bits.
constexpr double kTouch = 1e-6;
constexpr double kHalfDiagonal = 0.7072;

double gap_to_side(Vec point, Vec a, Vec b) {
  const Vec side = b - a;
  const double share = a == b ? 0 : std::clamp(dot(point - a, side) / dot(side, side), 0.0, 1.0);
  return norm(point - a - side * share);
}

bool sides_cross(Vec a, Vec b, Vec c, Vec d) {
  // Rounding must not make two parts of one line cross.
  const auto parts = [](Vec from, Vec to, Vec one, Vec other) {
    const auto [low, high] =
        std::minmax({cross(to - from, one - from), cross(to - from, other - from)});
    return low < -1e-12 && high > 1e-12;
  };
  return parts(a, b, c, d) && parts(c, d, a, b);
}

double gap_between_sides(Vec a, Vec b, Vec c, Vec d) {
  if (sides_cross(a, b, c, d)) return 0;
  return std::min(
      {gap_to_side(a, c, d), gap_to_side(b, c, d), gap_to_side(c, a, b), gap_to_side(d, a, b)});
}

bool any_side(std::span<const Vec> corners, const auto& test) {
  Vec last = corners.back();
  return std::ranges::any_of(corners,
                             [&](Vec corner) { return test(std::exchange(last, corner), corner); });
}

bool encloses(std::span<const Vec> corners, Vec point) {
  bool inside = false;
  any_side(corners, [&](Vec a, Vec b) {
    inside ^= (a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y);
    return false;
  });
  return inside;
}

std::array<Vec, 4> square_around(Vec middle, double half_side) {
  return {middle + Vec{half_side, half_side}, middle + Vec{half_side, -half_side},
          middle - Vec{half_side, half_side}, middle - Vec{half_side, -half_side}};
}

}  // namespace

Outline::Outline(std::span<const Point> footprint, double radius, double cell_size)
    : padding(radius / cell_size) {
  corners.reserve(footprint.size());
  for (const auto [x, y] : footprint) corners.push_back({x / cell_size, -y / cell_size});
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
  if (corners.empty()) corners.emplace_back();
  for (const Vec corner : corners) reach = std::max(reach, norm(corner) + padding);
}

bool Outline::is_simple() const {
  const std::size_t count = corners.size();
  const auto at = [&](std::size_t i) { return corners[i % count]; };
  for (std::size_t i = 0; i < count; ++i) {
    if (std::min(gap_to_side(at(i), at(i + 1), at(i + 2)),
                 gap_to_side(at(i + 2), at(i), at(i + 1))) < 1e-9) {
      return false;
    }
    for (std::size_t j = i + 2; j + 1 < i + count; ++j) {
      if (gap_between_sides(at(i), at(i + 1), at(j), at(j + 1)) < 1e-9) return false;
    }
  }
  return true;
}

/// A straight line, or an arc of less than half a circle.
struct Swath::Track {
  Vec from;
  Vec to;
  Vec centre;
  double turn;

  [[nodiscard]] double gap_to(Vec a, Vec b) const {
    if (turn == 0) return gap_between_sides(from, to, a, b);
    const double radius = norm(from - centre);
    const auto spans = [&](Vec point) {
      return cross(from - centre, point - centre) * turn <= 0 &&
             cross(point - centre, to - centre) * turn <= 0;
    };
    double gap = std::min(gap_to_side(from, a, b), gap_to_side(to, a, b));
    const auto offer = [&](Vec point) {
      if (spans(point)) gap = std::min(gap, std::abs(norm(point - centre) - radius));
    };
    offer(a);
    if (a == b) return gap;
    offer(b);
    // Otherwise they are nearest where the side crosses the circle, or comes closest to it.
    const double length = norm(b - a);
    const Vec way = (b - a) * (1 / length);
    const double foot = dot(centre - a, way);
    const double aside = cross(way, centre - a);
    const double half_chord = std::sqrt(std::max(0.0, (radius - aside) * (radius + aside)));
    for (const double along : {foot - half_chord, foot + half_chord}) {
      if (along > 0 && along < length) offer(a + way * along);
    }
    return gap;
  }
  [[nodiscard]] bool comes_within(std::span<const Vec> polygon, double limit) const {
    return any_side(polygon, [&](Vec a, Vec b) { return gap_to(a, b) <= limit; });
  }
};

Swath::Swath(const Outline& outline, const PathPiece& piece)
    : piece_(piece),
      centre_(piece.turn == 0 ? Vec{} : piece.centre()),
      change_(piece.turn == 0 ? piece.at(1) - piece.from : facing(piece.turn)),
      corners_(outline.corners),
      padding_(outline.padding),
      reach_(outline.reach),
      bounds_(piece.bounds(outline.reach)) {
  const Vec way = facing(piece.angle);
  for (Vec& corner : corners_) corner = piece.from + turned(corner, way);
}

Swath::Track Swath::track_of(Vec point, bool relative) const {
  const double sign = relative ? -1 : 1;
  if (piece_.turn == 0) return {point, point + change_ * sign, {}, 0};
  return {point, centre_ + turned(point - centre_, {change_.x, change_.y * sign}), centre_,
          piece_.turn * sign};
}

bool Swath::meets(Cell cell) const {
  const Vec middle = vec(cell);
  const double gap = track_of(piece_.from, false).gap_to(middle, middle);
  if (gap > reach_ + kHalfDiagonal) return false;
  return (gap < kHalfDiagonal && overlaps({&piece_.from, 1}, 0, middle, 0.5 + kTouch)) ||
         (reach_ > 0 && overlaps(corners_, padding_, middle, 0.5 - kTouch));
}

bool Swath::crosses(Cell cell, Cell way) const {
  const Vec out = vec(way);
  const auto side = [&](double beyond, double half_length) {
    const Vec middle = vec(cell) + out * (0.5 + beyond);
    return std::array{middle + left_of(out) * half_length, middle - left_of(out) * half_length};
  };
  // A body that only touches the side does not reach a line just beyond it.
  const auto passes = [&](double beyond) {
    const std::array line = side(beyond, 0.5 - kTouch);
    return encloses(corners_, line[0]) || reaches(corners_, padding_, line);
  };
  if (!meets(cell)) return false;
  const std::optional<Track> track = track_toward(way);
  return (track && track->comes_within(side(0, 0.5), kTouch)) ||
         (reach_ > 0 && passes(kTouch) && passes(-kTouch));
}

bool Swath::travels(Cell cell, Cell way) const {
  const std::optional<Track> track = track_toward(way);
  const double half_side = 0.5 - kTouch;
  return track && (span(track->from - vec(cell)) <= half_side ||
                   track->comes_within(square_around(vec(cell), half_side), kTouch / 16));
}

std::optional<Swath::Track> Swath::track_toward(Cell way) const {
  const Vec ahead = vec(way) * (piece_.length < 0 ? -1 : 1);
  const double first = dot(facing(piece_.angle), ahead);
  const double last = dot(facing(piece_.angle + piece_.turn), ahead);
  if (piece_.length == 0 || std::max(first, last) < kTouch) return std::nullopt;
  if (std::min(first, last) > 0) return track_of(piece_.from, false);
  const double level = std::asin(std::min(std::abs(first), 1.0)) / std::abs(piece_.turn);
  const PathPiece part = first > 0 ? piece_.part(0, level) : piece_.part(level, 1);
  return Track{part.from, part.at(1), centre_, part.turn};
}

bool Swath::overlaps(std::span<const Vec> corners, double padding, Vec middle,
                     double half_side) const {
  if (encloses(corners, middle)) return true;
  const Track of_middle = track_of(middle, true);
  if (!of_middle.comes_within(corners, padding + kHalfDiagonal)) return false;
  if (of_middle.comes_within(corners, padding + half_side - kTouch)) return true;
  return std::ranges::any_of(corners, [&](Vec one) { return span(one - middle) <= half_side; }) ||
         reaches(corners, padding, square_around(middle, half_side));
}

// Two polygons that are apart at first can only meet where a corner of one reaches the other.
bool Swath::reaches(std::span<const Vec> corners, double padding,
                    std::span<const Vec> other) const {
  const double limit = padding + kTouch / 16;
  return any_side(corners,
                  [&](Vec a, Vec b) {
                    return Track{a, b, {}, 0}.comes_within(other, limit) ||
                           track_of(a, false).comes_within(other, limit);
                  }) ||
         std::ranges::any_of(other, [&](Vec corner) {
           return track_of(corner, true).comes_within(corners, limit);
         });
}

}  // namespace wayfield::detail
