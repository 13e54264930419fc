#pragma once

// An answer on the ground: how long it is, and where it runs. Link wayfield::io.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// A route as a walker sees it, in the map's units. A link adds no length, and no height unless it
/// leads to another floor. A leap adds only the difference between its ends.
struct Measures {
  double length = 0;  ///< On the level, except for an agent that flies.
  double ascent = 0;
  double descent = 0;
  std::optional<double> seconds{};  ///< The cost, where that is a time.
  double reversed = 0;              ///< The part of its length that a vehicle drives in reverse.
};

/// Along its poses, its points or its waypoints if it has any, and else along its path. Heights
/// count after `z_scale`. Between centres they are those of the bilinear surface through them.
[[nodiscard]] Measures measure(const Route& route, MapView map);

/// A cell where a timed route stays from one tick to a later one.
struct Wait {
  Cell cell{};
  Tick time = 0;
  Tick until = 0;  ///< It steps on between this tick and the next.

  friend constexpr bool operator==(Wait, Wait) = default;
};

/// In the order of the path. A route with no `start_time` has none.
[[nodiscard]] std::vector<Wait> waits_of(const Route& route);
/// How many of its `steps` are waits.
[[nodiscard]] Tick ticks_waited(const Route& route);

/// Whether the agent of a volume changes floors only by links, as it neither flies nor is a walker.
[[nodiscard]] bool keeps_to_floors(MapView map);

/// A link by which a route goes to another floor.
struct FloorChange {
  std::size_t step = 0;  ///< As in `LinkTaken`, like the next.
  std::size_t link = 0;
  Voxel from{};
  Voxel to{};

  friend constexpr bool operator==(FloorChange, FloorChange) = default;
};

/// In the order of the path. The steps of a flight or of a walker are not among them.
[[nodiscard]] std::vector<FloorChange> floor_changes(const Route& route, const Grid& grid);

/// Of the cells that a field reached, in the map's units squared.
[[nodiscard]] double area_of(const Field& field, const Grid& grid);

/// "s" for a time, and the frame's unit for a distance. A cost that is neither has none.
[[nodiscard]] std::string_view cost_unit(MapView map);

/// The same for one route, whose cost is no distance if it pays for waits.
[[nodiscard]] std::string_view cost_unit_of(const Route& route, MapView map);

/// Whether it is a raster that says where it lies, so that its lengths are in metres.
[[nodiscard]] bool is_terrain(const Map& map);

/// For a map in metres: "length 12.4 km, ascent 830 m, descent 215 m, time 3 h 05 min".
[[nodiscard]] std::string summary_of(const Route& route, MapView map);
/// Likewise: "area 38.2 km2, within 2 h 00 min".
[[nodiscard]] std::string summary_of(const Field& field, MapView map);

/// A point of a track, with its height after `z_scale`. In a volume with no heights, each floor
/// lies a `cell_depth` above the last.
struct Vertex {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Vertex, Vertex) = default;
};
using Track = std::vector<Vertex>;

/// A route's `points`, or else its `poses`, as a user counts them in a volume: y is from the first
/// row of its own floor, and z is the number of that floor.
[[nodiscard]] std::vector<Vertex> points_on_floors(const Route& route, const Grid& grid);

/// The lines through a route's poses, its points, its waypoints or else its path, in the map's
/// frame. Without a frame, a centre is where `centre_of` puts it. A track ends at a link, and at a
/// wrapped edge, and the next begins beyond it. Each has two vertices or more, which may be the
/// same.
[[nodiscard]] std::vector<Track> tracks_of(const Route& route, MapView map);

/// The same in longitude and latitude, cut at 180 degrees as GeoJSON asks, and whole wherever the
/// Earth is. Throws `Error` if the map has no coordinate system, or the route is off the Earth.
[[nodiscard]] std::vector<Track> lonlat_tracks_of(const Route& route, MapView map);

/// A position in a frame, and a heading in radians, turning from its x axis toward its y axis.
struct Pose {
  double x = 0;
  double y = 0;
  double yaw = 0;
  /// A vehicle backs from here to the next pose. The last is like the one before it.
  bool reverse = false;
  std::int32_t floor = 0;  ///< In a volume.
};

/// The centre of each cell, facing the next. The last keeps the heading with which it was reached.
[[nodiscard]] std::vector<Pose> poses(std::span<const Cell> path, const Frame& frame);

/// Those of a route's points, its waypoints or else its path, placed as by `tracks_of`. A pose
/// faces across a wrapped edge, and keeps its heading before a link. A vehicle's are its own
/// `Route::poses`, whose yaw is the way that it faces, in reverse too.
[[nodiscard]] std::vector<Pose> poses(const Route& route, MapView map);

/// The heading, as a `Query` takes it, of a yaw as `poses` gives it. On a map with no frame y grows
/// downward, so a yaw of pi/2 is a heading of 270. A yaw that was rounded, such as 1.57, counts as
/// the round angle that it stands for. Throws `Error` for one beyond a full turn, as degrees are.
[[nodiscard]] double heading_of(double yaw, MapView map);
/// The same as an end of a query. A measured yaw is never exact, so for an agent that steps it is
/// the direction of the nearest move under the map's rules.
[[nodiscard]] double heading_for_end(double yaw, MapView map);
/// The reverse of `heading_of`, from -pi to pi.
[[nodiscard]] double yaw_of(double heading, MapView map);

/// The numbers by which a `Locator` finds a pose's cell. They are its own x and y; but a map with
/// no frame has only cells, so there a position with fractions becomes the cell that holds it.
[[nodiscard]] Point place_of(const Pose& pose, MapView map);

struct CellAndHeading {
  Cell cell{};
  double heading = 0;
};

/// A pose like those of `poses`, as an end of a `Query`. A vehicle's is as `fitted_pose` has it.
/// Throws `Error` if it is off the map.
[[nodiscard]] CellAndHeading cell_and_heading(const Pose& pose, MapView map);

}  // namespace wayfield
