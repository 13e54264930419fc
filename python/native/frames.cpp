// What a map's own coordinates mean, by the code that reads and writes its files.

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "io/cost_unit.hpp"
#include "io/gis/figures.hpp"
#include "io/gis/lengths.hpp"
#include "io/gis/placing.hpp"
#include "io/gis/writers.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "wayfield/route.hpp"

namespace wayfield::python {
namespace {

/// The x and y of the origin, of a column's step, and of a row's.
using FrameNumbers = std::array<double, 6>;
/// A coordinate system's kind and unit, and its ellipsoid's radius and flattening.
using Measures = std::optional<std::tuple<std::string, double, double, double>>;

Frame to_frame(const FrameNumbers& n) { return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}}; }

std::optional<io::Crs> to_crs(const Measures& measures) {
  if (!measures) return std::nullopt;
  using enum io::Crs::Kind;
  const auto& [kind, unit, radius, flattening] = *measures;
  return io::Crs{.kind = kind == "flat" ? flat : (kind == "geographic" ? geographic : web_mercator),
                 .unit = unit,
                 .equator_radius = radius,
                 .flattening = flattening};
}

nb::object cell_sizes(const std::string& name, int width, int height, const FrameNumbers& frame,
                      const Measures& crs) {
  const io::Source source("", name);
  return size_array(io::cell_sizes(source, {width, height, to_frame(frame)}, to_crs(crs)));
}

nb::tuple gis_rules(const std::string& name, bool heights, const std::string& unit,
                    const Measures& crs) {
  io::Reading reading;
  io::set_gis_rules(io::Source("", name), heights, unit, to_crs(crs), reading);
  return nb::make_tuple(to_keywords(reading.rules), reading.warnings);
}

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
  using namespace nb::literals;
  module.def("cell_sizes", cell_sizes, "name"_a, "width"_a, "height"_a, "frame"_a, "crs"_a.none());
  module.def("gis_rules", gis_rules, "name"_a, "heights"_a, "unit"_a, "crs"_a.none());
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
