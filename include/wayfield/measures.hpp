#pragma once

/// @file
/// Measures an answer on the ground: its length, its ascent, its track and its poses. Link
/// `wayfield::io`.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// The length and the climb of a route, in the map's units. A link adds no length, and adds height
/// only if it leads to another floor. A leap adds only the difference between its ends.
struct Measures {
  /// The horizontal length, or the length in three dimensions for an agent that flies.
  double length = 0;
  double ascent = 0;                ///< The total height gained.
  double descent = 0;               ///< The total height lost.
  std::optional<double> seconds{};  ///< The route's cost, if costs are times.
  double reversed = 0;              ///< The length that a vehicle drives in reverse.
};

/// Measures a route along its poses, points or waypoints if it has any, and otherwise along its
/// path. Heights are multiplied by `z_scale`, and interpolated bilinearly between centres.
[[nodiscard]] Measures measure(const Route& route, MapView map);

/// A cell where a timed route stays from one tick to a later one.
struct Wait {
  Cell cell{};
  Tick time = 0;
  Tick until = 0;  ///< The agent leaves between this tick and the next.

  friend constexpr bool operator==(Wait, Wait) = default;
};

/// The waits of a route, in order. A route with no `start_time` has none.
[[nodiscard]] std::vector<Wait> waits_of(const Route& route);
/// How many of a route's steps are waits.
[[nodiscard]] Tick ticks_waited(const Route& route);

/// Whether an agent in a volume changes floors only by links, because it neither flies nor has
/// `Rules::headroom`.
[[nodiscard]] bool keeps_to_floors(MapView map);

/// A link by which a route goes to another floor.
struct FloorChange {
  std::size_t step = 0;  ///< See `LinkTaken::step`.
  std::size_t link = 0;  ///< The link's number in the grid.
  Voxel from{};
  Voxel to{};

  friend constexpr bool operator==(FloorChange, FloorChange) = default;
};

/// The links by which a route changes floor, in order. Steps that fly or climb are not listed.
[[nodiscard]] std::vector<FloorChange> floor_changes(const Route& route, const Grid& grid);

/// The area of the cells that a field reached, in the map's units squared.
[[nodiscard]] double area_of(const Field& field, const Grid& grid);

/// The unit of a map's costs: "s" for times, the frame's unit for distances, and otherwise empty.
[[nodiscard]] std::string_view cost_unit(MapView map);

/// The unit of one route's cost. A cost that includes waits is not a distance.
[[nodiscard]] std::string_view cost_unit_of(const Route& route, MapView map);

/// Whether the map is a georeferenced raster, so that its lengths are in metres.
[[nodiscard]] bool is_terrain(const Map& map);

/// Describes a route on a map in metres, as in "length 12.4 km, ascent 830 m, descent 215 m, time 3
/// h 05 min".
[[nodiscard]] std::string summary_of(const Route& route, MapView map);
/// Describes a field on a map in metres, as in "area 38.2 km2, within 2 h 00 min".
[[nodiscard]] std::string summary_of(const Field& field, MapView map);

/// A point of a track. `z` is its height, multiplied by `z_scale`. In a volume with no heights,
/// each floor is `cell_depth` above the floor below.
struct Vertex {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Vertex, Vertex) = default;
};
/// A line through some vertices.
using Track = std::vector<Vertex>;

/// A route's `points`, or else its `poses`, in the coordinates of a volume: y counts from the first
/// row of the point's own floor, and z is the number of that floor.
[[nodiscard]] std::vector<Vertex> points_on_floors(const Route& route, const Grid& grid);

/// A route as lines in the map's frame. They pass through its poses, points or waypoints if it has
/// any, and otherwise through its path. Without a frame, `centre_of` gives the coordinates. A track
/// ends at each link and each wrapped edge, and a new track begins on the other side. Each track
/// has at least two vertices, which may be equal.
[[nodiscard]] std::vector<Track> tracks_of(const Route& route, MapView map);

/// Like `tracks_of`, in longitude and latitude. Tracks are cut at 180 degrees, as GeoJSON requires,
/// but not at a wrapped edge where the Earth continues. Throws `Error` if the map has no coordinate
/// system, or if the route is off the Earth.
[[nodiscard]] std::vector<Track> lonlat_tracks_of(const Route& route, MapView map);

/// A position in a frame, and a yaw: a heading in radians, from the x axis toward the y axis.
struct Pose {
  double x = 0;
  double y = 0;
  double yaw = 0;
  /// Whether a vehicle reverses from here to the next pose. The last pose repeats the value of the
  /// pose before it.
  bool reverse = false;
  std::int32_t floor = 0;  ///< The floor, in a volume.
};

/// A pose at the centre of each cell of a path, facing the next cell. The last pose keeps the
/// heading of the last step.
[[nodiscard]] std::vector<Pose> poses(std::span<const Cell> path, const Frame& frame);

/// A pose at each of a route's points or waypoints, or else at each cell of its path, in the
/// coordinates of `tracks_of`. A pose faces across a wrapped edge, and keeps its heading before a
/// link. For a vehicle, these are the `Route::poses`, and the yaw is the way that the vehicle
/// faces, even in reverse.
[[nodiscard]] std::vector<Pose> poses(const Route& route, MapView map);

/// Converts a pose's yaw to a heading for a `Query`. On a map with no frame, y grows downward, so a
/// yaw of pi/2 is a heading of 270. A rounded yaw such as 1.57 counts as the round angle that it
/// stands for. Throws `Error` for a yaw beyond a full turn, which was probably given in degrees.
[[nodiscard]] double heading_of(double yaw, MapView map);
/// Like `heading_of`, for the start or the goal of a query. A measured yaw is never exact, so for
/// an agent that moves by steps it returns the direction of the nearest move.
[[nodiscard]] double heading_for_end(double yaw, MapView map);
/// Converts a heading to a yaw from -pi to pi. This is the inverse of `heading_of`.
[[nodiscard]] double yaw_of(double heading, MapView map);

/// The point to pass to a `Locator` to find a pose's cell. That is the pose's x and y. On a map
/// with no frame, it is the cell that holds the pose.
[[nodiscard]] Point place_of(const Pose& pose, MapView map);

/// A cell and a heading in degrees, for the start or the goal of a `Query`.
struct CellAndHeading {
  Cell cell{};
  double heading = 0;
};

/// Converts a pose to the start or the goal of a `Query`. For a vehicle, it applies `fitted_pose`.
/// Throws `Error` if the pose is off the map.
[[nodiscard]] CellAndHeading cell_and_heading(const Pose& pose, MapView map);

}  // namespace wayfield
