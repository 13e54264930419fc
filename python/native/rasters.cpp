// Hands the facts of a dataset or an array to the interpreter that the command uses.

#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <tuple>
#include <utility>

#include "arrays.hpp"
#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "keywords.hpp"
#include "module.hpp"

namespace wayfield::python {
namespace {

using AxisParts = std::tuple<std::string, Attributes, std::vector<double>>;

nb::object point_array(std::span<const Point> points) {
  std::vector<double> numbers;
  for (const Point point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return to_array(std::move(numbers), {points.size(), 2});
}

void copy_points(const Table<double>& table, std::span<Point> points) {
  if (table.size() != 2 * points.size()) throw nb::value_error("points must be pairs");
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {table.data()[2 * i], table.data()[2 * i + 1]};
  }
}

/// pyproj, by way of wayfield._systems, so that a package built without GDAL has them too.
class PyprojSystems final : public Systems {
 public:
  std::optional<Crs> find_crs(const std::string& name) override {
    using Parts = std::tuple<std::string, int, double, double, double, double>;
    const auto parts = nb::cast<std::optional<Parts>>(module_.attr("describe")(name));
    if (!parts) return std::nullopt;
    const auto& [wkt, kind, unit, radius, flattening, height_unit] = *parts;
    return Crs{wkt, static_cast<Crs::Kind>(kind), unit, radius, flattening, height_unit};
  }
  Conversion conversion(const std::string& from, const std::string& to) override {
    return in_place(module_.attr("conversion")(from, to));
  }
  Conversion unprojection(const std::string& crs) override {
    return in_place(module_.attr("unprojection")(crs));
  }

 private:
  static Conversion in_place(const nb::object& convert) {
    return [convert](std::span<Point> points) {
      copy_points(nb::cast<Table<double>>(convert(point_array(points))), points);
    };
  }

  nb::module_ module_ = nb::module_::import_("wayfield._systems");
};

AxisParts axis_parts(const Axis& axis) { return {axis.name, axis.attributes, axis.centres}; }

void make_facts(RasterFacts* memory, int width, int height, const nb::kwargs& given) {
  RasterFacts facts{.extent = {width, height}};
  const auto take = [&]<class T>(const char* name, T& member) {
    if (given.contains(name)) member = nb::cast<T>(given[name]);
  };
  const auto take_axis = [&](const char* name, Axis& axis) {
    AxisParts parts;
    take(name, parts);
    std::tie(axis.name, axis.attributes, axis.centres) = std::move(parts);
  };
  std::optional<FrameNumbers> transform;
  take("transform", transform);
  if (transform) facts.extent.frame = to_frame(*transform);
  take("crs", facts.crs);
  take_axis("columns", facts.columns);
  take_axis("rows", facts.rows);
  take("placed_by_points", facts.placed_by_points);
  take("bands", facts.bands);
  take("is_colour", facts.is_colour);
  take("integer_bits", facts.integer_bits);
  take("nodata", facts.nodata);
  take("scale", facts.scale);
  take("offset", facts.offset);
  take("units", facts.units);
  take("attributes", facts.attributes);
  take("history", facts.history);
  take("zero_may_be_missing", facts.zero_may_be_missing);
  take("unit_may_be_lost", facts.unit_may_be_lost);
  new (memory) RasterFacts(std::move(facts));
}

nb::object values_array(Values values, int width, int height) {
  const auto wrap = [&](auto& numbers) {
    return to_array(std::move(numbers), {std::size_t(height), std::size_t(width)});
  };
  if (auto* floats = std::get_if<std::vector<float>>(&values)) return wrap(*floats);
  return wrap(std::get<std::vector<double>>(values));
}

/// The facts of a file as the command gathers them, and the stored values in an area of it.
nb::tuple gather_file(const std::string& path, int band, int x, int y, int width, int height) {
  StoredRaster raster = [&] {
    const Released released;
    return read_stored_raster(path, band, {x, y, width, height});
  }();
  return nb::make_tuple(std::move(raster.facts),
                        values_array(std::move(raster.values), width, height));
}

nb::object layer_of(RasterMeaning& meaning, std::optional<Meaning> as) {
  Layers& layers = meaning.layers;
  if (as == Meaning::walls) {
    return to_array(std::move(layers.walls),
                    {std::size_t(layers.height), std::size_t(layers.width)});
  }
  Values& values = !as ? meaning.numbers : as == Meaning::costs ? layers.costs : layers.heights;
  return values_array(std::move(values), layers.width, layers.height);
}

nb::dict interpret(const std::string& name, const RasterFacts& facts,
                   const std::optional<AnyTable>& stored, const nb::dict& keywords) {
  const LoadOptions options = to_load_options(keywords);
  PyprojSystems systems;
  RasterMeaning meaning =
      interpret_raster(name,
                       {facts, stored ? int(stored->shape(1)) : 0,
                        stored ? int(stored->shape(0)) : 0, values_of(stored)},
                       options, systems,
                       std::string(facts.is_colour ? "Those are keywords of wayfield.load. " : "") +
                           "To use one band, pass rasterio.band(dataset, 1) or array.sel(band=1)");
  nb::dict parts;
  parts["frame"] = frame_tuple(meaning.frame);
  parts["cell_sizes"] = size_array(meaning.layers.cell_sizes);
  parts["wrap"] = kNames<Wrap>[std::size_t(meaning.layers.wrap)];
  parts["rules"] = to_keywords(meaning.rules);
  parts["z_scale_needed"] = meaning.z_scale_needed;
  parts["layer"] = stored ? layer_of(meaning, options.as) : nb::none();
  return parts;
}

nb::object turned_points(int width, int height, const FrameNumbers& numbers, const std::string& crs,
                         const Table<double>& given) {
  std::vector<Point> points(given.shape(0));
  copy_points(given, points);
  PyprojSystems systems;
  Frame frame = to_frame(numbers);
  frame.crs = crs;
  io::turn_toward({width, height, frame}, systems, points);
  return point_array(points);
}

/// It asks the library that is loaded already: a file was read by GDAL, and an array by pyproj.
void make_degrees_check(io::DegreesCheck* memory, int width, int height,
                        const FrameNumbers& numbers, const std::string& crs, bool by_gdal) {
  Frame frame = to_frame(numbers);
  frame.crs = crs;
  const Extent extent{width, height, frame};
  const auto with_pyproj = [](const auto& job) {
    PyprojSystems systems;
    job(systems);
  };
  new (memory)
      io::DegreesCheck(by_gdal ? io::degrees_check(extent) : io::DegreesCheck(extent, with_pyproj));
}

}  // namespace

void bind_rasters(nb::module_& module) {
  using namespace nb::literals;
  using Facts = RasterFacts;
  nb::enum_<Facts::History>(module, "History")
      .value("as_stored", Facts::History::as_stored)
      .value("unknown", Facts::History::unknown)
      .value("changed", Facts::History::changed);
  nb::class_<Facts>(module, "RasterFacts")
      .def("__init__", make_facts)
      .def_ro("crs", &Facts::crs)
      .def_prop_ro("columns", [](const Facts& self) { return axis_parts(self.columns); })
      .def_prop_ro("rows", [](const Facts& self) { return axis_parts(self.rows); })
      .def_rw("bands", &Facts::bands)
      .def_ro("units", &Facts::units)
      .def_ro("attributes", &Facts::attributes)
      .def_prop_ro("is_placed",
                   [](const Facts& self) {
                     return self.extent.frame || self.placed_by_points ||
                            (!self.columns.centres.empty() && !self.rows.centres.empty());
                   })
      .def("place_like", [](Facts& self, const Facts& other) {
        std::tie(self.extent, self.columns, self.rows) =
            std::tie(other.extent, other.columns, other.rows);
      });
  nb::class_<io::DegreesCheck>(module, "DegreesCheck")
      .def("__init__", make_degrees_check)
      .def("doubts",
           [](io::DegreesCheck& self, const CellTable& places) {
             return self.doubtful(to_cells(places)).has_value();
           })
      .def("doubts_pair",
           [](io::DegreesCheck& self, std::array<int, 2> start, std::array<int, 2> goal, bool yx) {
             const std::array cells = {Cell{start[yx], start[!yx]}, Cell{goal[yx], goal[!yx]}};
             return self.doubtful(cells).has_value();
           });
  module.def("has_gdal", reads_gis_files);
  module.def("gather_file", gather_file);
  module.def("interpret_raster", interpret, "name"_a, "facts"_a, "values"_a.none(), "keywords"_a);
  module.def("same_cells",
             [](int width, int height, const FrameNumbers& one, const FrameNumbers& two) {
               return same_cells({width, height, to_frame(one)}, {width, height, to_frame(two)});
             });
  module.def("turn_toward", turned_points);
}

}  // namespace wayfield::python
