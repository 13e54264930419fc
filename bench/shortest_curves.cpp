#include "shortest_curves.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <initializer_list>
#include <limits>
#include <numbers>

namespace wayfield::bench {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

/// The least length among the curves that begin by steering left. Each is a chain of circles and
/// lines from the start's left circle to one of the goal's, and `arc` measures a signed turn on
/// one.
double least_from_the_left(double x, double y, double angle, bool reverses) {
  const auto arc = [reverses](double turn) {
    const double least = std::remainder(turn, 2 * kHalfTurn);
    return reverses || least > -1e-9 ? std::abs(least) : least + 2 * kHalfTurn;
  };
  const std::complex to_left(x - std::sin(angle), y - 1 + std::cos(angle));
  const std::complex to_right(x + std::sin(angle), y - 1 - std::cos(angle));
  const double left = std::abs(to_left);
  const double right = std::abs(to_right);
  double best = std::numeric_limits<double>::infinity();
  // A chain that does not exist has no number for its length, and is passed over.
  const auto offer = [&](double length) { best = std::fmin(best, length); };

  double first = std::arg(to_left);
  offer(arc(first) + left + arc(angle - first));
  const double across = std::sqrt(right * right - 4);
  first = std::arg(to_right) + std::atan2(2, across);
  offer(arc(first) + across + arc(first - angle));
  const double middle = -2 * std::asin(left / 4);
  first = std::arg(to_left) + middle / 2 + kHalfTurn;
  offer(arc(first) + arc(middle) + arc(angle - first + middle));
  if (!reverses) return best;

  // Four circles, of which the middle two are driven equally far.
  const auto four = [&](double second, double third) {
    const std::complex chain = std::polar(2.0, -kHalfTurn / 2) *
                               (1.0 - std::polar(1.0, -second) + std::polar(1.0, third - second));
    const double begin = std::arg(to_right) - std::arg(chain);
    offer(arc(begin) + 2 * std::abs(second) + arc(begin - second + third - angle));
  };
  if (right <= 2) four(std::acos((2 + right) / 4), -std::acos((2 + right) / 4));
  const double bend = -std::acos((20 - right * right) / 16);
  if (!std::isnan(bend)) four(bend, bend);

  // A quarter of a circle in reverse, and then a line.
  const double beside = std::sqrt(left * left - 4);
  first = std::arg(to_left) + std::atan2(beside, -2);
  offer(arc(first) + kHalfTurn / 2 + std::abs(2 - beside) + arc(angle - kHalfTurn / 2 - first));
  first = std::arg(to_right) + kHalfTurn / 2;
  offer(arc(first) + kHalfTurn / 2 + std::abs(2 - right) + arc(first + kHalfTurn / 2 - angle));
  first = std::arg(to_right) + std::atan2(across, -2);
  offer(arc(first) + kHalfTurn + std::abs(4 - across) + arc(first - angle));
  return best;
}

double least_either_way(double x, double y, double angle, bool reverses) {
  return std::min(least_from_the_left(x, y, angle, reverses),
                  least_from_the_left(x, -y, -angle, reverses));
}

}  // namespace

double dubins_length(double x, double y, double angle) {
  return least_either_way(x, y, angle, false);
}

double reeds_shepp_length(double x, double y, double angle) {
  // Each chain may also be driven in the other gear, or in the other order.
  const double back_x = x * std::cos(angle) + y * std::sin(angle);
  const double back_y = x * std::sin(angle) - y * std::cos(angle);
  return std::min({least_either_way(x, y, angle, true), least_either_way(-x, y, -angle, true),
                   least_either_way(back_x, back_y, angle, true),
                   least_either_way(-back_x, back_y, -angle, true)});
}

}  // namespace wayfield::bench
