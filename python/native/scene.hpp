#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "module.hpp"
#include "places.hpp"
#include "values.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::python {

/// For each place to visit: its name, and its cell's x and y.
using Visits = std::vector<std::tuple<std::string, int, int>>;

[[nodiscard]] inline std::vector<Place> places_of(const Visits& visits) {
  std::vector<Place> places;
  places.reserve(visits.size());
  for (const auto& [name, x, y] : visits) places.push_back({.cell = {x, y}, .name = name});
  return places;
}

/// Python's `Ends`: the names of a route's start and goal, how far each was moved, the number of
/// each one's feature, and the places that it visits.
using Ends = std::tuple<std::string, std::string, std::optional<double>, std::optional<double>,
                        std::optional<std::int64_t>, std::optional<std::int64_t>, Visits>;

[[nodiscard]] inline NamedRoute with_ends(const Route& route, const Ends& ends,
                                          std::string name = {}) {
  const auto& [from, to, from_moved, to_moved, from_feature, to_feature, visits] = ends;
  return {route,    from,         to,         std::move(name),  from_moved,
          to_moved, from_feature, to_feature, places_of(visits)};
}

/// For each place: what a layer calls it, and the number of its feature.
using PlaceKeys = std::vector<std::tuple<std::string, std::int64_t>>;

[[nodiscard]] inline std::vector<Place> with_keys(const PlaceKeys& keys) {
  std::vector<Place> places;
  places.reserve(keys.size());
  for (const auto& [name, feature] : keys) places.push_back({.name = name, .feature = feature});
  return places;
}

/// A grid with its rules and its frame: what an answer is explained, measured, written and drawn
/// on.
struct Scene {
  GridHandle grid;
  Rules rules;
  std::optional<Frame> frame;
  std::string format;

  [[nodiscard]] MapView view(Systems* systems = nullptr) const {
    MapView map = grid->view(rules, frame ? &*frame : nullptr, systems);
    map.format = format;
    return map;
  }

  /// pyproj needs the GIL, and lets other threads run, which must not edit the grid meanwhile.
  template <class Job>
  auto with_systems(const Job& job) const {
    const SharedGrid::Reading reading(*grid);
    return job(view(frame && !frame->crs.empty() ? systems_at_hand() : nullptr));
  }

  /// Returns `job(map, locator)`, for a file of places. `coords` is its name, or None.
  template <class Job>
  auto with_locator(nb::handle coords_name, const Job& job) const {
    std::optional<Coords> coords;
    if (!coords_name.is_none()) Value("coords", coords_name).read(coords);
    return with_systems([&](MapView map) { return job(map, Locator(map, coords)); });
  }
};

/// Runs `job` on the scene's map, and lets other threads run meanwhile.
template <class Job>
auto without_gil(const Scene& scene, const Job& job) {
  const SharedGrid::Reading reading(*scene.grid);
  const Released released;
  return job(scene.view());
}

}  // namespace wayfield::python
