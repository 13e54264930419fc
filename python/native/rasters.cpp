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
#include "keywords.hpp"
#include "layers.hpp"
#include "module.hpp"
#include "places.hpp"
#include "wayfield/export.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::python {
namespace {

using AxisParts = std::tuple<std::string, Attributes, std::vector<double>>;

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
  // The x and y of the origin, of a column's step, and of a row's.
  std::optional<std::array<double, 6>> transform;
  take("transform", transform);
  if (transform) {
    const auto& n = *transform;
    facts.extent.frame = Frame{{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
  }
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
  Values& values = !as ? meaning.numbers : as == Meaning::heights ? layers.heights : layers.costs;
  return values_array(std::move(values), layers.width, layers.height);
}

nb::dict interpret(const std::string& name, const RasterFacts& facts,
                   const std::optional<AnyTable>& stored, const nb::dict& keywords) {
  const LoadOptions options = to_load_options(keywords);
  RasterMeaning meaning = interpret_raster(
      name,
      {facts, stored ? int(stored->shape(1)) : 0, stored ? int(stored->shape(0)) : 0,
       stored ? values_of(LayerArray(*stored)) : Values()},
      options, pyproj_systems(),
      std::string(facts.is_colour ? "Those are keywords of wayfield.load. " : "") +
          "To use one band, pass rasterio.band(dataset, 1) or array.sel(band=1). "
          "For a volume, pass dataset.read() or array.to_numpy(), with its `cell_size`");
  nb::dict parts;
  parts["frame"] = frame_tuple(meaning.frame);
  parts["cell_sizes"] = size_array(meaning.layers.cell_sizes);
  parts["wrap"] = kNames<Wrap>[std::size_t(meaning.layers.wrap)];
  parts["repeated_columns"] = meaning.repeated_columns;
  parts["rules"] = to_keywords(meaning.rules);
  parts["z_scale_needed"] = meaning.z_scale_needed;
  parts["layer"] = stored ? layer_of(meaning, options.as) : nb::none();
  return parts;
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
  module.def("has_gdal", reads_gis_files);
  module.def("gather_file", gather_file);
  module.def("interpret_raster", interpret, "name"_a, "facts"_a, "values"_a.none(), "keywords"_a);
  module.def("same_cells", [](int width, int height, nb::handle one, nb::handle other) {
    return same_cells({width, height, to_frame(one)}, {width, height, to_frame(other)});
  });
  module.def("geotiff_side_suffixes", geotiff_side_suffixes);
}

}  // namespace wayfield::python
