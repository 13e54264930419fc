#pragma once

#include "engine/reference.hpp"

namespace wayfield::test {

/// The same rules with steps, whose price is then their true one, and with no limit on grades.
[[nodiscard]] Rules in_steps(Rules rules, int moves);

/// The height of the bilinear surface through the centres, before any `z_scale`.
[[nodiscard]] double surface_at(const Reference& steps, Point point);

/// Walks a route at any angle in short strides. Its path is legal for `steps`, its legs keep to
/// that path and to the limits of `rules`, and it costs what they do.
void verify_walk(const Reference& steps, const Rules& rules, const Route& route);
/// One leg keeps to cells where the agent can stand, and to the limits of `rules`.
void verify_leg(const Reference& steps, const Rules& rules, Point from, Point to);

}  // namespace wayfield::test
