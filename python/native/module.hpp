#pragma once

// wayfield._core is private. The package's Python half gives it names, defaults and documentation.

#include <nanobind/nanobind.h>
#include <nanobind/stl/shared_ptr.h>

#include <memory>

#include "gil.hpp"
#include "wayfield/index.hpp"
#include "wayfield/map.hpp"

namespace wayfield::python {

using GridHandle = std::shared_ptr<SharedGrid>;

struct SharedIndex {
  GridHandle grid;
  Index index;
};

/// What Python's `Map` is made from.
[[nodiscard]] nb::dict map_parts(Map map);

void bind_grid(nb::module_& module);
void bind_answers(nb::module_& module);
void bind_corridors(nb::module_& module);
void bind_features(nb::module_& module);
void bind_files(nb::module_& module);
void bind_fleet(nb::module_& module);
void bind_fleet_plans(nb::module_& module);
void bind_live(nb::module_& module);
void bind_occupancy(nb::module_& module);
void bind_pathfinder(nb::module_& module);
void bind_places(nb::module_& module);
void bind_place_layers(nb::module_& module);
void bind_puzzles(nb::module_& module);
void bind_rasters(nb::module_& module);
void bind_reservations(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_search(nb::module_& module);
void bind_speeds(nb::module_& module);
void bind_vectors(nb::module_& module);

}  // namespace wayfield::python
