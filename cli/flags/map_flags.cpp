#include "flags/map_flags.hpp"

#include <algorithm>
#include <filesystem>

#include "flags/amount_flags.hpp"
#include "flags/values.hpp"
#include "io/lists.hpp"
#include "io/text/amounts.hpp"
#include "io/text/fields.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "io/volumes/floors.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

void set_cell_size(const std::string& text, LoadOptions& options) {
  const std::vector<double> sides = io::parse_numbers(text);
  const auto is_size = [](double side) { return side > 0 && side < kInfinity; };
  if (sides.empty() || sides.size() > 3 || text.ends_with(',') ||
      !std::ranges::all_of(sides, is_size)) {
    throw Error("S, SX,SY or SX,SY,SZ, above 0");
  }
  options.cell_size = {sides[0], sides[sides.size() > 1 ? 1 : 0]};
  options.cell_depth = sides.size() == 3 ? std::optional(sides[2]) : std::nullopt;
}

Window to_window(const std::string& text) {
  const auto numbers = io::parse_numbers(text);
  if (numbers.size() != 4) throw Error("X0,Y0,X1,Y1");
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

void add_nodata(const std::string& text, std::vector<double>& marks) {
  const auto numbers = io::parse_numbers(text);
  if (numbers.empty()) throw Error("numbers, or nan");
  marks.insert(marks.end(), numbers.begin(), numbers.end());
}

decltype(LoadOptions::speeds) to_speeds(const std::string& text) {
  if (const auto speed = io::amount_in("km/h", text)) return *speed;
  LayerFile layer = parse_layer_file(text);
  std::error_code ignored;
  // A file's name may open with a digit too, but then has an extension.
  const std::string extension = layer.file.extension().string();
  const bool has_extension = extension.size() > 1 && !io::is_digit(extension[1]);
  if (!io::is_digit(text[0]) || has_extension || std::filesystem::exists(layer.file, ignored)) {
    return layer;
  }
  throw Error(io::concat("--speeds takes one speed, such as 4.5 in km/h or 3mph, or a file, not ",
                         io::quote(text)));
}

double to_top_speed(const std::string& text) {
  if (const auto plain = io::parse_number(text)) return *plain;
  if (const auto speed = io::amount_in("km/h", text)) return *speed / 3.6;
  throw Error("m/s, or a number with km/h or mph");
}

/// What a reader of maps finds wrong with a list of queries would not show the slip.
Map load_or_say_what_it_is(const std::string& file, const LoadOptions& options) try {
  return wayfield::load(file, options);
} catch (const Error&) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) throw;
  const io::Source source(file);
  if (io::Source head(source.head(), file); !io::lists_queries(head)) throw;
  source.fail("is a list of queries, and not a map. Name the map first, and the queries after it");
}

Map with_warnings_reported(Map map) {
  for (const std::string& warning : map.warnings) report_warning(warning);
  return map;
}

}  // namespace

void MapFlags::declare(const Flags& command) {
  command_ = command;
  command.argument("MAP", "The map's file, or - for standard input", file_);
  const Flags flags = command.group("Reading the map");
  flags.value("--as", form_of(kNames<Meaning>),
              "What the map's numbers mean. As walls, 0 is open and any other number is blocked",
              [this](auto& text) { options_.as = to_choice<Meaning>(text); });
  flags.repeated("--legend", "KEY=COST,...",
                 "What its characters or numbers cost, as in '~=5,T=wall,>=east,*=1'", legends_);
  flags.value("--nodata", "N,...", "Block the cells that hold these numbers, such as -9999",
              [this](auto& text) { add_nodata(text, options_.nodata); });
  flags.value("--cell-size", "S|SX,SY[,SZ]",
              "The distance between cells (the file's own, or else 1)",
              [this](auto& text) { set_cell_size(text, options_); });

  const Flags layers = command.group("Layers over the map");
  layers.repeated("--costs", "FILE",
                  "A layer that multiplies the costs. FILE:KEY=COST,... gives it a legend", costs_);
  layers.text("--speeds", "KMH|FILE",
              "One speed, or a layer of speeds, in km/h. Costs are then seconds", speeds_);
  layers.repeated("--barriers", "FILE", "Lines and polygons that no route crosses", barriers_);
  layers.repeated("--burn", "FILE=COST|FIELD",
                  "Set the cost of the cells under lines or polygons, as in roads.shp=0.5 or "
                  "'roads.shp=class:a=1,*=3'",
                  burns_);
  layers.text("--friction", "FILE",
              "A layer that adds a cost for each unit of length, as in GRASS's r.walk", friction_);

  const Flags gis = command.group("GIS rasters");
  gis.value("--window", "X0,Y0,X1,Y1", "Read only the part between two corners, given in --coords",
            [this](auto& text) { options_.window = to_window(text); });
  gis.value("--resolution", "SIZE",
            "Resample a raster or a ROS map to cells of this size, such as 90 or 1km",
            [this](auto& text) { options_.resolution = to_metres(text); });
  gis.text("--crs", "CRS", "The coordinate system, such as EPSG:4326 (the file's own)",
           options_.crs);
  gis.value("--band", "N", "Which band to read, if the raster has several",
            [this](auto& text) { options_.band = to_whole(text, 1, 65'535); });
  gis.value("--rgb-heights", form_of(kNames<RgbHeights>),
            "Read a picture as an elevation tile, whose colours encode heights",
            [this](auto& text) { options_.rgb_heights = to_choice<RgbHeights>(text); });

  const Flags ros = command.group("ROS maps");
  ros.value("--unknown", form_of(kNames<UnknownSpace>),
            "What unknown space counts as, and a cell with no tile in a Tiled map (wall)",
            [this](auto& text) { options_.unknown = to_choice<UnknownSpace>(text); });
  ros.value("--keep-out", "MASK", "Add a keep-out mask, which is a YAML file or an image",
            [this](auto& text) {
              if (text.empty()) throw Error("MASK");
              options_.keep_out.emplace_back(text);
            });
  ros.value("--lethal", "PERCENT", "The lowest occupancy that counts as a wall (99 in raw mode)",
            [this](auto& text) { options_.lethal = to_whole(text, 1, 100); });
  ros.value("--top-speed", "M/S", "The robot's speed in m/s. Costs are then seconds",
            [this](auto& text) { options_.top_speed = to_top_speed(text); });
  ros.text("--speed-mask", "MASK", "Nav2's speed zones, which limit --top-speed", speed_mask_);
  ros.text("--speed-filter", "TYPE,BASE,MULTIPLIER",
           "What a speed mask's values mean, as in percent,100,-1 or m/s,0,0.01", speed_filter_);

  const Flags tiled = command.group("Tiled maps");
  tiled.repeated("--wall-layer", "NAME", "A layer whose tiles or shapes are walls",
                 options_.wall_layer);
  tiled.text("--cost-property", "NAME", "The custom property that holds a tile's cost",
             options_.cost_property);

  const Flags shapes = command.group("The map's shape");
  shapes.value("--floor", "FILE", "A flat map of the next floor above MAP. Repeat it for more",
               [this](auto& text) {
                 if (text.empty()) throw Error("FILE");
                 options_.floors.emplace_back(text);
               });
  shapes.value("--hex", form_of(kNames<Hex>),
               "Hexagons, with the odd or even rows (r) or columns (q) shifted by half a cell",
               [this](auto& text) { options_.hex = to_choice<Hex>(text); });
  shapes.value("--wrap", form_of(kNames<Wrap>),
               "Let steps cross these edges to the opposite side (none, or x on a raster that "
               "spans 360 degrees)",
               [this](auto& text) { options_.wrap = to_choice<Wrap>(text); });
  shapes.text("--fences", "FILE", "Thin walls: a table of from_x,from_y,to_x,to_y,one_way",
              fences_);
  shapes.text("--links", "FILE",
              "Stairs and portals: a table of from_x,from_y,to_x,to_y,cost,one_way. In a volume "
              "it also has from_z and to_z",
              links_);
}

Map MapFlags::load(std::vector<std::string> markers, std::optional<Coords> coords) const {
  LoadOptions options = options_;
  std::string legend;
  for (const std::string& part : legends_) legend += (legend.empty() ? "" : ",") + part;
  options.legend = parse_legend(legend);
  for (const std::string& word : costs_) options.cost_layers.push_back(parse_layer_file(word));
  if (!speeds_.empty()) options.speeds = to_speeds(speeds_);
  options.speed_mask = speed_mask_;
  if (!speed_filter_.empty()) options.speed_filter = parse_speed_filter(speed_filter_);
  options.barriers.assign(barriers_.begin(), barriers_.end());
  for (const std::string& burn : burns_) options.burn.push_back(parse_burn(burn));
  options.friction = parse_layer_file(friction_);
  options.fences = fences_;
  options.links = links_;
  options.coords = coords;
  options.markers = std::move(markers);
  Map map = load_or_say_what_it_is(file_, options);
  for (const char* rule : {"moves", "charge"}) {
    if (!command_ || !command_->given(io::flag_for(rule))) continue;
    std::erase_if(map.warnings, [&](const std::string& warning) {
      return warning.ends_with(io::advice_to_choose(rule));
    });
  }
  return with_warnings_reported(std::move(map));
}

std::string MapFlags::name() const { return name_of_input(file_); }

Map load_map(const std::string& file) { return with_warnings_reported(wayfield::load(file)); }

std::string name_of_input(const std::string& file) { return file == "-" ? "standard input" : file; }

}  // namespace wayfield::cli
