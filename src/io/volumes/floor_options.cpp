// One set of options serves floors of several formats, each of which would refuse the others'.

#include <algorithm>
#include <array>

#include "io/gis/placing.hpp"
#include "io/images/image.hpp"
#include "io/legend.hpp"
#include "io/number_legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/volumes/floors.hpp"

namespace wayfield::io {
namespace {

/// What a floor's cells hold.
enum class Holds : std::uint8_t { numbers, digits, characters, pixels, occupancy, tiles };

Holds what_is_held(const FloorFile& floor) {
  const Format* format = floor.format;
  if (std::ranges::count(std::array{&kNpy, &kGis, &kTable, &kJsonRows}, format) > 0) {
    return Holds::numbers;
  }
  if (format == &kDigits) return Holds::digits;
  if (format == &kRos) return Holds::occupancy;
  if (format == &kTiledXml || format == &kTiledJson) return Holds::tiles;
  return format->read == kPgm.read ? Holds::pixels : Holds::characters;
}

bool some_floor_holds(std::span<const FloorFile> floors, Holds kind) {
  return std::ranges::count(floors, kind, what_is_held) > 0;
}

bool has_numbers(const FloorFile& floor) {
  return what_is_held(floor) == Holds::numbers || what_is_held(floor) == Holds::digits;
}

/// Beside numbers, `as` and a legend's numbers are theirs, and a picture is a drawing.
bool is_drawing(const FloorFile& floor, std::span<const FloorFile> floors) {
  return what_is_held(floor) == Holds::pixels && std::ranges::any_of(floors, has_numbers);
}

bool takes_key(const FloorFile& floor, const LegendEntry& entry,
               std::span<const FloorFile> floors) {
  const bool is_character = is_one_character(character_of(entry));
  const bool is_number = NumberRange<double>::parse(entry.key).has_value();
  switch (what_is_held(floor)) {
    case Holds::numbers:
      return is_number || (floor.format == &kGis && !is_character && entry.key.starts_with('#'));
    case Holds::digits:
      return is_number || is_character;
    case Holds::characters:
      return is_character;
    case Holds::pixels:
      if (is_character && some_floor_holds(floors, Holds::characters)) return false;
      return is_number ? !is_drawing(floor, floors) : !is_character;
    default:
      return false;
  }
}

/// A floor gets the keys that it could hold, and with any of those the star. Among characters the
/// star is only for those that would be refused.
void share_legend(const Legend& legend, std::span<FloorFile> floors) {
  const auto has_taker = [&](const LegendEntry& entry) {
    return std::ranges::any_of(floors,
                               [&](auto& floor) { return takes_key(floor, entry, floors); });
  };
  for (FloorFile& floor : floors) {
    const auto takes = [&](const LegendEntry& entry) {
      return entry.key == kAnyKey ? legend.size() == 1
                                  : takes_key(floor, entry, floors) || !has_taker(entry);
    };
    const bool takes_any =
        what_is_held(floor) == Holds::characters || std::ranges::any_of(legend, takes);
    floor.options.legend.clear();
    for (std::size_t i = 0; i < legend.size() && takes_any; ++i) {
      if (legend[i].key != kAnyKey && !takes(legend[i])) continue;
      floor.options.legend.push_back(legend[i]);
      floor.legend_entries.push_back(i);
    }
  }
}

/// Greys between black and white may be meant as the numbers of the other floors are.
void require_plain_drawing(const FloorFile& floor) {
  Reading size;
  const Image image = decode_image(*floor.source, size);
  const auto grey = image.find([&](const Pixel& pixel) {
    return pixel.is_grey() && pixel.colour[0] != 0 && pixel.colour[0] != image.white;
  });
  if (!grey) return;
  size.fail_at(*floor.source, *grey,
               "a grey may be part of a drawing, or a number as on the other floors. Make the "
               "picture black and white, or save its numbers as a table");
}

}  // namespace

void share_options(const LoadOptions& options, std::span<FloorFile> floors) {
  if (!options.keep_out.empty() || !options.speed_mask.empty()) {
    throw Error(concat(options.keep_out.empty() ? "`speed_mask`" : "`keep_out`",
                       " cannot say which of the floors it is for. Paint its walls into that "
                       "floor's image, or give `costs` a .npy of all the floors"));
  }
  for (FloorFile& floor : floors) {
    floor.options = options;
    floor.options.cell_depth.reset();
  }
  const auto only_for = [&](const auto& takes, auto... members) {
    if (std::ranges::none_of(floors, takes)) return;
    const LoadOptions none;
    for (FloorFile& floor : floors) {
      if (!takes(floor)) ((floor.options.*members = none.*members), ...);
    }
  };
  const auto holding = [](auto... kinds) {
    return [=](const FloorFile& floor) { return ((what_is_held(floor) == kinds) || ...); };
  };
  const auto is_raster = [](const FloorFile& floor) { return floor.format == &kGis; };
  only_for(holding(Holds::occupancy), &LoadOptions::lethal);
  only_for(holding(Holds::tiles), &LoadOptions::wall_layer, &LoadOptions::cost_property);
  only_for(holding(Holds::occupancy, Holds::pixels, Holds::tiles), &LoadOptions::unknown);
  only_for(is_raster, &LoadOptions::window);
  only_for([&](auto& floor) { return is_raster(floor) || floor.format == &kRos; },
           &LoadOptions::resolution);
  only_for([&](auto& floor) { return is_raster(floor) || has_world_file(*floor.source); },
           &LoadOptions::crs);
  only_for([&](auto& floor) { return is_raster(floor) || what_is_held(floor) == Holds::pixels; },
           &LoadOptions::band, &LoadOptions::rgb_heights);
  share_legend(options.legend, floors);
  if (options.as == Meaning::speeds || options.as == Meaning::heights) return;  // All or none.
  only_for(
      [&](auto& floor) {
        return has_numbers(floor) ||
               (what_is_held(floor) == Holds::pixels && !is_drawing(floor, floors));
      },
      &LoadOptions::as, &LoadOptions::nodata);
  const bool prices = options.as == Meaning::costs || !only_walls(class_costs(options.legend));
  for (const FloorFile& floor : floors) {
    if (prices && is_drawing(floor, floors) && floor.options.legend.empty() &&
        floor.format->read != nullptr) {
      require_plain_drawing(floor);
    }
  }
}

}  // namespace wayfield::io
