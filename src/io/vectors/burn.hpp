#pragma once

#include <functional>
#include <optional>

#include "io/reading.hpp"

namespace wayfield::io {

/// The part of some layers that is wanted, and the edges of them all where their file goes on.
struct BurnWindow {
  Rect kept;
  CutEdges cut_edges{};
};

/// As `burn_features`, but it warns of a bridge that leads from the kept part to a cut edge.
[[nodiscard]] BurnNotes burn_window(Layers& layers, const LoadOptions& options,
                                    const CellLayout& map, double z_scale,
                                    const BurnWindow& window);

/// A bridge takes its heights from its ends, which may lie outside a window. Where that matters,
/// this has `read` give the same cells with a margin round them, if it can.
[[nodiscard]] std::optional<Reading> with_margin(
    const Reading& map, const LoadOptions& options,
    const std::function<Reading(const LoadOptions&)>& read);

/// Applies the barriers and the burns of the options to a map, by way of those wider cells.
void add_features(const LoadOptions& options, std::optional<Reading> wider, Reading& map);

}  // namespace wayfield::io
