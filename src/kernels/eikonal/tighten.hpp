#pragma once

#include "kernels/eikonal/course.hpp"

namespace wayfield::detail::eikonal {

/// Shortens a course by its true price, so that it comes to hug corners, refract at borders and
/// curve over smooth ground. No change makes it dearer. It works in rounds, each of which moves
/// vertices by one stride, and the strides halve. So every vertex is a short binary fraction, and
/// can lie exactly on a border or a corner.
class Tightener {
 public:
  Tightener() = default;
  /// The ground outlives it.
  Tightener(const Ground& ground, Course course);

  /// Makes one round, and returns about how many expansions that is worth.
  Budget advance();
  /// Whether it has settled which way to go round each obstacle, and whether it has ended.
  [[nodiscard]] bool roughed_out() const { return stride_ < 0.25; }
  [[nodiscard]] bool ended() const { return stride_ < 1.0 / 128; }

  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] const Course& course() const { return course_; }
  /// After the end: the course with switchbacks, wherever they are needed or they pay.
  [[nodiscard]] Course finish();

 private:
  const Ground* ground_ = nullptr;
  Course course_;
  double stride_ = 0;
  int rounds_ = 0;  ///< With this stride.
};

/// Gives each vertex the price of its leg, and returns their sum.
double price_legs(const Ground& ground, Line& line);
/// Drops each vertex that saves nothing. The line has its prices.
void thin(const Ground& ground, Gait gait, Line& line);

/// Replaces each leg that is too steep by legs that zigzag at the steepest grade that is allowed,
/// or that pays. The result has its true prices.
[[nodiscard]] Line with_switchbacks(const Ground& ground, const Line& line);
/// Likewise for one priced leg, but it lays only the end of it.
[[nodiscard]] Line last_switchback(const Ground& ground, Vertex from, Vertex to);

/// A legal leg, or a few, by which a line of steps may end. It takes microseconds, since it only
/// drops vertices and wraps the last corners. Empty if the line is barred.
[[nodiscard]] Line last_legs(const Ground& ground, Line line);

}  // namespace wayfield::detail::eikonal
