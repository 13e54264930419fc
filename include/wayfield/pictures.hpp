#pragma once

// Pictures of a map, with routes or a field on it. Link wayfield::io. Bad input throws `Error`.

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
  std::span<const Cell> starts{};  ///< A route's own ends are marked without these.
  std::span<const Cell> goals{};
  std::span<const Cell> via{};
  std::span<const Cell> expanded{};  ///< The cells that a `Search` expanded, in order.
  /// The two lines of a picture's heading, in Latin letters. One that is empty describes the
  /// answer.
  std::string title{};
  std::string caption{};
  std::span<const Route> routes{};  ///< Such as a network's. Their ends are not marked.
  CostPatch corridor{};             ///< It lies over the map or the field, and under the routes.
  /// Each bears its name. One of several cells is an area, whose starts and goals get no marks.
  std::span<const Place> places{};
  /// `Network::cost`, for the caption. Without it, that has the sum of the costs of `routes`.
  std::optional<double> network_cost{};
  std::span<const Cell> visit{};
  /// The query's. A vehicle is drawn in them at the starts and goals that its route fails to join.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};
  /// Each agent's path, start and goal have its colour. Give the query's `starts` and `goals` too,
  /// since they are all that there is to show if there is no plan.
  const FleetPlan* fleet = nullptr;
  std::span<const std::string> names{};  ///< None, or one for each agent of the `fleet`.
};

struct PictureOptions {
  int size = 1200;    ///< About how many pixels the map's longer side gets: from 16 to 4,096.
  bool bare = false;  ///< Only the map, with no margin, heading or key.
};

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};  ///< Red, green and blue for each pixel, row by row.
  /// The picture's outer corners, as `centre_of` counts, so that you can draw over it.
  Point top_left{};
  Point bottom_right{};

  /// The bytes of a PNG file.
  [[nodiscard]] std::string png() const;
  /// Writes a PNG file, whole or not at all.
  void save(const std::filesystem::path& path) const;
};

/// False in a build without libpng, where `png` and `save` throw and all else works.
[[nodiscard]] bool can_write_png();

/// A volume has a panel for each floor if the agent keeps to them, and else for each of three
/// projections. The picture's corners are counted from the first of those.
[[nodiscard]] Picture picture_of(MapView map, const Overlay& overlay = {},
                                 PictureOptions options = {});
/// A panel for each overlay, over one key. The picture's corners are counted from the first panel.
[[nodiscard]] Picture side_by_side(MapView map, std::span<const Overlay> overlays,
                                   PictureOptions options = {});

/// What a terminal can show.
struct Terminal {
  int columns = 100;     ///< A map that needs more is scaled down.
  bool colour = false;   ///< The escape codes of 256 colours.
  bool unicode = false;  ///< Arrows and half blocks, in UTF-8.
};

/// The picture as lines of text, as the command's `--show` prints it. It has a heading only if the
/// overlay gives one.
[[nodiscard]] std::string sketch_of(MapView map, const Overlay& overlay = {},
                                    Terminal terminal = {});

/// A part of a route that is drawn without lifting the pen.
struct RouteLine {
  enum class Kind : std::uint8_t { walk, leap, link, reverse };

  Kind kind = Kind::walk;
  std::vector<Point> points{};  ///< As `centre_of` counts.
};

/// A route as pictures show it, for drawing with another library: through its points or waypoints
/// if it has any. Leaps and links are arcs. A line that crosses a wrapped edge ends there, and the
/// next begins at the opposite edge. A vehicle's curve has a line for each change of direction.
/// In a volume the points count rows as cells do, and no line leads from one floor to another.
[[nodiscard]] std::vector<RouteLine> lines_of(MapView map, const Route& route);

/// Likewise, a vehicle's footprint at its ends, at each change of direction, and at even intervals
/// between. Each outline ends where it began.
[[nodiscard]] std::vector<std::vector<Point>> footprints_of(MapView map, const Route& route);

/// A round coordinate on a picture's edge.
struct AxisTick {
  double share = 0;    ///< How far along the edge it lies, from 0 to 1.
  std::string text{};  ///< Such as "384000" or "105.5°W", in UTF-8.
};

/// About `most` ticks or fewer, in order, for an edge that runs along a row or a column. Its ends
/// are as `centre_of` counts.
[[nodiscard]] std::vector<AxisTick> ticks_along(const Frame& frame, Point from, Point to,
                                                double most);

/// A round length on the ground, along a row.
struct ScaleBar {
  double cells = 0;  ///< How long to draw it, as `centre_of` counts.
  double length = 0;
  std::string unit{};
  std::string caveat{};  ///< Where it holds, if the scale varies: such as "at 40.5°N".
};

/// How pictures lay out a map that has coordinates, for drawing it with another library.
struct MapLayout {
  double aspect = 1;       ///< How tall a unit of `centre_of` is drawn, for its width.
  bool rows_rise = false;  ///< Row 0 is at the bottom, where the map would else look mirrored.
  ScaleBar bar{};
  std::string system{};  ///< The name of the coordinate system, if there is one.
};

/// For showing these cells. There is none for a map of cells or tiles alone.
[[nodiscard]] std::optional<MapLayout> layout_of(MapView map, Rect area);
/// The hill shading alone, in greys from a slope that faces away from the light to one that faces
/// it. Level ground is 128. `size` is as in `PictureOptions`.
[[nodiscard]] Picture relief_of(MapView map, int size);

/// The pictures' colours, as 0xRRGGBB. A start is a white disc, and a goal is a diamond.
inline constexpr std::uint32_t kRouteColour = 0xde2d26;
inline constexpr std::uint32_t kReverseColour = 0x1f5fd0;  ///< Of a vehicle that backs.
inline constexpr std::uint32_t kGoalColour = 0xffc828;
inline constexpr std::uint32_t kInkColour = 0x181d27;  ///< Of text, and the rims of marks.
/// The agents of a fleet take these in turn.
inline constexpr std::array<std::uint32_t, 10> kAgentColours{0x1f6fd0, 0xde2d26, 0x1a8f4c, 0xd97a00,
                                                             0x8e44c4, 0x0b94a8, 0xd6368f, 0x7d8a0c,
                                                             0x8c5a32, 0x4a4f9e};

}  // namespace wayfield
