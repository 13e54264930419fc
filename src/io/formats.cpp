#include "io/formats.hpp"

#include <algorithm>
#include <array>

#include "io/characters/plain_rows.hpp"
#include "io/cost_layers.hpp"
#include "io/gis/placing.hpp"
#include "io/speeds.hpp"
#include "io/tables/point_grid.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::array kFormats = {
    // Known by a signature in their first bytes.
    &kNpy,
    &kPng,
    &kBmp,
    &kGif,
    &kJpeg,
    &kPgm,
    &kVox,
    &kVoxelList,
    // Known by its extension, or as GeoJSON.
    &kVector,
    // Known by a signature or a header, or else any other file that is not text, if GDAL knows it.
    &kGis,
    // Text that is known by how it opens.
    &kTiledXml,
    &kTiledJson,
    &kRos,
    &kMovingAi,
    &kPacman,
    // Text that is known by what it is made of, once its rows are plain.
    &kJsonRows,
    &kDrawnMaze,
    &kTable,
    &kLetters,
    &kDigits,
    &kLay,
    &kMaze,
};

/// An option that would do nothing is refused: its user counts on the walls that it adds.
void refuse_strays(const Source& source, const Format& format, const LoadOptions& options,
                   bool is_layer) {
  const auto refuse = [&](bool given, std::string_view option, std::string_view owner) {
    if (!given) return;
    source.fail(
        concat("`", option, "` is for ", owner, ", but the format of this map is ", format.name));
  };
  const bool is_picture = format.read == kPgm.read;  // One reader serves them all.
  refuse(options.rgb_heights && !is_picture && &format != &kGis, "rgb_heights", "pictures");
  const bool is_tiled = &format == &kTiledXml || &format == &kTiledJson;
  if (&format != &kRos) {
    refuse(options.unknown != UnknownSpace::wall && !is_picture && !is_tiled, "unknown",
           "a ROS map, its image or a Tiled map");
    refuse(!options.keep_out.empty(), "keep_out", "a ROS map's YAML file");
    refuse(!options.speed_mask.empty(), "speed_mask", "a ROS map's YAML file");
    refuse(options.speed_filter.has_value(), "speed_filter", "a ROS map's YAML file");
    refuse(options.lethal.has_value(), "lethal", "a ROS map's YAML file");
    refuse(options.top_speed.has_value(), "top_speed", "a ROS map's YAML file");
  }
  if (&format != &kGis) {
    refuse(options.band && !is_picture, "band", "GIS rasters and pictures");
  }
  if (&format != &kGis && &format != &kVector) {
    refuse(!options.crs.empty() && !has_world_file(source), "crs", "GIS rasters");
    refuse(options.window.has_value(), "window", "GIS rasters and features");
    refuse(options.resolution && !is_layer && &format != &kRos, "resolution",
           "GIS rasters, features and a ROS map's YAML file");
  }
  if (!is_tiled) {
    refuse(!options.wall_layer.empty(), "wall_layer", "Tiled maps");
    refuse(!options.cost_property.empty(), "cost_property", "Tiled maps");
  }
}

/// The other formats give some cells costs of their own, which are no speeds.
void refuse_as_speeds(const Source& source, const Format& format, const LoadOptions& options,
                      const Reading* onto) {
  const bool is_picture = format.read == kPgm.read;
  if ((is_picture || &format == &kRos) && onto != nullptr && onto->format == kRos.name) {
    source.fail("a ROS map takes its speed mask as `speed_mask`, with the robot's `top_speed`");
  }
  const std::array of_numbers = {&kNpy, &kVector, &kGis, &kTable, &kJsonRows};
  if (is_picture || std::ranges::count(of_numbers, &format) > 0 ||
      (&format == &kDigits && options.legend.empty())) {
    return;
  }
  source.fail(concat("`speeds` are read from rasters, pictures and tables of numbers, but its ",
                     "format is ", format.name));
}

}  // namespace

const Format& format_of(Source& source, const LoadOptions& options) {
  bool has_characters = false;
  for (const Format* format : kFormats) {
    if (format == &kJsonRows) has_characters = rewrite_as_plain_rows(source, options.legend);
    if ((format == &kTable && has_characters) || !format->recognises(source, options)) continue;
    return format == &kTable && rewrite_points_as_grid(source) ? kGis : *format;
  }
  if (looks_like_text(source.head()) && !Lines(source.text()).next_filled()) {
    source.fail("is empty");
  }
  std::vector<std::string> names;
  for (const Format* format : kFormats) {
    if (format->read != nullptr) names.emplace_back(format->name);
  }
  source.fail(concat("is in no known format; it starts ", quote(source.head().substr(0, 12)),
                     ". The formats are ", list(names),
                     ", and `legend` gives meaning to other characters"));
}

void fail_for_want_of(const Source& source, [[maybe_unused]] std::string_view package,
                      std::string_view what) {
#ifdef __EMSCRIPTEN__
  source.fail(concat("wayfield for JavaScript cannot read ", what, ". The wayfield command can"));
#else
  source.fail(concat("this build cannot read ", what, ". Install ", package, " and build again"));
#endif
}

void refuse_meanings(const Source& source, const LoadOptions& options, std::string_view reason) {
  if (!options.as && options.legend.empty()) return;
  source.fail(concat(options.legend.empty() ? "`as`" : "`legend`", " does not apply: ", reason));
}

Reading read_map(Source& source, const LoadOptions& given, const Reading* onto) {
  return read_in_format(source, format_of(source, given), given, onto);
}

Reading read_in_format(Source& source, const Format& format, const LoadOptions& given,
                       const Reading* onto) {
  LoadOptions options = given;
  if (given.as == Meaning::speeds) {
    refuse_as_speeds(source, format, given, onto);
    options.legend = in_paces(given.legend);
  }
  if (format.read == nullptr)
    fail_for_want_of(source, format.package, concat(format.name, " files"));
  refuse_strays(source, format, options, onto != nullptr);
  Reading reading = onto != nullptr && !onto->layers.depth && format.read_onto != nullptr
                        ? format.read_onto(source, options, *onto)
                        : format.read(source, options);
  reading.format = format.name;
  const bool has_numbers = !std::holds_alternative<std::monostate>(reading.numbers) ||
                           &format == &kNpy || &format == &kVox ||
                           (options.resolution && &format == &kGis);
  if (!options.nodata.empty() && !has_numbers && &format != &kDigits && !has_layer_files(options) &&
      !onto) {
    source.fail(concat("`nodata` is for maps of numbers, but this ", format.name,
                       " map is not read as numbers"));
  }
  if (reading.layers.depth) reading.rules.moves = 26;
  if (!source.path().empty()) reading.files.insert(reading.files.begin(), source.path().string());
  give_meaning(source, options, reading);
  return reading;
}

}  // namespace wayfield::io
