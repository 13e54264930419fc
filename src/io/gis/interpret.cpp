#include "io/gis/interpret.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "io/gis/units.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::string_view kMixedTiles =
    ". If they differ, convert them to one unit with gdal_calc.py before joining them";

/// The metres in a unit of height, or else why that is in doubt.
struct HeightUnit {
  double metres = 1;
  std::string doubt{};
};

/// What a raster, or each of its tiles, names as the unit of its values.
std::vector<std::string> units_named_by(const RasterFacts& facts) {
  std::vector<std::string> units = facts.units;
  if (std::ranges::none_of(units, names_a_unit)) units = {attribute(facts.attributes, "units")};
  if (std::ranges::none_of(units, names_a_unit)) units = {attribute(facts.attributes, "unit")};
  return units;
}

HeightUnit height_unit_of(const RasterFacts& facts, const Placement& placement) {
  std::optional<double> metres;
  std::string name;
  const std::vector<std::string> units = units_named_by(facts);
  for (const std::string& unit : units) {
    if (!names_a_unit(unit)) continue;
    const std::optional<double> length = metres_in(unit);
    if (!length) return {.doubt = concat("its heights are in ", quote(unit), ", no known length")};
    if (metres && !same_unit(*metres, *length)) {
      return {.doubt = concat("its tiles have heights in ", quote(name), " and in ", quote(unit),
                              kMixedTiles)};
    }
    metres = length;
    name = unit;
  }
  if (const double vertical = placement.crs ? std::abs(placement.crs->height_unit) : 0;
      vertical > 0) {
    // Centimetres above a datum that is in metres are no contradiction.
    if (metres && !same_unit(*metres, vertical) && !(vertical == 1 && *metres <= 0.1)) {
      return {.doubt = concat("its heights are in ", quote(name),
                              ", but its coordinate system has another unit for them")};
    }
    if (!metres) metres = vertical;
  } else if (metres.value_or(1) != 1 && !std::ranges::all_of(units, names_a_unit)) {
    return {.doubt = concat("some of its tiles have heights in ", quote(name),
                            ", and some name no unit", kMixedTiles)};
  }
  if (!metres) {
    if (facts.unit_may_be_lost) {
      return {.doubt = "no longer tells the unit that its file, or a mosaic's tiles, may name"};
    }
    if (!placement.metres || placement.metres->x >= 1) return {};
    return {.doubt = "its coordinates are not in metres, and its heights name no unit"};
  }
  if (*metres != 1 && facts.history == RasterFacts::History::changed) {
    return {.doubt = concat("it says that a unit of height is ", *metres, " m, but its values ",
                            "were changed after it was read, and may be metres by now")};
  }
  return {*metres};
}

}  // namespace

bool has_doubtful_unit(const RasterFacts& facts, const Placement& placement) {
  return !height_unit_of(facts, placement).doubt.empty();
}

double speed_unit_of(const Source& source, const RasterFacts& facts) {
  std::optional<double> found;
  for (const std::string& unit : units_named_by(facts)) {
    const std::optional<double> speed = names_a_unit(unit) ? km_per_hour_in(unit) : 1;
    if (!speed) {
      source.fail(concat("its values are in ", quote(unit),
                         ", which is no known speed. If that is ",
                         "wrong, set its unit to km/h; a time for each metre is read as `costs`"));
    }
    if (!same_unit(found.value_or(*speed), *speed)) {
      source.fail(concat("its tiles do not all name one unit of speed", kMixedTiles));
    }
    if (*speed != 1 && facts.history == RasterFacts::History::changed) {
      source.fail(concat("it says that its speeds are in ", quote(unit), ", but they were changed ",
                         "after it was read. Make them km/h, and set its attribute units to that"));
    }
    found = speed;
  }
  return found.value_or(1);
}

std::string why_needs_legend(const RasterFacts& facts, const LoadOptions& options) {
  const bool of_speeds = options.as == Meaning::speeds;
  const bool of_classes = attribute(facts.attributes, "LAYER_TYPE") == "thematic" ||
                          facts.attributes.contains("flag_meanings");
  if (!of_classes || !(of_speeds || options.as == Meaning::costs) || !options.legend.empty() ||
      facts.integer_bits == 0 || facts.scale != 1 ||
      facts.history == RasterFacts::History::changed) {
    return "";
  }
  const char* const noun = of_speeds ? "speed" : "cost";
  return concat("has colours or names for its numbers, so they look like classes, and not ", noun,
                "s. Give each class its ", noun,
                " in a legend, such as '11=wall,*=4'. If they are ", noun,
                "s, make them floats, as gdal_translate -ot Float32 does");
}

void require_one_band(const Source& source, const RasterFacts& facts, std::string_view way_out) {
  if (facts.bands <= 1) return;
  if (!facts.is_colour) source.fail(concat("has ", facts.bands, " bands. ", way_out));
  source.fail(concat("is a colour picture, and its colours are no heights or costs. Use the data ",
                     "that it was drawn from; or read its file with `rgb_heights` if it is an "
                     "elevation tile, or with colours in `legend`. ",
                     way_out));
}

void set_ground(const Source& source, const RasterFacts& facts, const Placement& placement,
                const LoadOptions& options, Systems& systems, Reading& reading) {
  reading.frame = placement.extent.frame;
  reading.file_names_crs = placement.crs && (options.crs.empty() || !facts.crs.empty());
  if (std::error_code ignored; std::filesystem::is_regular_file(options.crs, ignored)) {
    reading.files.push_back(options.crs);
  }
  const bool of_heights = options.as == Meaning::heights;
  if (reading.frame) {
    if (!options.cell_size) {
      reading.layers.cell_sizes = ground_sizes(source, placement, options, systems);
    }
    reading.rules.charge = Charge::mean;
    if (of_heights) reading.rules.walk = Walk::tobler;
  }
  const std::int32_t round = reading.frame && placement.crs
                                 ? columns_in_turn(placement.extent, *placement.crs, systems)
                                 : 0;
  reading.layers.wrap = options.wrap.value_or(round > 0 ? Wrap::x : Wrap::none);
  if (round > 0 && wraps_x(reading.layers.wrap))
    reading.repeated_columns = placement.extent.width - round;
  // With no size for its cells, a raster is a plain table, whose heights need not be metres.
  if (!of_heights || !(reading.frame || options.cell_size)) return;
  const auto [metres, doubt] = height_unit_of(facts, placement);
  reading.rules.z_scale = doubt.empty() ? metres : std::nan("");
  if (doubt.empty()) return;
  reading.z_scale_needed = concat(source.name(), ": ", doubt, ". Say what turns the heights into ",
                                  "metres with `z_scale`: 0.3048 for feet, or 1 for metres");
}

}  // namespace wayfield::io
