#pragma once

#include <cstdint>
#include <span>

#include "model/traffic.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// Sums of ticks stay in range up to here.
inline constexpr Tick kLastCountedTick = Tick{1} << 61;

/// A whole route among busy cells. When a `via` is best passed depends on all that follows, so the
/// legs are not searched one by one.
struct TimedTask {
  /// The leg that an agent is on once it has come to a cell.
  [[nodiscard]] std::uint32_t leg_at(Cell cell, std::uint32_t leg) const {
    while (leg < via.size() && via[leg] == cell) ++leg;
    return leg;
  }

  /// Its starts are free at the `start_time`. With no goals, it reaches all that it can.
  Task whole{};
  std::span<const Cell> via{};
  const Traffic* traffic = nullptr;
  Tick start_time = 0;
  double wait_cost = 1;
  double least_step = 0;  ///< No step or link costs less.
};

}  // namespace wayfield::detail
