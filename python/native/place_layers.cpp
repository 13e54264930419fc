// Places that come from files, layers of features and rasters of zones.

#include "wayfield/place_layers.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "layers.hpp"
#include "module.hpp"
#include "places.hpp"
#include "values.hpp"
#include "wayfield/window.hpp"

namespace wayfield::python {
namespace {

nb::list text_list(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_text(text));
  return list;
}

nb::dict parts_of(const FoundPlaces& found) {
  std::vector<std::string> names;
  std::vector<std::int64_t> features;
  std::vector<double> values;
  for (const Place& place : found.places) {
    names.push_back(place.name);
    features.push_back(place.feature);
    values.push_back(place.value);
  }
  nb::dict parts;
  parts["cells"] = place_arrays(cells_and_zones(found.places));
  parts["anchors"] = point_array(anchors_of(found.places));
  parts["cut"] = each_cut(found.places);
  parts["list_cut"] = found.places.at(0).list_cut;
  parts["names"] = text_list(names);
  parts["features"] = features;
  parts["values"] = to_array(std::move(values), {found.places.size()});
  parts["left_out"] = found.left_out;
  parts["warnings"] = text_list(found.warnings);
  return parts;
}

/// `source` is a path, a layer, or a raster's values with their frame. Only a file's errors name
/// it.
nb::dict read_places(nb::handle source, int width, int height, std::optional<int> depth,
                     nb::handle frame, nb::handle hex_name, nb::handle coords_name,
                     std::string column, std::vector<std::string> name_column, bool skip_off_map,
                     const SharedGrid* grid, const nb::dict& rules) {
  Hex hex = Hex::none;
  if (!hex_name.is_none()) Value("hex", hex_name).read(hex);
  std::optional<Coords> coords;
  if (!coords_name.is_none()) Value("coords", coords_name).read(coords);
  const Extent extent{width, height, to_frame(frame)};
  Systems* const systems = extent.frame && !extent.frame->crs.empty() ? systems_at_hand() : nullptr;
  const Locator locator(extent, coords, systems, depth);
  CellLayout layout(width, height, extent.frame, hex, systems);
  if (grid != nullptr) layout.cut_edges = grid->cut_edges;
  const PlaceReader reader{std::move(layout),
                           locator,
                           std::move(column),
                           {std::move(name_column), skip_off_map, /*exact_names=*/true},
                           to_rules(rules)};
  if (nb::isinstance<VectorLayer>(source)) {
    return parts_of(reader.places_in(nb::cast<VectorLayer>(source)));
  }
  if (nb::isinstance<nb::tuple>(source)) {
    const auto values = nb::cast<AnyTable>(source[0]);
    const Extent own{int(values.shape(1)), int(values.shape(0)), to_frame(source[1])};
    return parts_of(reader.places_in(ZoneRaster{own, values_of(LayerArray(values))}));
  }
  return parts_of(reader.read(nb::cast<std::filesystem::path>(source).string()));
}

}  // namespace

nb::tuple place_arrays(PlaceCells places) {
  const std::size_t count = places.zones.size();
  return nb::make_tuple(cell_array(places.cells), to_array(std::move(places.zones), {count}),
                        point_array(places.offsets));
}

std::vector<Place> to_places(const nb::list& named) {
  std::vector<Place> places;
  for (const nb::handle pair : named) {
    std::vector<Cell> cells = to_cells(nb::cast<CellTable>(pair[1]));
    places.push_back({.cell = cells.at(0), .name = nb::cast<std::string>(pair[0])});
    if (cells.size() > 1) places.back().cells = std::move(cells);
  }
  return places;
}

void bind_place_layers(nb::module_& module) {
  using namespace nb::literals;
  module.def("names_file", [](const std::filesystem::path& name) {
    return vector_file_in(name.string()).has_value();
  });
  module.def("read_places", read_places, "source"_a, "width"_a, "height"_a, "depth"_a.none(),
             "frame"_a.none(), "hex"_a.none(), "coords"_a.none(), "column"_a, "name_column"_a,
             "skip_off_map"_a, "grid"_a.none(), "rules"_a);
}

}  // namespace wayfield::python
