#pragma once

#include <cstdint>

#include "lattice/moves.hpp"

namespace wayfield::detail {

/// What a cell bars. Bit m is set where a fence bars move m from it. Four more bits, for east,
/// south, west and north, are set where no step may enter or leave it heading that way.
using Sides = std::uint16_t;
inline constexpr Sides kFenceBits = 0xFF;
inline constexpr Sides kOneWayBits = 0xF00;

[[nodiscard]] constexpr Sides heading_bit(OneWay direction) {
  return direction == OneWay::none ? 0 : Sides(0x80U << unsigned(direction));
}
/// The bits that would bar a step which goes this way as the map is drawn.
[[nodiscard]] constexpr Sides heading_bits(Cell way) {
  const auto axis = [](int along, OneWay up, OneWay down) {
    return heading_bit(along == 0 ? OneWay::none : along > 0 ? up : down);
  };
  return axis(way.x, OneWay::east, OneWay::west) | axis(way.y, OneWay::south, OneWay::north);
}
/// The bit of a one-way cell.
[[nodiscard]] constexpr Sides against(OneWay direction) {
  return direction == OneWay::none ? 0 : heading_bit(OneWay((unsigned(direction) + 1) % 4 + 1));
}

}  // namespace wayfield::detail
