#pragma once

/// @file
/// Reads maps, and saves and loads indexes. Start with `load`. Link `wayfield::io`.
///
/// Bad input throws `Error`. Its message names the file, the line and the value at fault, and names
/// in backticks the options that would help.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wayfield/error.hpp"
#include "wayfield/index.hpp"
#include "wayfield/map.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/names.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

/// What the numbers in a file mean. With `walls`, 0 is open and every other number is blocked.
/// `speeds` are in km/h, and a speed of 0 is a wall.
enum class Meaning : std::uint8_t { walls, costs, heights, speeds };

/// The cost of the cells that hold one character or number. An infinite cost is a wall.
struct LegendEntry {
  /// A character, a number, a colour such as "#ff0000", or a range: ">A", ">=A", "<B", "<=B" or
  /// "A..B". "*" stands for every value that has no other meaning; "\*" is a star.
  std::string key{};
  double cost = 1;
  OneWay one_way = OneWay::none;
};

/// Says what the characters, numbers or colours of a file cost. Its walls become walls of the grid.
/// If any other cost is not 1, the grid also gets classes: the cells of entry i have class i, and
/// the entry's cost is `Rules::class_costs[i]`. That cost is 1 for a wall.
using Legend = std::vector<LegendEntry>;

/// Reads "KEY=COST,KEY=wall,KEY=east,*=COST". A direction makes one-way cells that cost 1.
[[nodiscard]] Legend parse_legend(std::string_view text);

/// Reads "[[X, Y], ...]", the form of Nav2's parameter, for `Rules::footprint`. It accepts any kind
/// of bracket, quotes round the whole text, and a comma at the end.
[[nodiscard]] std::vector<Point> parse_footprint(std::string_view text);

/// A file that holds a number for each cell of a map.
struct LayerFile {
  std::filesystem::path file{};
  /// The file's own legend, which may be empty. If it is not set, see `LoadOptions::legend`.
  std::optional<Legend> legend{};
};

/// Reads "FILE", or "FILE:LEGEND", whose legend may be empty.
[[nodiscard]] LayerFile parse_layer_file(std::string_view word);

/// Two opposite corners of a part of a raster. If they are given as cells, the window includes
/// both.
struct Window {
  Point from{};
  Point to{};
};

/// How to treat the unknown space of a ROS map, and the cells of a Tiled map that have no tile.
enum class UnknownSpace : std::uint8_t { wall, open };

/// How an elevation tile packs a height into a pixel's red, green and blue.
enum class RgbHeights : std::uint8_t { terrain_rgb, terrarium };

/// The unit of a speed mask's limits: a percentage of the top speed, or metres per second. These
/// are the types 1 and 2 of Nav2's filters.
enum class SpeedLimit : std::uint8_t { percent, absolute };

/// The settings of Nav2's speed filter. The value v in a mask means the limit `base` + `multiplier`
/// × v.
struct SpeedFilter {
  SpeedLimit type = SpeedLimit::percent;
  double base = 0;
  double multiplier = 1;
};

/// Reads "TYPE,BASE,MULTIPLIER", whose type is "percent" or 1, or else "m/s" or 2.
[[nodiscard]] SpeedFilter parse_speed_filter(std::string_view text);

template <>
inline constexpr auto kNames<Coords> = names_of("cell", "map", "lonlat");
template <>
inline constexpr auto kNames<Meaning> = names_of("walls", "costs", "heights", "speeds");
template <>
inline constexpr auto kNames<UnknownSpace> = names_of("wall", "open");
template <>
inline constexpr auto kNames<RgbHeights> = names_of("terrain-rgb", "terrarium");

/// Points, lines or polygons: the text "FILE" or "FILE:LAYER", or a layer in memory.
using Features = std::variant<std::string, std::shared_ptr<const VectorLayer>>;

/// Gives a new cost to the cells under some features, such as roads or bridges. It replaces all
/// other costs of those cells, and opens them if they were blocked. If the map is given as speeds,
/// the numbers here are speeds too.
struct Burn {
  Features features{};
  double cost = 1;      ///< The cost of every feature, if there is no `field`. Infinity is a wall.
  std::string field{};  ///< The column that holds each feature's cost, or its key in `legend`.
  Legend legend{};      ///< A key is any text, a number, a range or "*".
};

/// The class of burnt cells, on a map that has classes. No legend gives it a cost.
inline constexpr std::uint16_t kBurntClass = 65'535;

/// Reads "FILE=COST", "FILE=FIELD" or "FILE=FIELD:LEGEND".
[[nodiscard]] Burn parse_burn(std::string_view text);
/// Like `parse_burn`, but `text` is only the part after "FILE=".
[[nodiscard]] Burn parse_burn_price(Features features, std::string_view text);

/// Says how `load` reads a map. Every member is optional.
struct LoadOptions {
  std::optional<Meaning> as{};  ///< What the file's numbers mean.
  /// Applies to the file of costs that has no legend of its own, or to the map if there is no such
  /// file. On a map of heights, it may apply to a file of speeds. It is refused if it could be
  /// meant for more than one file.
  Legend legend{};
  std::filesystem::path costs{};        ///< A layer that multiplies the map's costs.
  std::optional<CellSize> cell_size{};  ///< Overrides the file's cell size.
  /// Characters, numbers or colours that name places. `Map::markers` lists their cells.
  std::vector<std::string> markers{};

  UnknownSpace unknown = UnknownSpace::wall;  ///< How to treat unknown space.
  /// Masks that add walls and costs to a ROS map. Each is a ROS map, or an image of the map's size.
  std::vector<std::filesystem::path> keep_out{};
  /// The layers or groups of a Tiled map whose tiles and shapes are walls.
  std::vector<std::string> wall_layer{};
  /// The property that holds the cost of a Tiled map's tiles and objects.
  std::string cost_property{};

  std::string crs{};  ///< Overrides the coordinate system of a GIS raster, as in "EPSG:4326".
  std::optional<int> band{};  ///< The band of a GIS raster or a picture to read, counted from 1.

  /// Numbers that mark missing data. Cells that hold them are blocked, in the map and in its
  /// `costs` file. Give NaN to say that no other number marks missing data, not even -9999.
  std::vector<double> nodata{};

  std::optional<RgbHeights> rgb_heights{};  ///< Reads a picture as an elevation tile.

  std::optional<Hex> hex{};  ///< Overrides the file's layout of hexagons.
  /// The edges that wrap round. By default, only a raster that spans 360 degrees wraps, in x. Such
  /// a raster then loses any last columns that repeat its first columns.
  std::optional<Wrap> wrap{};
  /// A table with the columns from_x, from_y, to_x, to_y and one_way. In a volume, it also has
  /// from_z and to_z.
  std::filesystem::path fences{};
  std::filesystem::path links{};  ///< A table like that of `fences`, with a column cost too.
  /// The coordinates in which `fences`, `links` and `window` are given. See `Locator`.
  std::optional<Coords> coords{};

  /// More layers that multiply the costs. A wall in any layer is a wall.
  std::vector<LayerFile> cost_layers{};
  /// The speed on level ground in km/h, as one number or as a layer. See `Layers::timed`.
  std::variant<std::monostate, double, LayerFile> speeds{};
  /// Reads only this part of a GIS raster. The window's first cell becomes the map's cell 0,0.
  std::optional<Window> window{};
  /// Reads a GIS file or a ROS map into cells of this many metres.
  std::optional<double> resolution{};

  /// Lines and polygons that block every cell under them. They are applied after all raster layers.
  std::vector<Features> barriers{};
  /// Features that set costs. They are applied after the barriers, and later ones win.
  std::vector<Burn> burn{};
  LayerFile friction{};  ///< The file for `Layers::friction`. It is read like a layer of costs.

  /// A robot's speed on a ROS map, in m/s, where no mask limits it. Costs are then seconds.
  std::optional<double> top_speed{};
  /// Nav2's speed zones. It needs `top_speed` and `speed_filter`.
  std::filesystem::path speed_mask{};
  std::optional<SpeedFilter> speed_filter{};  ///< Says what the values of `speed_mask` mean.
  /// The lowest percentage that is a wall on a ROS map. The default is 100, or 99 in raw mode,
  /// where 99 marks the inscribed cells of a cost map.
  std::optional<int> lethal{};

  /// Flat maps of the floors above the map's own, from the lowest up. They make it a volume.
  std::vector<std::filesystem::path> floors{};
  /// The distance between the floors of a volume. By default, square cells become cubes.
  std::optional<double> cell_depth{};
};

/// A row of a table of fences or links, as it is written.
struct JoinRow {
  Point from{};
  Point to{};
  double cost = 0;  ///< The cost, if the row is a link.
  bool one_way = false;
  std::size_t line = 0;
  /// The floor of `from`. A table has both floors or neither.
  std::optional<std::int32_t> from_z{};
  std::optional<std::int32_t> to_z{};  ///< The floor of `to`.
};

/// Reads a table of fences in memory, for a program that converts the coordinates itself. If
/// `volume` is true, the table must have floors. Messages call the table `name`.
[[nodiscard]] std::vector<JoinRow> parse_fences(std::string_view content, std::string_view name,
                                                bool volume = false);
/// Like `parse_fences`, for a table of links.
[[nodiscard]] std::vector<JoinRow> parse_links(std::string_view content, std::string_view name,
                                               bool volume = false);

/// Reads a table of grade and cost for `Rules::walk_table`, and puts its rows in order.
[[nodiscard]] std::vector<GradeCost> load_walk_table(const std::filesystem::path& file);

/// Reads a map from a file, and detects its format from the content. "-" is standard input.
[[nodiscard]] Map load(const std::filesystem::path& file, const LoadOptions& options = {});

/// Like `load`, for the content of a file in memory. Messages call the file `name`.
[[nodiscard]] Map parse(std::string_view content, const LoadOptions& options = {},
                        std::string_view name = "the map");

/// Writes an index to a file, completely or not at all. Refuses an outdated index.
void save_index(const Index& index, const std::filesystem::path& file);

/// The index that `load_index` read, and its warnings.
struct LoadedIndex {
  Index index;
  std::vector<std::string> warnings{};
};

/// Reads an index. It refuses a file that is damaged, or was built for another map or other rules,
/// and says which. For a file from an older version, it builds the index again and gives a warning.
[[nodiscard]] LoadedIndex load_index(const std::filesystem::path& file, const Grid& grid,
                                     const Rules& rules = {});

/// Returns the bytes that `save_index` would write.
[[nodiscard]] std::string encode_index(const Index& index);
/// Like `load_index`, for bytes in memory. Messages call the index `name`.
[[nodiscard]] LoadedIndex parse_index(std::string_view bytes, const Grid& grid,
                                      const Rules& rules = {}, std::string_view name = "the index");

}  // namespace wayfield
