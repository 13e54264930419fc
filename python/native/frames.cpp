// What a map's own coordinates mean, by the code that reads and writes its files.

#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "io/cost_unit.hpp"
#include "io/gis/figures.hpp"
#include "io/gis/writers.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "wayfield/route.hpp"

namespace wayfield::python {
namespace {

nb::object route_poses(const Route& route, const FrameNumbers& frame) {
  const std::span<const Cell> cells = io::corners_of(route);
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
               return std::string(io::cost_unit(grid.read(), to_rules(rules), unit));
             });
  module.def("poses", route_poses);
  module.def("geotiff_side_suffixes", [] {
    std::vector<std::string> suffixes;
    for (const io::SideFile& side : io::geotiff_side_files("", std::nullopt))
      suffixes.push_back(side.suffix);
    return suffixes;
  });
}

}  // namespace wayfield::python
