#include "scene.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "arrays.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "places.hpp"
#include "values.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/profile.hpp"

namespace wayfield::python {
namespace {

Scene make_scene(const GridHandle& grid, const nb::dict& rules, nb::handle frame,
                 const std::string& format) {
  return {grid, to_rules(rules), to_frame(frame), format};
}

nb::object explain(const Scene& scene, const Route& route, const nb::dict& keywords,
                   bool goals_snapped, const Visits& visits, const Locator* locator,
                   const PointTable& start_anchors, const PointTable& goal_anchors) {
  const std::vector<Point> starts = to_points(start_anchors);
  const std::vector<Point> goals = to_points(goal_anchors);
  const std::vector<Place> places = places_of(visits);
  const Query query = to_query(keywords);
  return to_text(Call(*scene.grid, 1, nb::none(), query.step_rule, tables_in(keywords))
                     .run([&](const Work& work) {
                       return why_no_route(route.status, query, scene.view(),
                                           {locator, work, goals_snapped, places, starts, goals});
                     }));
}

nb::tuple measures_of(const Scene& scene, const Route& route) {
  const Measures measures = measure(route, scene.view());
  return nb::make_tuple(measures.length, measures.ascent, measures.descent, measures.reversed);
}

nb::object pose_array(const Scene& scene, const Route& route) {
  const std::vector<Pose> all = poses(route, scene.view());
  std::vector<double> numbers;
  const bool driven = !route.poses.empty() || scene.view().rules.turn_radius;
  const bool volume = scene.grid->read().is_volume();
  for (const Pose pose : all) {
    numbers.insert(numbers.end(), {pose.x, pose.y});
    if (volume) numbers.push_back(pose.floor);
    numbers.push_back(pose.yaw);
    if (driven) numbers.push_back(pose.reverse ? -1 : 1);
  }
  return to_array(std::move(numbers), {all.size(), (driven ? 4U : 3U) + (volume ? 1 : 0)});
}

nb::object floor_points(const Scene& scene, const Route& route) {
  const std::vector<Vertex> all = points_on_floors(route, scene.grid->read());
  std::vector<double> numbers;
  for (const auto [x, y, z] : all) numbers.insert(numbers.end(), {x, y, z});
  return to_array(std::move(numbers), {all.size(), 3});
}

/// Each row of x, y and yaw becomes the numbers of its place, and its heading.
nb::object split_poses(const Scene& scene, const Table<double>& rows) {
  if (rows.shape(1) != 3) throw nb::value_error("a pose has three numbers");
  const MapView map = scene.view();
  std::vector<double> numbers;
  for (std::size_t i = 0; i < rows.shape(0); ++i) {
    const Point place = place_of({rows(i, 0), rows(i, 1)}, map);
    numbers.insert(numbers.end(), {place.x, place.y, heading_for_end(rows(i, 2), map)});
  }
  return to_array(std::move(numbers), {rows.shape(0), 3});
}

/// Through every cell of the path, or at any angle along the legs.
nb::list track_lists(const Scene& scene, Route route) {
  route.waypoints.clear();
  const bool volume = scene.grid->read().is_volume();
  nb::list tracks;
  for (const Track& track : tracks_of(route, scene.view())) {
    nb::list points;
    for (const auto [x, y, z] : track) {
      points.append(volume ? nb::object(nb::make_tuple(x, y, z)) : nb::make_tuple(x, y));
    }
    tracks.append(points);
  }
  return tracks;
}

nb::list drawn_lines(const Scene& scene, const Route& route) {
  constexpr std::array kKinds = {"walk", "leap", "link", "reverse"};
  nb::list lines;
  for (const RouteLine& line : lines_of(scene.view(), route)) {
    lines.append(nb::make_tuple(kKinds[std::size_t(line.kind)], point_array(line.points)));
  }
  for (const std::vector<Point>& outline : footprints_of(scene.view(), route)) {
    lines.append(nb::make_tuple("footprint", point_array(outline)));
  }
  return lines;
}

std::string encode(const Scene& scene, const Route& route, const Ends& ends, nb::handle name) {
  FileFormat format{};
  Value("format", name).read(format);
  return scene.with_systems(
      [&](MapView map) { return encode_route(with_ends(route, ends), map, format); });
}

void write_route(const Scene& scene, const Route& route, const Ends& ends,
                 const std::filesystem::path& file) {
  scene.with_systems([&](MapView map) { save_route(with_ends(route, ends), map, file); });
}

void write_field(const Scene& scene, const Field& field, const std::filesystem::path& file,
                 nb::handle name, const std::vector<std::string>& names) {
  FieldRaster raster{};
  Value("raster", name).read(raster);
  const SharedGrid::Reading reading(*scene.grid);
  const Released released;
  save_field(field, scene.view(), file, raster, {}, names);
}

void write_corners(const Field& field, const std::filesystem::path& file) {
  const Released released;
  save_corners(field, file);
}

/// The starts and the goals are those of a query.
Picture draw(const Scene& scene, const Route* route, const Field* field, const nb::dict& places,
             const nb::list& named, int size, bool bare) {
  const Query query = to_query(places);
  const std::vector<Place> shown = to_places(named);
  Overlay overlay{route, field, query.starts, query.goals, query.via};
  overlay.places = shown;
  overlay.visit = query.visit;
  overlay.start_heading = query.start_heading;
  overlay.goal_heading = query.goal_heading;
  return Call(*scene.grid).run([&](const Work&) {
    return picture_of(scene.view(), overlay, {size, bare});
  });
}

std::optional<Picture> relief(const Scene& scene, int size) {
  if (!scene.grid->read().has_heights()) return std::nullopt;
  return Call(*scene.grid).run([&](const Work&) { return relief_of(scene.view(), size); });
}

nb::object layout(const Scene& scene, int x, int y, int width, int height) {
  const auto found = layout_of(scene.view(), {x, y, width, height});
  if (!found) return nb::none();
  const auto& [cells, length, unit, caveat] = found->bar;
  return nb::make_tuple(found->aspect, found->rows_rise, to_text(found->system), cells,
                        nb::str("{:g} {} {}").format(length, to_text(unit), to_text(caveat)));
}

nb::list tick_list(nb::handle frame, double x, double y, double end_x, double end_y, double most) {
  nb::list ticks;
  for (const AxisTick& tick : ticks_along(to_frame(frame).value(), {x, y}, {end_x, end_y}, most)) {
    ticks.append(nb::make_tuple(tick.share, tick.text));
  }
  return ticks;
}

struct Stations {
  std::vector<Station> all;

  [[nodiscard]] nb::object table() const {
    std::vector<double> numbers;
    for (const auto& [distance, height, grade, ascent, descent, cost, x, y, floor] : all) {
      numbers.insert(numbers.end(), {distance, height, grade, ascent, descent, cost, x, y,
                                     double(floor.value_or(0))});
    }
    return to_array(std::move(numbers), {all.size(), 9});
  }
};

Stations stations_of(const Scene& scene, const Route& route, const nb::dict& keywords) {
  const Query query = to_query(keywords);
  return {
      Call(*scene.grid, 1, nb::none(), query.step_rule, tables_in(keywords)).run([&](const Work&) {
        return profile_of(route, scene.view(), query);
      })};
}

}  // namespace

void bind_scene(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Scene>(module, "Scene")
      .def_prop_ro("revision", [](const Scene& self) { return self.grid->read().revision(); })
      .def_ro("grid", &Scene::grid)
      .def("cost_unit", [](const Scene& self) { return to_text(cost_unit(self.view())); })
      .def("points_on_floors", floor_points)
      .def("explain", explain, "route"_a, "query"_a, "goals_snapped"_a, "visit"_a,
           "locator"_a.none(), "start_anchors"_a, "goal_anchors"_a)
      .def("measure", measures_of)
      .def("poses", pose_array)
      .def("split_poses", split_poses)
      .def("tracks", track_lists)
      .def("lines", drawn_lines)
      .def("profile", stations_of)
      .def("chart", [](const Scene& self, const Stations& stations,
                       int size) { return chart_of(stations.all, self.view(), size); })
      .def("save_profile",
           [](const Scene& self, const Stations& stations, const std::filesystem::path& file) {
             save_profile(stations.all, self.view(), file);
           })
      .def("relief", relief)
      .def("layout", layout)
      .def("encode", encode)
      .def("save_route", write_route)
      .def("save_poses",
           [](const Scene& self, const Route& route, const std::filesystem::path& file) {
             save_poses(route, self.view(), file);
           })
      .def("save_field", write_field)
      .def("draw", draw, "route"_a.none(), "field"_a.none(), "places"_a, "named"_a, "size"_a,
           "bare"_a);
  module.def("make_scene", make_scene, "grid"_a, "rules"_a, "frame"_a.none(), "format"_a);

  nb::class_<Stations>(module, "Stations").def("table", &Stations::table);
  module.def("ticks_along", tick_list);
  module.def("radians_warning", radians_warning);
  module.def("save_corners", write_corners);

  nb::class_<Picture>(module, "Picture")
      .def("pixels",
           [](const Picture& self) {
             return to_array(self.pixels, {std::size_t(self.height), std::size_t(self.width), 3});
           })
      .def("extent",
           [](const Picture& self) {
             return nb::make_tuple(self.top_left.x, self.bottom_right.x, self.bottom_right.y,
                                   self.top_left.y);
           })
      .def("png", [](const Picture& self) { return to_bytes(self.png()); })
      .def("save", &Picture::save);
  module.attr("CAN_WRITE_PNG") = can_write_png();
  module.attr("ROUTE_COLOUR") = kRouteColour;
  module.attr("REVERSE_COLOUR") = kReverseColour;
  module.attr("GOAL_COLOUR") = kGoalColour;
  module.attr("AGENT_COLOURS") = std::vector(kAgentColours.begin(), kAgentColours.end());
  module.attr("INK_COLOUR") = kInkColour;
}

}  // namespace wayfield::python
