#pragma once

/// @file
/// Pictures of a map, with routes or a field drawn on it. Link `wayfield::io`. Bad input throws
/// `Error`.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/field.hpp"
#include "wayfield/fleet_plan.hpp"
#include "wayfield/map.hpp"
#include "wayfield/places.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// The costs of the cells of a rectangle, row by row. Infinity leaves a cell out.
struct CostPatch {
  Rect bounds{};
  std::span<const double> costs{};
};

/// What to draw on a map. Every part is optional, and none is copied.
struct Overlay {
  const Route* route = nullptr;
  const Field* field = nullptr;
  std::span<const Cell> starts{};    ///< Starts to mark. The ends of `route` are marked anyway.
  std::span<const Cell> goals{};     ///< Goals to mark.
  std::span<const Cell> via{};       ///< Cells of `Query::via` to mark.
  std::span<const Cell> expanded{};  ///< The cells that a `Search` expanded, in order.
  /// The first line of the heading, in Latin letters. If it is empty, the line describes the
  /// answer.
  std::string title{};
  std::string caption{};  ///< The second line of the heading, with the same rules.
  /// More routes, such as a network's. Their ends are not marked.
  std::span<const Route> routes{};
  CostPatch corridor{};  ///< Drawn over the map or the field, and under the routes.
  /// Places to label with their names. A place of several cells is drawn as an area, and starts and
  /// goals in it are not marked.
  std::span<const Place> places{};
  /// `Network::cost`, for the caption. By default, the caption adds up the costs of `routes`.
  std::optional<double> network_cost{};
  std::span<const Cell> visit{};  ///< Cells of `Query::visit` to mark.
  /// The query's `start_heading`. If there is no route, a vehicle is drawn with it at each start.
  std::optional<double> start_heading{};
  /// The query's `goal_heading`. If no goal was reached, a vehicle is drawn with it at each goal.
  std::optional<double> goal_heading{};
  /// A plan, in which each agent's path, start and goal get their own colour. Set `starts` and
  /// `goals` too, because they are all that can be drawn if there is no plan.
  const FleetPlan* fleet = nullptr;
  std::span<const std::string> names{};  ///< A name for each agent of the `fleet`, or empty.
};

/// The size and the layout of a picture.
struct PictureOptions {
  int size = 1200;    ///< About how many pixels the map's longer side gets: from 16 to 4,096.
  bool bare = false;  ///< Draws only the map, with no margin, heading or key.
};

/// An image in memory.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};  ///< Red, green and blue for each pixel, row by row.
  /// The picture's top-left corner in the coordinates of `centre_of`, so that you can draw over it.
  Point top_left{};
  Point bottom_right{};  ///< The opposite corner.

  /// The bytes of a PNG file.
  [[nodiscard]] std::string png() const;
  /// Writes a PNG file, completely or not at all.
  void save(const std::filesystem::path& path) const;
};

/// False in a build without libpng. `Picture::png` and `Picture::save` then throw, and everything
/// else works.
[[nodiscard]] bool can_write_png();

/// Draws a map with an overlay. A volume gets a panel for each floor if the agent changes floors
/// only by links, and otherwise a panel for each of three projections. The picture's corners are
/// then in the coordinates of the first panel.
[[nodiscard]] Picture picture_of(MapView map, const Overlay& overlay = {},
                                 PictureOptions options = {});
/// Draws a panel for each overlay, above a shared key. The picture's corners are in the coordinates
/// of the first panel.
[[nodiscard]] Picture side_by_side(MapView map, std::span<const Overlay> overlays,
                                   PictureOptions options = {});

/// What a terminal can show.
struct Terminal {
  int columns = 100;     ///< The width in characters. A wider map is scaled down.
  bool colour = false;   ///< Allows the escape codes for 256 colours.
  bool unicode = false;  ///< Allows arrows and half blocks, in UTF-8.
};

/// Draws a map as lines of text, as the command's `--show` does. The text has a heading only if the
/// overlay gives one.
[[nodiscard]] std::string sketch_of(MapView map, const Overlay& overlay = {},
                                    Terminal terminal = {});

/// A part of a route that is drawn without lifting the pen.
struct RouteLine {
  /// How the agent travels along the line.
  enum class Kind : std::uint8_t { walk, leap, link, reverse };

  Kind kind = Kind::walk;
  std::vector<Point> points{};  ///< In the coordinates of `centre_of`.
};

/// The lines that pictures draw for a route, so that you can draw it with another library. They
/// pass through the route's points or waypoints if it has any. Leaps and links are arcs. A line
/// ends at a wrapped edge, and the next begins at the opposite edge. A vehicle's curve starts a new
/// line whenever it changes between forward and reverse. In a volume, y counts rows as in a `Cell`,
/// and no line joins two floors.
[[nodiscard]] std::vector<RouteLine> lines_of(MapView map, const Route& route);

/// The outlines that pictures draw for a vehicle: at both ends of the route, at each change between
/// forward and reverse, and at even intervals between. Each outline ends where it began.
[[nodiscard]] std::vector<std::vector<Point>> footprints_of(MapView map, const Route& route);

/// A labelled mark at a round coordinate on a picture's edge.
struct AxisTick {
  double share = 0;    ///< How far along the edge it lies, from 0 to 1.
  std::string text{};  ///< Such as "384000" or "105.5°W", in UTF-8.
};

/// The marks for an edge that runs along a row or a column, in order. There are at most about
/// `most` of them. `from` and `to` are in the coordinates of `centre_of`.
[[nodiscard]] std::vector<AxisTick> ticks_along(const Frame& frame, Point from, Point to,
                                                double most);

/// A scale bar: a round length on the ground, measured along a row.
struct ScaleBar {
  double cells = 0;  ///< How long to draw the bar, in the units of `centre_of`.
  double length = 0;
  std::string unit{};
  std::string caveat{};  ///< Where the bar is accurate, if the scale varies, such as "at 40.5°N".
};

/// How pictures lay out a map that has coordinates, for drawing it with another library.
struct MapLayout {
  double aspect = 1;  ///< The drawn height of one unit of `centre_of`, divided by its width.
  /// Whether to draw row 0 at the bottom, so that the map does not look mirrored.
  bool rows_rise = false;
  ScaleBar bar{};
  std::string system{};  ///< The name of the coordinate system, if there is one.
};

/// The layout for drawing an area. Returns nothing for a map that has only cells or tiles.
[[nodiscard]] std::optional<MapLayout> layout_of(MapView map, Rect area);
/// Draws only the hill shading, in grey. Slopes that face the light are brighter, and level ground
/// is 128. `size` is as in `PictureOptions`.
[[nodiscard]] Picture relief_of(MapView map, int size);

/// The colour of a route in pictures, as 0xRRGGBB.
inline constexpr std::uint32_t kRouteColour = 0xde2d26;
/// The colour of the parts that a vehicle drives in reverse.
inline constexpr std::uint32_t kReverseColour = 0x1f5fd0;
/// The colour of a goal, which is a diamond. A start is a white disc.
inline constexpr std::uint32_t kGoalColour = 0xffc828;
/// The colour of text, and of the rims of marks.
inline constexpr std::uint32_t kInkColour = 0x181d27;
/// The colours that the agents of a fleet get in turn.
inline constexpr std::array<std::uint32_t, 10> kAgentColours{0x1f6fd0, 0xde2d26, 0x1a8f4c, 0xd97a00,
                                                             0x8e44c4, 0x0b94a8, 0xd6368f, 0x7d8a0c,
                                                             0x8c5a32, 0x4a4f9e};

}  // namespace wayfield
