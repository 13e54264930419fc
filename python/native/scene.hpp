#pragma once

#include <optional>
#include <string>

#include "module.hpp"
#include "places.hpp"

namespace wayfield::python {

/// A grid with its rules and its frame: what an answer is explained, measured, written and drawn
/// on.
struct Scene {
  GridHandle grid;
  Rules rules;
  std::optional<Frame> frame;
  std::string format;

  [[nodiscard]] MapView view(Systems* systems = nullptr) const {
    MapView map(grid->read(), rules, frame ? &*frame : nullptr, systems);
    map.format = format;
    return map;
  }

  /// pyproj needs the GIL, and lets other threads run, which must not edit the grid meanwhile.
  template <class Job>
  auto with_systems(const Job& job) const {
    const SharedGrid::Reading reading(*grid);
    return job(view(frame && !frame->crs.empty() ? systems_at_hand() : nullptr));
  }
};

}  // namespace wayfield::python
