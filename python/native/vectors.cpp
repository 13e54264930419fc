// Layers of points, lines and polygons.

#include "wayfield/vectors.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "places.hpp"
#include "values.hpp"

namespace wayfield::python {
namespace {

/// A row for each point, line or ring: its feature, its `PathKind`, and its count of vertices.
using PathTable = nb::ndarray<const std::int64_t, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;
enum class PathKind : std::uint8_t { point, line, outer_ring, hole };

Attribute to_attribute(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::str>(value)) return nb::cast<std::string>(value);
  return nb::cast<double>(value);
}

VectorLayer make_vector_layer(std::string name, std::string crs, std::size_t count,
                              const PathTable& paths, const PointTable& table,
                              const nb::dict& columns) {
  VectorLayer layer{std::move(name), std::move(crs), {}, std::vector<VectorFeature>(count)};
  const std::vector<Point> vertices = to_points(table);
  std::span<const Point> rest = vertices;
  for (std::size_t i = 0; i < paths.shape(0); ++i) {
    const auto kind = static_cast<PathKind>(paths(i, 1));
    const auto size = static_cast<std::size_t>(paths(i, 2));
    auto& [points, lines, polygons] = layer.features.at(paths(i, 0)).geometry;
    if (size > rest.size()) throw nb::value_error("a path has lost its vertices");
    if (kind == PathKind::outer_ring) polygons.emplace_back();
    Polyline& path = kind == PathKind::point  ? points
                     : kind == PathKind::line ? lines.emplace_back()
                                              : polygons.at(polygons.size() - 1).emplace_back();
    path.insert(path.end(), rest.begin(), rest.begin() + paths(i, 2));
    rest = rest.subspan(size);
  }
  for (const auto [heading, values] : columns) {
    layer.columns.push_back(nb::cast<std::string>(heading));
    for (std::size_t i = 0; i < count; ++i) {
      layer.features[i].attributes.push_back(to_attribute(values[i]));
    }
  }
  return layer;
}

/// `legend` is None, or gives each text the text of its cost.
Burn make_burn(nb::handle given, const std::string& price, nb::handle legend) {
  Features features;
  Value("burn", given).read(features);
  if (legend.is_none()) return parse_burn_price(std::move(features), price);
  Burn burn{.features = std::move(features), .field = price};
  for (const auto [key, cost] : nb::cast<nb::dict>(legend)) {
    // A key may hold any character, so only its cost is parsed.
    const Burn of_cost = parse_burn_price({}, "field:*=" + nb::cast<std::string>(cost));
    burn.legend.push_back({nb::cast<std::string>(key), of_cost.legend.at(0).cost});
  }
  return burn;
}

/// For a grid that is still being made, which no other thread can see. Returns the warnings.
nb::list burn_grid(SharedGrid& shared, nb::handle frame, double z_scale, const nb::dict& keywords) {
  const LoadOptions options = to_load_options(keywords);
  Layers layers = std::move(shared.edit()).layers();
  BurnNotes notes = burn_features(layers, options, to_frame(frame), z_scale, systems_at_hand());
  shared.edit() = Grid(std::move(layers));
  shared.burnt_walls = std::move(notes.walls);
  nb::list warnings;
  for (const std::string& warning : notes.warnings) warnings.append(to_text(warning));
  return warnings;
}

}  // namespace

void bind_vectors(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<VectorLayer>(module, "VectorLayer").def("__len__", [](const VectorLayer& self) {
    return self.features.size();
  });
  nb::class_<Burn>(module, "Burn").def_ro("field", &Burn::field);
  module.def("parse_burn", [](const std::string& text) { return parse_burn(text); });
  module.def("make_burn", make_burn, "features"_a, "price"_a, "legend"_a.none());
  module.def("burn_grid", burn_grid, "grid"_a, "frame"_a.none(), "z_scale"_a, "keywords"_a);
  module.def("make_vector_layer", make_vector_layer);
  module.def("read_vector_layer", [](const std::filesystem::path& name, bool gpx_as_points) {
    const Released released;
    return read_vector_file(name.string(), gpx_as_points ? GpxPart::points : GpxPart::lines).layer;
  });
}

}  // namespace wayfield::python
