#pragma once

// Reading maps. Link wayfield::io. Everything here throws `Error` for bad input, with a text that
// names the file, the line and the value at fault, and the options that would help in backticks.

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

/// What a file's numbers mean. As walls, 0 is open and every other number is blocked. Speeds
/// are in km/h, and 0 is a wall.
enum class Meaning : std::uint8_t { walls, costs, heights, speeds };

/// The cost of the cells that hold one character or number. An infinite cost is a wall.
struct LegendEntry {
  /// A character, a number, a colour such as "#ff0000", or a range: ">A", ">=A", "<B", "<=B" or
  /// "A..B". "*" stands for every value that has no other meaning; "\*" is a star.
  std::string key{};
  double cost = 1;
  OneWay one_way = OneWay::none;
};

/// A legend's walls are walls of the grid. With a cost other than 1, it also gives classes: the
/// cells of entry i have class i, and its cost is `Rules::class_costs[i]`, which is 1 for a wall.
using Legend = std::vector<LegendEntry>;

/// Reads "KEY=COST,KEY=wall,KEY=east,*=COST". A direction makes one-way cells that cost 1.
[[nodiscard]] Legend parse_legend(std::string_view text);

/// Reads "[[X, Y], ...]", as Nav2's parameters have it, for `Rules::footprint`. Any kind of bracket
/// will do, and so will quotes round it all and a comma at the end.
[[nodiscard]] std::vector<Point> parse_footprint(std::string_view text);

/// A layer of numbers for a map's cells.
struct LayerFile {
  std::filesystem::path file{};
  std::optional<Legend> legend{};  ///< Its own, which may be empty. See `LoadOptions::legend`.
};

/// Reads "FILE", or "FILE:LEGEND", whose legend may be empty.
[[nodiscard]] LayerFile parse_layer_file(std::string_view word);

/// Two opposite corners of a part of a raster. Where they are cells, it holds both.
struct Window {
  Point from{};
  Point to{};
};

/// What the unknown space of a ROS map counts as, and the cells of a Tiled map that have no tile.
enum class UnknownSpace : std::uint8_t { wall, open };

/// How an elevation tile packs a height into a pixel's red, green and blue.
enum class RgbHeights : std::uint8_t { terrain_rgb, terrarium };

/// What a speed mask's limits are: a percentage of the top speed, or metres a second. They are the
/// types 1 and 2 of Nav2's filters.
enum class SpeedLimit : std::uint8_t { percent, absolute };

/// The settings of Nav2's speed filter: a mask's value v is the limit `base` + `multiplier` v.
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

/// "FILE" or "FILE:LAYER", or a layer in memory.
using Features = std::variant<std::string, std::shared_ptr<const VectorLayer>>;

/// Gives the cells under some features a cost of their own, in place of all the map's others, and
/// opens them if they were blocked. Where travel is given as speeds, its numbers are speeds too.
struct Burn {
  Features features{};
  double cost = 1;      ///< Of them all, if there is no `field`. Infinity is a wall.
  std::string field{};  ///< The column that holds each one's cost, or its key in `legend`.
  Legend legend{};      ///< A key is any text, a number, a range or "*".
};

/// On a map that has classes, burnt cells have this one, which no legend prices.
inline constexpr std::uint16_t kBurntClass = 65'535;

/// Reads "FILE=COST", "FILE=FIELD" or "FILE=FIELD:LEGEND"; or only what follows "FILE=".
[[nodiscard]] Burn parse_burn(std::string_view text);
[[nodiscard]] Burn parse_burn_price(Features features, std::string_view text);

struct LoadOptions {
  std::optional<Meaning> as{};
  /// Of the file of costs that has no legend of its own, or else of the map. On a map `as` heights
  /// a file of speeds may take it too. It is refused where it could be meant for several.
  Legend legend{};
  std::filesystem::path costs{};        ///< A layer that multiplies the map's costs.
  std::optional<CellSize> cell_size{};  ///< In place of the file's own.
  /// Characters, numbers or colours that name places. `Map::markers` lists their cells.
  std::vector<std::string> markers{};

  UnknownSpace unknown = UnknownSpace::wall;
  /// Masks that add walls and costs to a ROS map: each a ROS map, or an image of the map's size.
  std::vector<std::filesystem::path> keep_out{};
  /// The layers or groups of a Tiled map whose tiles and shapes are walls.
  std::vector<std::string> wall_layer{};
  std::string cost_property{};  ///< The property that prices a Tiled map's tiles and objects.

  std::string crs{};          ///< Of a GIS raster, in place of its own: such as "EPSG:4326".
  std::optional<int> band{};  ///< Of a GIS raster or a picture, from 1.

  /// The cells that hold these numbers are blocked, in the map and in its `costs` file. NaN says
  /// that no other number stands for a missing value, not even -9999.
  std::vector<double> nodata{};

  std::optional<RgbHeights> rgb_heights{};  ///< Reads a picture as an elevation tile.

  std::optional<Hex> hex{};  ///< In place of the file's own lattice.
  /// Without it, a raster that spans 360 degrees wraps in x, and nothing else wraps. Where such a
  /// raster wraps, it loses any last columns that repeat its first ones.
  std::optional<Wrap> wrap{};
  /// In a volume, these two tables have from_z and to_z as well.
  std::filesystem::path fences{};  ///< A table of from_x, from_y, to_x, to_y and one_way.
  std::filesystem::path links{};   ///< A table of from_x, from_y, to_x, to_y, cost and one_way.
  /// Of the ends in those two tables and of `window`, as a `Locator` takes it.
  std::optional<Coords> coords{};

  std::vector<LayerFile> cost_layers{};  ///< They multiply too. A wall in any layer is a wall.
  /// In km/h on level ground: one for every cell, or a layer of them. See `Layers::timed`.
  std::variant<std::monostate, double, LayerFile> speeds{};
  /// Reads only this part of a GIS raster. The map's cell 0,0 is then the window's first.
  std::optional<Window> window{};
  std::optional<double> resolution{};  ///< Reads a GIS file into cells of this many metres.

  /// Lines and polygons that block every cell under them. They come after every raster layer.
  std::vector<Features> barriers{};
  std::vector<Burn> burn{};  ///< These come after the barriers, and a later one wins.
  LayerFile friction{};      ///< Gives `Layers::friction`. It is read as a layer of costs is.

  /// A robot's speed on a ROS map, in m/s, where no mask limits it. Costs are then seconds.
  std::optional<double> top_speed{};
  std::filesystem::path speed_mask{};  ///< Nav2's speed zones. It needs the other two.
  std::optional<SpeedFilter> speed_filter{};
  /// The least percentage that is a wall on a ROS map. Left out, it is 99 in raw mode, where that
  /// marks a cost map's inscribed cells, and otherwise 100.
  std::optional<int> lethal{};

  /// Flat maps of the floors above the map's own, from the lowest up. They make it a volume.
  std::vector<std::filesystem::path> floors{};
  /// Of a volume, as in `Layers`. Without it, cells that are square are cubes.
  std::optional<double> cell_depth{};
};

/// A row of a table of fences or links, as it is written.
struct JoinRow {
  Point from{};
  Point to{};
  double cost = 0;  ///< Of a link.
  bool one_way = false;
  std::size_t line = 0;
  /// The floors of its ends: whole numbers, of which a table has both or neither.
  std::optional<std::int32_t> from_z{};
  std::optional<std::int32_t> to_z{};
};

/// The rows of such a table in memory, for a program that places them itself. For a `volume` it
/// must have the floors.
[[nodiscard]] std::vector<JoinRow> parse_fences(std::string_view content, std::string_view name,
                                                bool volume = false);
[[nodiscard]] std::vector<JoinRow> parse_links(std::string_view content, std::string_view name,
                                               bool volume = false);

/// Reads a table of grade and cost for `Rules::walk_table`, and puts its rows in order.
[[nodiscard]] std::vector<GradeCost> load_walk_table(const std::filesystem::path& file);

/// Reads a map, whose content decides its format. "-" is standard input.
[[nodiscard]] Map load(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same for a file's content in memory. `name` stands for the file in messages.
[[nodiscard]] Map parse(std::string_view content, const LoadOptions& options = {},
                        std::string_view name = "the map");

/// Writes the file whole or not at all. Refuses an index that is outdated.
void save_index(const Index& index, const std::filesystem::path& file);

struct LoadedIndex {
  Index index;
  std::vector<std::string> warnings{};
};

/// Refuses a file that is damaged, from another map or from other rules, and says which. For a file
/// from an older version, it builds the index anew and gives a warning.
[[nodiscard]] LoadedIndex load_index(const std::filesystem::path& file, const Grid& grid,
                                     const Rules& rules = {});

/// The same two for the bytes of that file. `name` stands for it in messages.
[[nodiscard]] std::string encode_index(const Index& index);
[[nodiscard]] LoadedIndex parse_index(std::string_view bytes, const Grid& grid,
                                      const Rules& rules = {}, std::string_view name = "the index");

}  // namespace wayfield
