#pragma once

/// @file
/// Converts the places that a user names into cells, and cells back into coordinates. Link
/// `wayfield::io`. Bad input throws `Error`.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/io.hpp"
#include "wayfield/map.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/query.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield {

namespace io {
class DegreesCheck;
}  // namespace io

/// Converts coordinates to a map's cells, and cells to coordinates. It copies what it needs from
/// the map, except for the pointer `MapView::systems`. Use a locator and its copies on one thread
/// at a time.
///
/// In a volume, each point needs a `z`, which is always the number of its floor. On a flat map, a
/// point must have no `z`.
///
/// A *position* is a point in the coordinates of `Route::points`, so it need not be a cell's
/// centre. In a volume, its y counts from the first row of its own floor.
class Locator {
 public:
  /// Makes a locator for one kind of coordinates, and refuses a map that lacks them. By default,
  /// the numbers are cells. In that case it refuses points that would all lie on the map as degrees
  /// too, because they are ambiguous.
  explicit Locator(MapView map, std::optional<Coords> coords = {});
  /// Makes a locator without a grid. `texts` then assumes that cells are one metre wide.
  Locator(const Extent& extent, std::optional<Coords> coords, Systems* systems,
          std::optional<std::int32_t> depth = {});

  /// A locator for the same map that takes a coordinate system such as "EPSG:3857". Its `coords()`
  /// is `lonlat`.
  [[nodiscard]] Locator in_system(const std::string& crs) const;

  /// The kind of coordinates, if one was given.
  [[nodiscard]] std::optional<Coords> coords() const { return coords_; }
  /// The number of floors, if the map is a volume.
  [[nodiscard]] std::optional<std::int32_t> depth() const { return depth_; }

  /// The cell of a point. Refuses a point off the map, with the text of `why_off_map`.
  [[nodiscard]] Cell cell(Point point, std::optional<double> z = {}) const;
  /// The cells of many points, which may be off the map. `floors` holds the z of each point. This
  /// is far faster than calling `cell` for each, because a change of coordinate system is slow to
  /// set up.
  [[nodiscard]] std::vector<Cell> cells(std::span<const Point> points,
                                        std::span<const double> floors = {}) const;
  /// The reason why a point cannot be converted to any cell, even one off the map, or nothing if it
  /// can.
  [[nodiscard]] std::optional<std::string> refusal(Point point, std::optional<double> z = {}) const;
  /// A message for a point off the map. It gives the map's bounds, and says what would make the
  /// point fit.
  [[nodiscard]] std::string why_off_map(Point point, std::optional<double> z = {}) const;

  /// The coordinates of each cell. In a frame, they are those of its centre.
  [[nodiscard]] std::vector<Point> points(std::span<const Cell> cells) const;
  /// The coordinates of each cell as "X,Y" or "X,Y,Z", rounded to about a hundredth of a cell.
  [[nodiscard]] std::vector<std::string> texts(std::span<const Cell> cells) const;

  /// How far each point is from the centre of its cell, in cells.
  [[nodiscard]] std::vector<Point> offsets(std::span<const Point> points) const;
  /// Converts positions to coordinates.
  [[nodiscard]] std::vector<Point> points_at(std::span<const Point> positions) const;
  /// Converts positions to coordinates as text. In a volume, each text ends with `floor`.
  [[nodiscard]] std::vector<std::string> texts_at(std::span<const Point> positions,
                                                  std::int32_t floor = 0) const;

 private:
  [[nodiscard]] std::vector<Cell> cells_in_plan(std::span<const Point> points) const;
  [[nodiscard]] Voxel voxel_of(Cell cell) const;
  [[nodiscard]] std::vector<Point> in_frame(std::span<const Point> points) const;
  [[nodiscard]] std::vector<Point> from_frame(std::vector<Point> points) const;
  [[nodiscard]] std::vector<std::string> rounded_texts(std::span<const Point> points) const;
  [[nodiscard]] bool reads(Coords coords) const { return coords_.value_or(Coords::cell) == coords; }
  [[nodiscard]] bool has_crs() const { return frame_ && !frame_->crs.empty(); }
  void require_coordinates() const;
  [[nodiscard]] bool would_fit(Point point, std::optional<double> z,
                               std::optional<Coords> coords) const;
  [[nodiscard]] std::string bounds_text() const;

  Rect area_;  ///< Of one floor.
  std::optional<std::int32_t> depth_;
  CellSize cell_size_;
  std::optional<Frame> frame_;
  Systems* systems_;
  std::optional<Coords> coords_;
  std::string crs_;  ///< Empty unless `in_system` named one.
  std::shared_ptr<io::DegreesCheck> degrees_check_;
};

/// Something that a route starts at, ends at or passes: a point, a line, a polygon or a zone.
struct Place {
  Cell cell{};         ///< The cell of a point, or one of the `cells`.
  Point written{};     ///< The coordinates as they were given, or else those of `cell`.
  std::string name{};  ///< Empty unless its file gives one.
  double value = 0;    ///< Its number in the `column` that was passed to `find_places`.
  /// All the cells of a line, a polygon or a zone, including `cell`. It is empty for a point.
  std::vector<Cell> cells{};
  double moved = 0;  ///< How far snapping moved it, in the map's units.
  Point offset{};    ///< How far a point is from its cell's centre, as in `Query::start_offsets`.
  /// The number of its feature or row in its file, counted from 1, including any that were left
  /// out. For a raster, it is the zone's number. It is 0 for a place that comes from no file.
  std::int64_t feature = 0;
  bool is_point = true;  ///< False for a line, a polygon or a zone, even if it has only one cell.
  /// Optional, for a line, a polygon or a zone: a point of the place in each of its cells, given
  /// like `offset`.
  std::vector<Point> anchors{};
  /// Whether the place continues beyond a cut edge of the map, or snapping might have moved it
  /// there. See `CutEdges`.
  bool cut = false;
  /// Whether its file or its marker may have more places beyond a cut edge.
  bool list_cut = false;
  /// The heading, such as that of a place given as "X,Y,YAW". Snapping then looks for a cell where
  /// a vehicle can face that way.
  std::optional<double> heading{};
  bool has_yaw = false;  ///< Whether `heading` comes from the place's own yaw, and not from a flag.
  std::optional<std::int32_t> floor{};  ///< In a volume: the z that goes with `written`.
};

/// Makes a place from one cell. Its `written` coordinates are the cell's column and row.
[[nodiscard]] Place place_at(Cell cell, const Grid& grid);

/// A label for a place: its name if it has one, or "feature 3" if it comes from a file, or else its
/// coordinates, as in "(3, 4)".
[[nodiscard]] std::string label_of(const Place& place);

/// All the cells of the places, in order. Each cell's zone is the index of its place, and its
/// offset is the place's `offset`.
[[nodiscard]] PlaceCells cells_and_zones(std::span<const Place> places);
/// An anchor for each cell that `cells_and_zones` returns. See `Place::anchors`.
[[nodiscard]] std::vector<Point> anchors_of(std::span<const Place> places);

/// What a snapped place is for. A `start` that is a single cell keeps all its equally near cells,
/// as with `Query::snap`, because a route begins at only one of them. Any other place keeps only
/// the cells on one side of a barrier.
enum class SnapUse : std::uint8_t { place, start };

/// Moves each place whose cells are all blocked to the nearest open cells within the distance
/// `snap`. It updates the place's `cell`, `cells`, `moved` and `cut`. `map` must be the map of
/// `finder`.
///
/// A place never crosses a line that was burnt as a wall, nor any barrier except the one that it
/// lies in. Even if `snap` is 0, a place moves out of a cell that a burnt road has opened toward
/// the other side of a barrier.
void snap_places(std::span<Place> places, Pathfinder& finder, MapView map, double snap,
                 SnapUse use = SnapUse::place);

/// Corrects a vehicle's start or goal for rounding. A query rounds a pose to a cell's centre and to
/// one of 16 headings, which can make the vehicle overlap an obstacle. If that happens although the
/// vehicle is clear at `offset` from the centre, this returns the nearest pose that fits, among the
/// neighbouring cells and headings. Otherwise it returns nothing. If `may_turn` is false, it keeps
/// the heading, which is needed when several ends share one heading.
[[nodiscard]] std::optional<CellAndHeading> fitted_pose(CellAndHeading rounded, Point offset,
                                                        Pathfinder& finder, bool may_turn = true,
                                                        std::span<const Cell> blocked = {});

/// The answer of `snapped_on`.
struct SnappedOnMap : Snapped {
  std::vector<Point> anchors{};  ///< One for each cell.
  std::vector<bool> cut{};       ///< For each place, whether a cell beyond a cut edge was as near.
};

/// The `Place::heading` of each place, or empty.
using PlaceHeadings = std::span<const std::optional<double>>;

/// Like `snap_places`, but with the arguments of `Pathfinder::snapped`.
[[nodiscard]] SnappedOnMap snapped_on(MapView map, Pathfinder& finder, const PlaceCells& places,
                                      std::span<const Point> anchors, double snap, SnapUse use,
                                      std::span<const Cell> blocked = {},
                                      PlaceHeadings headings = {});

/// Tells which place a route begins or ends at. It returns the zone of the cell in `places` that is
/// nearest to `end`; the first wins a tie. `places` must have at least one cell.
[[nodiscard]] std::size_t place_near(Cell end, const PlaceCells& places, const Grid& grid);

/// How to read a file of places.
struct PlaceOptions {
  /// Columns to try for the names of places, before the usual ones. The first that the file has is
  /// used.
  std::vector<std::string> name_column{};
  /// Leaves out the places that have no cell on the map, with a warning, instead of refusing them.
  bool skip_off_map = false;
  /// Refuses a name that is not UTF-8. By default, such a name gets a warning, and outputs show its
  /// bad bytes as `\xNN`.
  bool exact_names = false;
  /// Allows a yaw after a place's coordinates, as for a start or a goal. By default, it is refused.
  bool yaws = false;
};

/// Whether a word is a character, a number, a range or a colour, which stands for all the cells
/// that hold it. To use such a word as a place, list it in `LoadOptions::markers` when you load the
/// map.
[[nodiscard]] bool names_value(const std::string& word);

/// Finds the places that a word names. The word is "X,Y", one of the map's markers, a table of
/// points, a GIS file of points, lines and polygons, or a raster of zones. In a volume, a place is
/// "X,Y,Z", and a file needs a column z, floor or level.
///
/// A file that is read is added to `map.files`, and may add to `map.warnings`. If you name a
/// `column`, the word must be a file with a number in that column for each place, such as a
/// starting cost.
[[nodiscard]] std::vector<Place> find_places(const std::string& word, Map& map,
                                             const Locator& locator, const std::string& column = {},
                                             const PlaceOptions& options = {});

}  // namespace wayfield
