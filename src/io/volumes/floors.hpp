#pragma once

// Flat maps that are stacked into a volume.

#include <span>
#include <vector>

#include "io/formats.hpp"

namespace wayfield::io {

struct FloorFile {
  Source* source;
  const Format* format;
  LoadOptions options{};  ///< Those of the whole stack that its format takes.
  /// Where each entry of its legend is in the whole stack's.
  std::vector<std::size_t> legend_entries{};
  Reading reading{};
  Cell corner{};  ///< Where its first cell lies on its floor of the stack.
};

/// Reads `ground` and `options.floors`, and stacks them.
[[nodiscard]] Reading read_floors(Source& ground, const LoadOptions& options);

/// How a warning ends if the floors differ in a usual rule. A caller that sets it can drop that
/// one.
[[nodiscard]] std::string advice_to_choose(std::string_view rule);

/// Gives each floor its `options`. One that no floor's format takes is left for them to refuse.
void share_options(const LoadOptions& options, std::span<FloorFile> floors);

/// Gives each floor that has been read its `corner`, and the stack its size, lattice and frame.
void align_floors(const LoadOptions& options, std::span<FloorFile> floors, Reading& stack);

}  // namespace wayfield::io
