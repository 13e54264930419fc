#pragma once

// wayfield._core is private. The package's Python half gives it names, defaults and documentation.

#include <nanobind/nanobind.h>
#include <nanobind/stl/shared_ptr.h>

#include <array>
#include <memory>
#include <optional>

#include "gil.hpp"
#include "wayfield/index.hpp"
#include "wayfield/map.hpp"

namespace wayfield::python {

using GridHandle = std::shared_ptr<SharedGrid>;

struct SharedIndex {
  GridHandle grid;
  Index index;
};

/// The x and y of the origin, of a column's step, and of a row's.
using FrameNumbers = std::array<double, 6>;

[[nodiscard]] inline Frame to_frame(const FrameNumbers& n) {
  return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
}

/// The arguments of Python's `Frame`, or None.
[[nodiscard]] nb::object frame_tuple(const std::optional<Frame>& frame);

void bind_grid(nb::module_& module);
void bind_answers(nb::module_& module);
void bind_files(nb::module_& module);
void bind_frames(nb::module_& module);
void bind_pathfinder(nb::module_& module);
void bind_rasters(nb::module_& module);
void bind_search(nb::module_& module);

}  // namespace wayfield::python
