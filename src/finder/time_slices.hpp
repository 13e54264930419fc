#pragma once

#include <chrono>
#include <cstdint>

namespace wayfield::detail {

/// Calls `advance(expansions)` until it returns true or the time is up, and returns the same. With
/// no time at all, it asks for no expansions.
bool advance_for(std::chrono::duration<double> time, const auto& advance) {
  // So many take some tens of microseconds, beside which reading the clock costs little.
  constexpr std::uint64_t kSlice = 512;
  if (!(time.count() > 0)) return advance(std::uint64_t{0});
  const auto began = std::chrono::steady_clock::now();
  while (!advance(kSlice)) {
    if (std::chrono::steady_clock::now() - began >= time) return false;
  }
  return true;
}

}  // namespace wayfield::detail
