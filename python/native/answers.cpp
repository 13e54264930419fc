#include <nanobind/stl/string_view.h>

#include "arrays.hpp"
#include "module.hpp"
#include "wayfield/field.hpp"
#include "wayfield/route.hpp"

namespace wayfield::python {
namespace {

/// Every enumerator has a name, and no other value does.
template <class Enum>
Enum named(std::string_view wanted) {
  for (std::uint8_t i = 0; !name(Enum(i)).empty(); ++i) {
    if (name(Enum(i)) == wanted) return Enum(i);
  }
  throw nb::value_error("unknown status or algorithm");
}

Route make_route(std::string_view status, double cost, const CellTable& path,
                 std::string_view algorithm, std::uint64_t expanded, double seconds,
                 const CellTable& waypoints) {
  return {named<Status>(status),       cost,     to_cells(path),
          named<Algorithm>(algorithm), expanded, seconds,
          to_cells(waypoints)};
}

template <class T>
nb::object window(const Field& field, std::span<const T> values) {
  if (values.empty()) return nb::none();
  const Rect bounds = field.bounds();
  return to_array(values.data(), {std::size_t(bounds.height), std::size_t(bounds.width)}, field);
}

nb::object nearest(const Field& field) {
  if (field.directions().empty()) return nb::none();
  std::vector<std::int32_t> places;
  {
    const Released released;
    places = field.nearest();
  }
  const Rect bounds = field.bounds();
  return to_array(std::move(places), {std::size_t(bounds.height), std::size_t(bounds.width)});
}

}  // namespace

void bind_answers(nb::module_& module) {
  nb::class_<Route>(module, "Route")
      .def_prop_ro("status", [](const Route& route) { return name(route.status); })
      .def_prop_ro("algorithm", [](const Route& route) { return name(route.algorithm); })
      .def_prop_ro("found", [](const Route& route) { return bool(route); })
      .def_prop_ro("steps", &Route::steps)
      .def_ro("cost", &Route::cost)
      .def_ro("expanded", &Route::expanded)
      .def_ro("seconds", &Route::seconds)
      .def("path", [](const Route& route, bool yx) { return cell_array(route.path, yx); })
      .def("waypoints",
           [](const Route& route, bool yx) { return cell_array(route.waypoints, yx); });
  module.def("make_route", make_route);

  nb::class_<Field>(module, "Field")
      .def_prop_ro("status", [](const Field& field) { return name(field.status()); })
      .def("bounds",
           [](const Field& field) {
             const Rect bounds = field.bounds();
             return nb::make_tuple(bounds.x, bounds.y, bounds.width, bounds.height);
           })
      .def("costs", [](const Field& field) { return window(field, field.costs()); })
      .def("directions", [](const Field& field) { return window(field, field.directions()); })
      .def("nearest", nearest);

  nb::dict steps;
  for (unsigned move = 0; move < 16; ++move) {
    const Cell step = kDirections[move + 1];
    steps[nb::int_(move + 1)] = nb::make_tuple(step.x, step.y);
  }
  module.attr("STEPS") = steps;
  module.attr("NO_DIRECTION") = kNoDirection;
}

}  // namespace wayfield::python
