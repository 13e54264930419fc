#include "places.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "arrays.hpp"
#include "values.hpp"
#include "wayfield/places.hpp"

namespace wayfield::python {
namespace {

class PyprojSystems final : public Systems {
 public:
  std::optional<Crs> find_crs(const std::string& name) override {
    using Parts = std::tuple<std::string, int, double, double, double, double>;
    const auto parts = nb::cast<std::optional<Parts>>(function("describe")(name));
    if (!parts) return std::nullopt;
    const auto& [wkt, kind, unit, radius, flattening, height_unit] = *parts;
    return Crs{wkt, static_cast<Crs::Kind>(kind), unit, radius, flattening, height_unit};
  }
  Conversion conversion(const std::string& from, const std::string& to) override {
    return in_place(function("conversion")(from, to));
  }
  Conversion unprojection(const std::string& crs) override {
    return in_place(function("unprojection")(crs));
  }
  std::vector<std::int32_t> rasterise(std::span<const Polygon> polygons, std::int32_t width,
                                      std::int32_t height) override {
    nb::list shapes;
    for (const Polygon& polygon : polygons) {
      nb::list rings;
      for (const Polyline& ring : polygon) rings.append(point_array(ring));
      shapes.append(rings);
    }
    const auto cells = nb::cast<Table<std::int32_t>>(function("rasterise")(shapes, width, height));
    return {cells.data(), cells.data() + cells.size()};
  }

 private:
  static nb::object function(const char* name) {
    return nb::module_::import_("wayfield._systems").attr(name);
  }

  static Conversion in_place(const nb::object& convert) {
    return [convert](std::span<Point> points) {
      const std::vector<Point> moved =
          to_points(nb::cast<PointTable>(convert(point_array(points))));
      if (moved.size() != points.size()) throw nb::value_error("a conversion lost some points");
      std::ranges::copy(moved, points.begin());
    };
  }
};

/// `convert(frame, point)` for each row.
template <class Convert>
auto each_point(nb::handle frame, const PointTable& table, const Convert& convert) {
  const Frame own = to_frame(frame).value_or(Frame{});
  const std::vector<Point> points = to_points(table);
  std::vector<decltype(convert(own, Point{}))> results(points.size());
  std::ranges::transform(points, results.begin(), [&](Point at) { return convert(own, at); });
  return results;
}

/// A cell with fractions lies between the centres of others.
Point centre_in(const Frame& frame, Point cell) {
  const auto is_whole = [](double n) { return n == std::floor(n) && std::abs(n) < 1e9; };
  if (is_whole(cell.x) && is_whole(cell.y)) return frame.centre({int(cell.x), int(cell.y)});
  return frame.at({cell.x + 0.5, cell.y + 0.5});
}

nb::object drawn_centres(nb::handle hex_name, const CellTable& table) {
  Hex hex = Hex::none;
  if (!hex_name.is_none()) Value("hex", hex_name).read(hex);
  const std::vector<Cell> cells = to_cells(table);
  std::vector<Point> centres(cells.size());
  std::ranges::transform(cells, centres.begin(), [&](Cell cell) { return centre_of(hex, cell); });
  return point_array(centres);
}

Locator make_locator(int width, int height, nb::handle frame, nb::handle coords_name,
                     std::optional<int> depth) {
  std::optional<Coords> coords;
  if (!coords_name.is_none()) Value("coords", coords_name).read(coords);
  Systems* const systems = coords == Coords::map ? nullptr : systems_at_hand();
  return Locator(Extent{width, height, to_frame(frame)}, coords, systems, depth);
}

}  // namespace

std::optional<Frame> to_frame(nb::handle frame) {
  if (frame.is_none()) return std::nullopt;
  const auto text = [&](const char* name) {
    const auto bytes =
        nb::cast<nb::bytes>(frame.attr(name).attr("encode")("utf-8", "surrogateescape"));
    return std::string(bytes.c_str(), bytes.size());
  };
  Frame own{.unit = text("unit"), .crs = text("crs")};
  Value("origin", frame.attr("origin")).read(own.origin);
  Value("column", frame.attr("column")).read(own.column);
  Value("row", frame.attr("row")).read(own.row);
  if (const nb::object hex = frame.attr("hex"); !hex.is_none()) Value("hex", hex).read(own.hex);
  return own;
}

nb::object frame_tuple(const std::optional<Frame>& frame) {
  if (!frame) return nb::none();
  const auto pair = [](Point point) { return nb::make_tuple(point.x, point.y); };
  return nb::make_tuple(pair(frame->origin), pair(frame->column), pair(frame->row),
                        to_text(frame->unit), to_text(frame->crs), name_or_none(frame->hex));
}

nb::object point_array(std::span<const Point> points) {
  std::vector<double> numbers;
  for (const Point point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return to_array(std::move(numbers), {points.size(), 2});
}

Systems& pyproj_systems() {
  static PyprojSystems systems;
  return systems;
}

Systems* systems_at_hand() {
  const bool has_pyproj = PyDict_GetItemString(PyImport_GetModuleDict(), "pyproj") != nullptr;
  return has_pyproj || !reads_gis_files() ? &pyproj_systems() : nullptr;
}

void bind_places(nb::module_& module) {
  using namespace nb::literals;
  module.def("centres", [](nb::handle frame, const PointTable& cells) {
    return point_array(each_point(frame, cells, centre_in));
  });
  module.def("in_cells", [](nb::handle frame, const PointTable& points) {
    return point_array(
        each_point(frame, points, [](const Frame& own, Point at) { return own.in_cells(at); }));
  });
  module.def("cells_at", [](nb::handle frame, const PointTable& points) {
    return cell_array(
        each_point(frame, points, [](const Frame& own, Point at) { return own.cell_at(at); }));
  });
  module.def("drawn_centres", drawn_centres, "hex"_a.none(), "cells"_a);

  nb::class_<Locator>(module, "Locator")
      .def("cells",
           [](const Locator& self, const PointTable& points) {
             return cell_array(self.cells(to_points(points)));
           })
      .def("points",
           [](const Locator& self, const CellTable& cells) {
             return point_array(self.points(to_cells(cells)));
           })
      .def("offsets",
           [](const Locator& self, const PointTable& points) {
             return point_array(self.offsets(to_points(points)));
           })
      .def("points_at",
           [](const Locator& self, const PointTable& positions) {
             return point_array(self.points_at(to_points(positions)));
           })
      .def("check_pair", [](const Locator& self, std::array<double, 2> start,
                            std::array<double, 2> goal, bool yx) {
        const std::array points = {Point{start[yx], start[!yx]}, Point{goal[yx], goal[!yx]}};
        std::ignore = self.cells(points);
      });
  module.def("make_locator", make_locator, "width"_a, "height"_a, "frame"_a, "coords"_a.none(),
             "depth"_a = nb::none());
}

}  // namespace wayfield::python
