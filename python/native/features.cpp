// Answers as layers of features, which the Python half turns into Shapely's and GeoPandas's
// objects.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "scene.hpp"
#include "values.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::python {
namespace {

using Texts = std::vector<std::string>;
using Levels = std::vector<double>;

OutputLayer routes_layer(const Scene& scene, const std::vector<const Route*>& routes,
                         const std::vector<Ends>& ends, const Texts& names) {
  std::vector<NamedRoute> named;
  named.reserve(routes.size());
  for (std::size_t i = 0; i < routes.size(); ++i) {
    named.push_back(with_ends(*routes[i], ends.at(i), names.at(i)));
  }
  return without_gil(scene, [&](MapView map) { return layer_of(named, map); });
}

RouteCounts counts_of(const Scene& scene, const std::vector<const Route*>& routes) {
  return without_gil(scene, [&](MapView map) {
    RouteCounts counts(map);
    for (const Route* route : routes) counts.add(*route);
    return counts;
  });
}

nb::object count_array(const Scene& scene, const std::vector<const Route*>& routes) {
  const RouteCounts counts = counts_of(scene, routes);
  const Grid& grid = scene.grid->read();
  return to_array(std::vector(counts.counts().begin(), counts.counts().end()),
                  {std::size_t(grid.rows()), std::size_t(grid.width())});
}

/// For each column: its name, NumPy's type for it, and its values.
nb::list columns_of(const OutputLayer& layer) {
  constexpr std::array kTypes = {"object", "float64", "int64"};
  nb::list columns;
  for (std::size_t i = 0; i < layer.columns.size(); ++i) {
    nb::list values;
    for (const OutputFeature& feature : layer.features) values.append(feature.attributes[i]);
    const auto& [name, type] = layer.columns[i];
    columns.append(nb::make_tuple(name, kTypes[static_cast<std::size_t>(type)], values));
  }
  return columns;
}

nb::object track_array(const Track& track, bool heights) {
  std::vector<double> numbers;
  for (const Vertex& at : track) {
    numbers.insert(numbers.end(), {at.x, at.y});
    if (heights) numbers.push_back(at.z);
  }
  return to_array(std::move(numbers), {track.size(), heights ? 3U : 2U});
}

/// For each feature: its lines, and the rings of each of its polygons.
nb::list parts_of(const OutputLayer& layer) {
  nb::list features;
  for (const OutputFeature& feature : layer.features) {
    nb::list lines;
    for (const Track& track : feature.lines) {
      lines.append(track_array(track, layer.kind == OutputLayer::Kind::lines_with_heights));
    }
    nb::list polygons;
    for (const Polygon& polygon : feature.polygons) {
      nb::list rings;
      for (const Polyline& ring : polygon) rings.append(point_array(ring));
      polygons.append(rings);
    }
    features.append(nb::make_tuple(lines, polygons));
  }
  return features;
}

OutputLayer areas_by_place(const Scene& scene, const Field& field, const PlaceKeys& keys,
                           const Levels& levels, bool split) {
  const auto make = split ? service_areas_of : catchments_of;
  return without_gil(scene, [&](MapView map) { return make(field, map, with_keys(keys), levels); });
}

}  // namespace

void bind_features(nb::module_& module) {
  nb::class_<OutputLayer>(module, "OutputLayer").def("columns", columns_of).def("parts", parts_of);
  module.def("save_layers", [](const Scene& scene, const std::vector<OutputLayer>& layers,
                               const std::filesystem::path& file) {
    scene.with_systems([&](MapView map) { save_layers(layers, map, file); });
  });
  module.def("route_layer", [](const Scene& scene, const Route& route, const Ends& ends) {
    return layer_of(with_ends(route, ends), scene.view());
  });
  module.def("routes_layer", routes_layer);
  module.def("count_routes", count_array);
  module.def("save_counts", [](const Scene& scene, const std::vector<const Route*>& routes,
                               const std::filesystem::path& file) {
    const RouteCounts counts = counts_of(scene, routes);
    without_gil(scene, [&](MapView) { counts.save(file); });
  });
  module.def("parse_levels", [](const Scene& scene, const std::string& text, double max_cost) {
    return parse_levels(text, scene.view(), max_cost);
  });
  module.def("contours", [](const Scene& scene, const Field& field, const Levels& levels) {
    return without_gil(scene, [&](MapView map) { return contours_of(field, map, levels); });
  });
  module.def("areas_by_place", areas_by_place);
}

}  // namespace wayfield::python
