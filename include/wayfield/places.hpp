#pragma once

// From what a user writes to cells, and back. Link wayfield::io. Bad input throws `Error`.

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

/// Turns the numbers of places into a map's cells, and cells into numbers. Of the map it keeps only
/// the pointer `systems`. Use a locator and its copies on one thread at a time.
///
/// In a volume each point needs a `z`, which is the number of its floor whatever `coords` is. On a
/// flat map it must have none.
class Locator {
 public:
  /// Refuses a map that has no such coordinates. Without `coords` the numbers are cells, but places
  /// that all lie on the map both as cells and as degrees are refused.
  explicit Locator(MapView map, std::optional<Coords> coords = {});
  /// The same where there is no grid. `texts` then takes its cells for a metre wide.
  Locator(const Extent& extent, std::optional<Coords> coords, Systems* systems,
          std::optional<std::int32_t> depth = {});

  /// The same map, with numbers in a coordinate system such as "EPSG:3857". Its `coords` is lonlat.
  [[nodiscard]] Locator in_system(const std::string& crs) const;

  [[nodiscard]] std::optional<Coords> coords() const { return coords_; }
  /// The number of floors, if the map is a volume.
  [[nodiscard]] std::optional<std::int32_t> depth() const { return depth_; }

  /// Refuses a point off the map, with the text of `why_off_map`.
  [[nodiscard]] Cell cell(Point point, std::optional<double> z = {}) const;
  /// They may be off the map. This is far quicker than one at a time, since a change of coordinate
  /// system is slow to set up. `floors` are the z of each point.
  [[nodiscard]] std::vector<Cell> cells(std::span<const Point> points,
                                        std::span<const double> floors = {}) const;
  /// Why these numbers name no cell, on the map or off it, if they name none.
  [[nodiscard]] std::optional<std::string> refusal(Point point, std::optional<double> z = {}) const;
  /// The map's bounds, and what would make the point fit.
  [[nodiscard]] std::string why_off_map(Point point, std::optional<double> z = {}) const;

  /// The x and y that name each cell, which in a frame are those of its centre.
  [[nodiscard]] std::vector<Point> points(std::span<const Cell> cells) const;
  /// The same as "X,Y" or "X,Y,Z", rounded to about a hundredth of a cell.
  [[nodiscard]] std::vector<std::string> texts(std::span<const Cell> cells) const;

  // A position need not be a cell's centre. It is counted as a route's `points` are, but in a
  // volume from the first row of its own floor.

  [[nodiscard]] std::vector<Point> positions(std::span<const Point> points) const;
  /// How far each point is from the centre of its cell, in cells.
  [[nodiscard]] std::vector<Point> offsets(std::span<const Point> points) const;
  [[nodiscard]] std::vector<Point> points_at(std::span<const Point> positions) const;
  /// In a volume, each ends with this floor.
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

struct Place {
  Cell cell{};
  Point written{};     ///< Its numbers as they were given, or else its cell's.
  std::string name{};  ///< Empty unless its file gives one.
  double value = 0;    ///< Its number in the `column` that `find_places` was asked for.
  /// Of a line, a polygon or a raster's zone: all its cells, `cell` among them. Empty for a point.
  std::vector<Cell> cells{};
  double moved = 0;  ///< How far snapping moved it, in the map's units.
  Point offset{};    ///< Of a point: from its cell's centre, as a `Query` takes it.
  /// Its number among the features or the rows of its own file, from 1, with those that were left
  /// out; or its zone's number in a raster. It is 0 for a place that comes from no file.
  std::int64_t feature = 0;
  bool is_point = true;  ///< False for a line, a polygon or a zone, even if it has only one cell.
  /// Of such a place: none, or for each of its cells a point of it there, counted as `offset` is.
  std::vector<Point> anchors{};
  /// It goes on beyond a cut edge of the map, or snapping might have moved it there.
  bool cut = false;
  bool list_cut = false;  ///< Its file or its marker may have more places there.
  /// That of its yaw, if it was given as "X,Y,YAW". Snapping finds a vehicle room to face that way.
  std::optional<double> heading{};
  bool has_yaw = false;  ///< Its `heading` does not come from a flag.
  /// In a volume: the z that follows the numbers that were `written`.
  std::optional<std::int32_t> floor{};
};

/// The place of one cell, written as the cell's own numbers.
[[nodiscard]] Place place_at(Cell cell, const Grid& grid);

/// Its name; or else "feature 3" if it comes from a file; or else its numbers, as "(3, 4)".
[[nodiscard]] std::string label_of(const Place& place);

/// All the cells of the places in order, each with the position of its place as its zone, and with
/// its place's `offset`.
[[nodiscard]] PlaceCells cells_and_zones(std::span<const Place> places);
/// One for each of those cells.
[[nodiscard]] std::vector<Point> anchors_of(std::span<const Place> places);

/// A route's start that is a cell keeps all its nearest cells, as under `Query::snap`, since the
/// route begins at just one of them. Any other place keeps those on one side of a barrier.
enum class SnapUse : std::uint8_t { place, start };

/// Moves each place that is wholly blocked to the nearest open cells within `snap`, and gives it
/// its new `cell` and `cells`, `moved` and `cut`. A place crosses no line that was burnt as a wall,
/// and no other barrier than the one that it lies in. Even with no `snap`, it leaves a cell that a
/// burnt road has opened for the other bank. `map` is that of `finder`.
void snap_places(std::span<Place> places, Pathfinder& finder, MapView map, double snap,
                 SnapUse use = SnapUse::place);

/// A vehicle's end is on a cell's centre, in the nearest of 16 headings. If the vehicle is clear at
/// `offset` from that centre, and overlaps something only by the rounding, this is the nearest pose
/// that fits among the cells and the headings on either side. Otherwise there is none. Without
/// `may_turn` it keeps the heading, as ends that share one must.
[[nodiscard]] std::optional<CellAndHeading> fitted_pose(CellAndHeading rounded, Point offset,
                                                        Pathfinder& finder, bool may_turn = true,
                                                        std::span<const Cell> blocked = {});

struct SnappedOnMap : Snapped {
  std::vector<Point> anchors{};  ///< One for each cell.
  std::vector<bool> cut{};       ///< For each place, whether a cell beyond a cut edge was as near.
};

/// None, or the `Place::heading` of each place.
using PlaceHeadings = std::span<const std::optional<double>>;

/// The same for the arguments of `Pathfinder::snapped`.
[[nodiscard]] SnappedOnMap snapped_on(MapView map, Pathfinder& finder, const PlaceCells& places,
                                      std::span<const Point> anchors, double snap, SnapUse use,
                                      std::span<const Cell> blocked = {},
                                      PlaceHeadings headings = {});

/// Which place a route begins or ends at: the zone of the cell that is nearest to that end, and of
/// equals the first. There is at least one cell.
[[nodiscard]] std::size_t place_near(Cell end, const PlaceCells& places, const Grid& grid);

/// How to read a file of places.
struct PlaceOptions {
  /// The columns that may name its places, ahead of the usual ones. The first that it has counts.
  std::vector<std::string> name_column{};
  /// Leaves out, with a warning, the places that have no cell on the map. Otherwise one is refused.
  bool skip_off_map = false;
  /// Refuses a name that is not UTF-8. Otherwise it gets a warning, and outputs show it with \xNN.
  bool exact_names = false;
  /// Lets a yaw follow a place's numbers, as it may for a start or a goal. Otherwise that is
  /// refused.
  bool yaws = false;
};

/// Whether a word is a character, a number, a range or a colour, and so stands for the cells that
/// hold it. The map must then be loaded with that word among its `LoadOptions::markers`.
[[nodiscard]] bool names_value(const std::string& word);

/// The places that a word names: "X,Y", one of the map's markers, a table of points, a GIS file of
/// points, lines and polygons, or a raster of zones. A file that it reads joins `map.files`, and
/// may add to `map.warnings`. If a `column` is named, the word must be a file that has a number
/// there for each place, such as a starting cost. In a volume a place is "X,Y,Z", and a file needs
/// a column z, floor or level.
[[nodiscard]] std::vector<Place> find_places(const std::string& word, Map& map,
                                             const Locator& locator, const std::string& column = {},
                                             const PlaceOptions& options = {});

}  // namespace wayfield
