// Occupancy grids in memory. The Python half takes their messages apart into tuples.

#include "wayfield/occupancy.hpp"

#include <nanobind/stl/optional.h>

#include "arrays.hpp"
#include "module.hpp"
#include "places.hpp"
#include "values.hpp"

namespace wayfield::python {
namespace {

/// It borrows the array, which its tuple keeps alive.
OccupancyData to_occupancy_data(nb::handle array) {
  const auto bytes =
      nb::cast<nb::ndarray<nb::ro, nb::ndim<1>, nb::c_contig, nb::device::cpu>>(array, false);
  if (bytes.dtype() == nb::dtype<std::int8_t>()) {
    return std::span(static_cast<const std::int8_t*>(bytes.data()), bytes.size());
  }
  return std::span(static_cast<const std::uint8_t*>(bytes.data()), bytes.nbytes());
}

Occupancy to_occupancy(nb::handle parts) {
  const auto number = [&](int i) { return nb::cast<double>(parts[i]); };
  return {to_occupancy_data(parts[0]),
          nb::cast<std::int64_t>(parts[1]),
          nb::cast<std::int64_t>(parts[2]),
          number(3),
          {number(4), number(5), number(6)}};
}

OccupancyWindow to_occupancy_window(nb::handle parts) {
  const auto whole = [&](int i) { return nb::cast<std::int64_t>(parts[i]); };
  return {to_occupancy_data(parts[0]), whole(1), whole(2), whole(3), whole(4)};
}

FilterMask to_filter_mask(const char* keyword, nb::handle mask) {
  if (nb::isinstance<nb::tuple>(mask)) return to_occupancy(mask);
  std::filesystem::path file;
  Value(keyword, mask).read(file);
  return file;
}

nb::dict map_from_occupancy(const nb::tuple& parts, const nb::dict& keywords) {
  OccupancyOptions options;
  const auto read = [&](const char* name, auto& member) {
    if (const nb::object value = keywords[name]; !value.is_none()) Value(name, value).read(member);
  };
  read("unknown", options.unknown);
  read("lethal", options.lethal);
  read("top_speed", options.top_speed);
  read("speed_filter", options.speed_filter);
  for (const nb::handle mask : nb::cast<nb::list>(keywords["keep_out"])) {
    options.keep_out.push_back(to_filter_mask("keep_out", mask));
  }
  if (const nb::object mask = keywords["speed_mask"]; !mask.is_none()) {
    options.speed_mask = to_filter_mask("speed_mask", mask);
  }
  const Occupancy occupancy = to_occupancy(parts);
  return map_parts([&] {
    const Released released;
    return from_occupancy(occupancy, options);
  }());
}

template <auto convert>
std::size_t update_cells(SharedGrid& shared, nb::handle frame, const nb::tuple& parts) {
  const std::optional<Frame> own = to_frame(frame);
  const auto update = convert(parts);
  return update_occupancy({shared.edit(), own, shared.occupancy}, update);
}

nb::object occupancy_state(const SharedGrid& shared) {
  if (!shared.occupancy) return nb::none();
  const auto& [from_costmap, unknown, lethal, keep_out] = *shared.occupancy;
  return nb::make_tuple(from_costmap, unknown, lethal, nb::bytes(keep_out.data(), keep_out.size()));
}

void restore_occupancy(SharedGrid& shared, bool from_costmap, std::uint8_t unknown,
                       std::uint8_t lethal, const nb::bytes& keep_out) {
  const auto* first = static_cast<const std::uint8_t*>(keep_out.data());
  shared.occupancy = {from_costmap, unknown, lethal, {first, first + keep_out.size()}};
}

}  // namespace

void bind_occupancy(nb::module_& module) {
  using namespace nb::literals;
  module.def("from_occupancy", map_from_occupancy);
  module.def("update_all", update_cells<to_occupancy>, "grid"_a, "frame"_a.none(), "parts"_a);
  module.def("update_window", update_cells<to_occupancy_window>, "grid"_a, "frame"_a.none(),
             "parts"_a);
  module.def("from_costmap", [](const SharedGrid& shared) {
    return shared.occupancy && shared.occupancy->from_costmap;
  });
  module.def("occupancy_state", occupancy_state);
  module.def("restore_occupancy", restore_occupancy);
  module.def("yaw_of_quaternion", yaw_of_quaternion);
}

}  // namespace wayfield::python
