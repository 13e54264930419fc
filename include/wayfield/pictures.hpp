#pragma once

// Pictures of a map, with a route or a field on it. Link wayfield::io. Bad input throws `Error`.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/field.hpp"
#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// What to draw on a map. Every part is optional, and none is copied.
struct Overlay {
  const Route* route = nullptr;
  const Field* field = nullptr;
  std::span<const Cell> starts{};  ///< A route's own ends are marked without these.
  std::span<const Cell> goals{};
  std::span<const Cell> via{};
  std::span<const Cell> expanded{};  ///< The cells that a `Search` expanded, in order.
  /// The two lines of a picture's heading, in ASCII. One that is empty describes the answer.
  std::string title{};
  std::string caption{};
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
  enum class Kind : std::uint8_t { walk, leap, link };

  Kind kind = Kind::walk;
  std::vector<Point> points{};  ///< As `centre_of` counts.
};

/// A route as pictures show it, for drawing with another library: through its points or waypoints
/// if it has any. Leaps and links are arcs. A line that crosses a wrapped edge ends there, and the
/// next begins at the opposite edge.
[[nodiscard]] std::vector<RouteLine> lines_of(MapView map, const Route& route);

/// The pictures' colours, as 0xRRGGBB. A start is a white disc, and a goal is a diamond.
inline constexpr std::uint32_t kRouteColour = 0xde2d26;
inline constexpr std::uint32_t kGoalColour = 0xffc828;
inline constexpr std::uint32_t kInkColour = 0x181d27;  ///< Of text, and the rims of marks.

}  // namespace wayfield
