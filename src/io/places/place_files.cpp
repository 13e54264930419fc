// Places from tables of points, and from layers of features.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "io/formats.hpp"
#include "io/formats/npy_header.hpp"
#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/gis/text_grid.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/lists.hpp"
#include "io/places/anchors.hpp"
#include "io/places/roll.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace {

constexpr const char* kFloorsUnread =
    "its column of floors is not read, as the map is flat, so all its places are on one floor. "
    "`floors` makes it a volume";

/// Adds places that are one point each, which is their `written`, on these `floors` in a volume.
/// `label(i)` stands for one in a message, and `refuse(i, problem)` must throw.
template <class Label, class Refuse>
void add_points(std::vector<Place> places, std::span<const double> floors, const Locator& locator,
                const CellLayout& map, io::Roll& roll, const Label& label, const Refuse& refuse) {
  const auto z = [&](std::size_t i) {
    return floors.empty() ? std::nullopt : std::optional(floors[i]);
  };
  const auto is_missing = [&](std::size_t i) {
    return std::isnan(places[i].written.x) || std::isnan(places[i].written.y) ||
           std::isnan(z(i).value_or(0));
  };
  // In a volume, a cell that is off the map does not tell on which side.
  const auto may_be_beyond_cut = [&](Cell cell) {
    return floors.empty() ? io::is_beyond_cut(cell, map) : map.cut_edges.any();
  };
  std::vector<Point> points;
  std::vector<double> their_floors;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (is_missing(i)) continue;
    if (const auto reason = locator.refusal(places[i].written, z(i))) refuse(i, *reason);
    points.push_back(places[i].written);
    if (!floors.empty()) their_floors.push_back(floors[i]);
  }
  const std::vector<Cell> cells = locator.cells(points, their_floors);
  const std::vector<Point> offsets = locator.offsets(points);
  const Rect area(0, 0, map.frame.width, map.frame.height * locator.depth().value_or(1));
  for (std::size_t i = 0, next = 0; i < places.size(); ++i) {
    const std::size_t at = is_missing(i) ? points.size() : next++;
    if (at < points.size() && area.contains(cells[at])) {
      places[i].cell = cells[at];
      places[i].offset = offsets[at];
      if (!floors.empty()) places[i].floor = int(floors[i]);
      roll.add(std::move(places[i]));
    } else if (!roll.leave_out(label(i), at < points.size() && may_be_beyond_cut(cells[at]))) {
      refuse(i, io::Roll::refusal(at < points.size() ? locator.why_off_map(points[at], z(i))
                                                     : "a coordinate is missing",
                                  places.size()));
    }
  }
}

void check_yaw_columns(std::span<const std::string> columns, const PlaceReader& reader,
                       io::Roll& roll) {
  const auto warning = io::check_unread_yaws(
      columns, reader.rules,
      "A list of places gives only positions, so remove or rename it. To face a way, give a start "
      "or a goal as x,y,yaw, or give `start_heading` or `goal_heading`");
  if (warning) roll.warn(*warning);
}

/// The headings longitude and latitude count, unless the user has said what the numbers mean.
io::Roll roll_of_table(io::Source& source, const PlaceReader& reader) {
  const io::PointList table = io::read_points(source, reader.column, reader.options.name_column,
                                              reader.locator.depth().has_value());
  const std::vector<io::ListedPoint>& list = table.points;
  const bool in_degrees = table.in_degrees && !reader.locator.coords();
  if (in_degrees && reader.map.frame.crs.empty()) {
    source.fail(
        "is headed longitude and latitude, but the map names no coordinate system. Say what its "
        "numbers mean with `coords`");
  }
  io::Roll roll(reader.options);
  if (!table.named_as_asked) roll.warn(io::lacks_name_column(reader.options, {}));
  if (table.on_several_floors) roll.warn(kFloorsUnread);
  try {
    check_yaw_columns(table.other_columns, reader, roll);
  } catch (const Error& error) {
    source.fail(error.what());
  }
  std::vector<Place> places;
  places.reserve(list.size());
  for (const io::ListedPoint& row : list) {
    places.push_back({.written = row.point,
                      .name = row.name,
                      .value = row.value,
                      .feature = std::ssize(places) + 1});
  }
  add_points(
      std::move(places), table.floors, in_degrees ? reader.locator.in_system("") : reader.locator,
      reader.map, roll,
      [&](std::size_t i) {
        return io::numbered("line", static_cast<double>(list[i].line), list[i].name);
      },
      [&](std::size_t i, const std::string& why) { source.fail(list[i].line, why); });
  return roll;
}

bool is_one_point(const VectorFeature& feature) {
  const auto& [points, lines, polygons] = feature.geometry;
  return points.size() == 1 && lines.empty() && polygons.empty();
}

/// Points that name no coordinate system are in the map's frame, as lines are, unless the user has
/// said otherwise or each is a cell of the map.
Locator locator_without_system(const VectorLayer& points, const PlaceReader& reader) {
  const Frame& frame = reader.map.frame;
  const auto is_cell = [&](const VectorFeature& feature) {
    const auto [x, y] = feature.geometry.points[0];
    return io::is_whole(x) && io::is_whole(y) && x >= 0 && y >= 0 && x < frame.width &&
           y < frame.height;
  };
  if (reader.locator.coords() || std::ranges::all_of(points.features, is_cell))
    return reader.locator;
  return {
      {frame.width, frame.height, frame}, Coords::map, reader.map.systems, reader.locator.depth()};
}

/// A layer's own coordinate system counts in place of the user's word, unless the map has none, or
/// the layer says degrees and the numbers cannot be.
Locator locator_for(const VectorLayer& points, const PlaceReader& reader) {
  // GeoJSON says degrees by saying nothing, and is often written in a map's own frame.
  const bool misnamed = points.crs.starts_with("GEOG") &&
                        !std::ranges::all_of(points.features, [](const VectorFeature& feature) {
                          return io::may_be_degrees(feature.geometry.points[0]);
                        });
  if (!reader.map.has_frame) return reader.locator;
  if (points.crs.empty() || misnamed) return locator_without_system(points, reader);
  if (!reader.map.frame.crs.empty()) return reader.locator.in_system(points.crs);
  if (reader.locator.coords() == Coords::map) return reader.locator;
  throw Error(io::concat("its points are in ", io::crs_name(points.crs), ", but the map names no ",
                         "coordinate system. Name it with `crs`, or add `coords` map"));
}

/// Some containers of features could hold a raster too, and GDAL would claim them as one.
bool holds_raster(io::Source& source) {
  return !source.head().starts_with("SQLite format 3") && source.extension() != ".kmz" &&
         io::kGis.recognises(source, {});
}

/// What `find` gives, with the file's name before each error and each warning.
template <class Find>
FoundPlaces in_file(const std::string& name, std::vector<std::string> files, const Find& find) {
  return io::within_memory(name, [&] {
    try {
      FoundPlaces found = find();
      for (std::string& warning : found.warnings) warning.insert(0, name + ": ");
      found.files = std::move(files);
      return found;
    } catch (const Error& error) {
      throw Error(io::concat(name, ": ", error.what()));
    }
  });
}

FoundPlaces places_in_raster(io::Source& source, const std::string& file,
                             const PlaceReader& reader) {
  // Only where its cells lie matters, and not how large they are on the ground.
  const LoadOptions options{.cell_size = CellSize{1, 1}, .wrap = Wrap::none};
  io::Reading reading = io::within_memory(file, [&] { return io::kGis.read(source, options); });
  ZoneRaster raster{{reading.layers.width, reading.layers.height, reading.frame},
                    std::move(reading.numbers)};
  io::with_gdal(source.name(),
                [&](io::Gdal& gdal) { raster.table = gdal.attribute_table(io::gis_file(source)); });
  reading.files.insert(reading.files.begin(), file);
  return in_file(source.name(), reading.files, [&] { return reader.places_in(raster); });
}

}  // namespace

FoundPlaces PlaceReader::places_in(VectorLayer layer) const {
  io::Roll roll(options);
  const io::PlaceColumns columns(layer, *this, roll);
  check_yaw_columns(layer.columns, *this, roll);
  const std::vector<double> floors = locator.depth() ? io::floors_in(layer) : std::vector<double>();
  if (!locator.depth() && io::is_on_several_floors(layer)) roll.warn(kFloorsUnread);
  const std::size_t count = layer.features.size();
  const bool of_points = std::ranges::all_of(layer.features, is_one_point);
  const char* const noun = of_points ? "point" : "feature";
  const auto place = [&](std::size_t i) {
    return columns.place_of(layer.features[i], noun, static_cast<double>(i + 1));
  };
  const auto label = [&](std::size_t i) {
    return io::numbered(noun, static_cast<double>(i + 1), columns.name_of(layer.features[i]));
  };
  if (of_points) {
    std::vector<Place> places;
    for (std::size_t i = 0; i < count; ++i) {
      places.emplace_back(place(i)).written = layer.features[i].geometry.points[0];
    }
    add_points(
        std::move(places), floors, locator_for(layer, *this), map, roll, label,
        [&](std::size_t i, const std::string& why) { throw Error(label(i) + " at " + why); });
    return roll.finish();
  }
  // A shape that is off the map may be empty too, once it is in the frame.
  const auto parts_in = [&](std::size_t i) {
    const auto& [points, lines, polygons] = layer.features[i].geometry;
    return points.size() + lines.size() + polygons.size();
  };
  std::vector<std::size_t> parts(count);
  for (std::size_t i = 0; i < count; ++i) parts[i] = parts_in(i);
  layer = in_map_frame(std::move(layer), map, locator.coords());
  for (std::size_t i = 0; i < count; ++i) {
    const Geometry& shape = layer.features[i].geometry;
    const bool cut = map.cut_edges.any() && (parts_in(i) < parts[i] || io::passes_cut(shape, map));
    if (std::vector<Cell> cells = cells_under(shape, map); !cells.empty()) {
      Place found = place(i);
      found.anchors = io::anchors_in(shape, map, cells);
      found.cut = cut;
      if (!floors.empty()) {
        if (!(io::is_whole(floors[i]) && floors[i] >= 0 && floors[i] < locator.depth())) {
          throw Error(io::concat(label(i), " needs the number of a floor, from 0 to ",
                                 locator.depth().value_or(1) - 1));
        }
        found.floor = int(floors[i]);
      }
      roll.add(std::move(found), std::move(cells), map.frame.height);
    } else if (!roll.leave_out(label(i), cut)) {
      const char* const problem = parts[i] == 0 ? " has no shape" : " has no cell on the map";
      throw Error(io::Roll::refusal(label(i) + problem, count));
    }
  }
  return roll.finish();
}

FoundPlaces PlaceReader::read(const std::string& file) const {
  const auto places_of = [&](const std::string& name, VectorFile features) {
    return in_file(name, features.files, [&] { return places_in(std::move(features.layer)); });
  };
  std::error_code ignored;
  if (vector_file_in(file).value_or(file) != file || std::filesystem::is_directory(file, ignored)) {
    return places_of(file, read_vector_file(file, GpxPart::points));
  }
  io::Source source(file);
  if (source.head().starts_with(io::kNpyMagic) ||
      (!io::holds_features(source) && !io::is_text_grid(source))) {
    io::Roll roll = roll_of_table(source, *this);
    return in_file(source.name(), {file}, [&] { return roll.finish(); });
  }
  if (holds_raster(source)) return places_in_raster(source, file, *this);
  VectorFile features =
      io::within_memory(file, [&] { return io::read_features(source, "", GpxPart::points); });
  features.files.push_back(file);
  return places_of(source.name(), std::move(features));
}

}  // namespace wayfield
