// What a map's own coordinates mean, by the code that reads and writes its files.

#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/route.hpp"

namespace wayfield::python {
namespace {

nb::object route_poses(const Route& route, const FrameNumbers& frame) {
  const std::span<const Cell> cells = route.waypoints.empty() ? route.path : route.waypoints;
  std::vector<double> numbers;
  for (const Pose pose : poses(cells, to_frame(frame))) {
    numbers.insert(numbers.end(), {pose.x, pose.y, pose.yaw});
  }
  return to_array(std::move(numbers), {cells.size(), 3});
}

}  // namespace

void bind_frames(nb::module_& module) {
  module.def("cost_unit",
             [](const SharedGrid& grid, const nb::dict& rules, const std::string& unit) {
               const Frame frame{.unit = unit};
               return std::string(cost_unit({grid.read(), to_rules(rules), &frame}));
             });
  module.def("poses", route_poses);
  module.def("geotiff_side_suffixes", geotiff_side_suffixes);
}

}  // namespace wayfield::python
