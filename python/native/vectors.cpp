// Layers of points, lines and polygons.

#include "wayfield/vectors.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "arrays.hpp"
#include "module.hpp"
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

}  // namespace

void bind_vectors(nb::module_& module) {
  nb::class_<VectorLayer>(module, "VectorLayer").def("__len__", [](const VectorLayer& self) {
    return self.features.size();
  });
  module.def("make_vector_layer", make_vector_layer);
  module.def("read_vector_layer", [](const std::filesystem::path& name, bool gpx_as_points) {
    const Released released;
    return read_vector_file(name.string(), gpx_as_points ? GpxPart::points : GpxPart::lines).layer;
  });
}

}  // namespace wayfield::python
