#pragma once

#include <cstdint>
#include <string>

#include "base/compiler.hpp"

// The parts of the engine that a route or a field may lead to, but that a program can do without.
// Only the WebAssembly modules choose, and they choose as they are linked: `kLinkedParts` is then a
// constant to the link-time optimiser, which drops all that lies behind a `linked` that is false.
// Every other build has every part.

namespace wayfield::detail {

using Parts = std::uint32_t;
enum Part : Parts {
  kAnyAnglePart = 1U << 0,
  kVehiclesPart = 1U << 1,
  kVolumesPart = 1U << 2,
  kBusyCellsPart = 1U << 3,
  kToursPart = 1U << 4,      ///< Places to visit, and zones to pass.
  kHierarchyPart = 1U << 5,  ///< The index for plain walls.
  kLandmarksPart = 1U << 6,  ///< The index for any other ground, with its highways.
  // Leaving out these two refuses nothing, and changes no cost.
  kSpeedUpsPart = 1U << 7,  ///< The accelerators that kernel_table.cpp marks, and quick sorts.
  kThreadsPart = 1U << 8,
};
inline constexpr Parts kAllParts = ~Parts{0};

#ifdef WAYFIELD_CHOOSE_PARTS
extern const Parts kLinkedParts;
#else
inline constexpr Parts kLinkedParts = kAllParts;
#endif

/// Whether the program has all of these parts.
[[nodiscard]] WAYFIELD_INLINE constexpr bool linked(Parts parts) {
  return parts == 0 || (kLinkedParts & parts) == parts;
}

/// The reason to refuse something that needs a part which is not linked.
[[nodiscard]] std::string left_out(const char* what);
[[noreturn]] void fail_as_left_out(const char* what);

/// Throws `Error` with that reason, unless the parts are linked.
WAYFIELD_INLINE void require_part(Parts parts, const char* what) {
  if (!linked(parts)) fail_as_left_out(what);
}

}  // namespace wayfield::detail
