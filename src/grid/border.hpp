#pragma once

namespace wayfield::detail {

/// In cells: a point this near a border is on it. Decimal coordinates seldom hit one exactly.
inline constexpr double kOnBorder = 1e-6;

}  // namespace wayfield::detail
