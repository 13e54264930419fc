#pragma once

// Frames, points and coordinate systems.

#include <optional>
#include <span>
#include <vector>

#include "module.hpp"
#include "wayfield/places.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::python {

/// From Python's `Frame`, or None.
[[nodiscard]] std::optional<Frame> to_frame(nb::handle frame);
/// The arguments of Python's `Frame`, or None.
[[nodiscard]] nb::object frame_tuple(const std::optional<Frame>& frame);

[[nodiscard]] nb::object point_array(std::span<const Point> points);
/// Its cells, its zones and its offsets.
[[nodiscard]] nb::tuple place_arrays(PlaceCells places);
/// From pairs of a name and at least one cell.
[[nodiscard]] std::vector<Place> to_places(const nb::list& named);

/// By way of wayfield._systems, so that a package built without GDAL has them too. It needs the
/// GIL.
[[nodiscard]] Systems& pyproj_systems();
/// The library that is loaded already, since either is slow to load: null for GDAL, which read any
/// file, or else pyproj, which read any array.
[[nodiscard]] Systems* systems_at_hand();

}  // namespace wayfield::python
